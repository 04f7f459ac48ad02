import random

import pytest
from textual.events import Key, MouseDown, Paste

from conflict_tui.ui.textual_patches.decoding import LONGEST_PASTE, Decoder


def decoded(*chunks):
    decoder = Decoder()
    messages = [message for chunk in chunks for message in decoder.feed(chunk)]
    return [*messages, *decoder.flush()]


def keys(*chunks):
    return [message.key for message in decoded(*chunks) if isinstance(message, Key)]


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"an\r", ["a", "n", "enter"]),
        (b"\x1b[A\x1bOB\x1b[6~\x1b[Z", ["up", "down", "pagedown", "shift+tab"]),
        (b"\x1b[1~\x1bOw\x1b[4~\x1bOF", ["home", "end", "end", "end"]),
        (b"\x1b", ["escape"]),
        (b"\x1bn", ["escape", "n"]),
        (b"\x1b\x1b[Bq", ["escape", "down", "q"]),
        (b"\x1b[110;1;110u", ["n"]),
        (b"\x1b[57410;129;47u", ["slash"]),
        (b"\x1b[0;;20320:22909u", ["你", "好"]),
        ("é".encode(), ["é"]),
    ],
)
def test_keys_are_the_same_however_their_bytes_are_cut(data, expected):
    assert keys(data) == expected
    assert keys(*(bytes([byte]) for byte in data)) == expected


@pytest.mark.parametrize(
    "stray",
    [
        b"\xff\xfe\xc3",
        b"\x1b[0n",
        b"\x1b[2 q",
        b"\x1b[?62;4c",
        b"\x1b[" + b"9" * 90 + b"n",
        b"\x1b[99999999999u",
        b"\x1b]11;rgb:aaaa/0000/0000\x07",
        b"\x1bP>|an unknown terminal\x1b\\",
        b"\x1b[Mnqa",
        b"\x1b[201~",
    ],
)
def test_stray_bytes_press_nothing_and_hide_no_later_key(stray):
    assert keys(stray, b"j") == ["j"]


def test_a_click_arrives():
    (click,) = decoded(b"\x1b[<0;5;7M")
    assert isinstance(click, MouseDown)
    assert (click.x, click.y) == (4, 6)


def test_a_paste_is_one_event_of_bounded_length():
    paste, key = decoded(b"\x1b[200~" + b"nq" * 3000, b"nq\x1b[20", b"1~j")
    assert isinstance(paste, Paste)
    assert len(paste.text) == LONGEST_PASTE + 1
    assert key.key == "j"


def test_a_paste_that_never_ends_gives_the_keyboard_back():
    decoder = Decoder()
    assert not list(decoder.feed(b"\x1b[200~nnn"))
    assert decoder.timeout
    assert [message.text for message in decoder.flush()] == ["nnn"]
    assert decoder.timeout is None
    assert [message.key for message in decoder.feed(b"q")] == ["q"]


def test_the_keyboard_works_after_any_noise():
    chance = random.Random(1)
    pieces = [b"\x1b", b"\x1b[", b"[", b"<", b";", b":", b"48", b"0", b"200~", b"?", b"$y", b"-"]
    for _ in range(1500):
        noise = b"".join(
            chance.choice(pieces) if chance.random() < 0.8 else chance.randbytes(1)
            for _ in range(chance.randrange(20))
        )
        decoder = Decoder()
        list(decoder.feed(noise + chance.choice([b"u", b"t", b"M", b"R", b""])))
        list(decoder.flush())
        assert [message.key for message in decoder.feed(b"\x1b[Bj")] == ["down", "j"], noise
