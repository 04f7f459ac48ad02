import pytest

from conflict_tui.core.errors import ConflictError
from conflict_tui.server.processes import environment
from conflict_tui.server.wire import identity
from conflict_tui.server.wire.limits import Admissions, Limits, TokenBucket
from conflict_tui.ui.terminal.capabilities import encoding_of


@pytest.mark.parametrize(
    ("first", "same", "other"),
    [
        ("192.0.2.1", "::ffff:192.0.2.1", "192.0.2.2"),
        ("2001:db8::1", "2001:db8::2", "2001:db8:0:1::1"),
    ],
)
def test_connections_are_counted_for_each_address_and_in_all(first, same, other):
    admissions = Admissions(Limits(max_connections=2, max_per_address=1))
    admissions.enter(first)
    with pytest.raises(ConflictError, match=r"from your address \(limit: 1\)"):
        admissions.enter(same)
    admissions.enter(other)
    with pytest.raises(ConflictError, match=r"full \(limit: 2 connections\)"):
        admissions.enter("127.0.0.1")
    admissions.leave(first)
    admissions.enter(same)


def test_input_may_come_in_a_burst_but_not_faster_than_the_rate_for_long():
    bucket = TokenBucket(100, now=0)
    assert bucket.spend(800, now=1000)
    assert all(bucket.spend(100, now=1001 + second) for second in range(20))
    assert not bucket.spend(101, now=1021)


def test_a_window_is_cut_to_the_limit_and_an_unknown_one_is_80_by_24():
    limits = Limits(max_columns=200, max_rows=60)
    assert [limits.window(*size) for size in ((9999, 9999), (0, 0), (1, 1))] == [
        (200, 60),
        (80, 24),
        (1, 1),
    ]


def test_only_a_few_harmless_variables_come_from_the_client():
    sent = {"TERM": "xterm", "COLORTERM": "../x", "TEXTUAL_DRIVER": "os:system", "PYTHONPATH": "x"}
    assert environment.from_client(sent) == {"TERM": "xterm"}


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("דנה", "דנה"), ("a\x1b[2J\n\u202eb", "a[2Jb"), ("x" * 99, "x" * 16), ("\0", "")],
)
def test_a_user_name_is_only_text_to_show(typed, shown):
    who = identity.key_holder(b"key", typed)
    assert (who.name, who.id) == (shown, identity.key_holder(b"key", "../other").id)


@pytest.mark.parametrize(
    ("locale", "encoding"),
    [
        ("", "utf-8"),
        ("en_IN", "utf-8"),
        ("de.utf8@euro", "utf-8"),
        ("C", "ascii"),
        ("en.ISO-8859-1", "ascii"),
    ],
)
def test_a_client_gets_utf_8_unless_its_locale_says_otherwise(locale, encoding):
    assert encoding_of({"LANG": locale}) == encoding
