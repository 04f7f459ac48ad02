import pytest

from conflict_tui.core.search import Fit, fit


@pytest.mark.parametrize(
    ("typed", "name", "expected"),
    [
        ("KHARG island", "Khārg Island", Fit.WHOLE),
        ("khorramabad m", "Khorramabad Missile Base", Fit.START),
        ("base khor", "Khorramabad Missile Base", Fit.WORDS),
        ("khorramabad m", "Khorramabad (city)", Fit.INSIDE),
        ("tabriz", "Tehran", Fit.NONE),
        ("?", "Tehran", Fit.NONE),
    ],
)
def test_how_well_words_fit_a_name(typed, name, expected):
    assert fit(typed, name) == expected
