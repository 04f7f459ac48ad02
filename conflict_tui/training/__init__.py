"""Teaches the `expert` level by self-play, in a simulator that Numba compiles.

It needs the `train` extra. docs/expert.md describes the commands.
"""
