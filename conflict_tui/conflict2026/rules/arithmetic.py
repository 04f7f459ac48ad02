"""Rounding, which is half up throughout the rules."""


def divide(amount: int, by: int) -> int:
    return (2 * amount + by) // (2 * by)


def share_of(amount: int, percent: int) -> int:
    return (amount * percent + 50) // 100
