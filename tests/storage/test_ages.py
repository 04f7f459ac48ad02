from datetime import datetime, timedelta, timezone

import pytest

from conflict_tui.storage.saves.folder import age

TOKYO = timezone(timedelta(hours=9))


@pytest.mark.parametrize(
    ("elapsed", "long", "short"),
    [
        (timedelta(hours=-3), "just now", "now"),
        (timedelta(minutes=5), "5 minutes ago", "5m ago"),
        (timedelta(minutes=119), "1 hour ago", "1h ago"),
        (timedelta(days=364), "364 days ago", "364d ago"),
        (timedelta(days=800), "2 years ago", "2y ago"),
    ],
)
def test_an_age_is_the_same_in_any_time_zone(elapsed, long, short):
    time = datetime.now(TOKYO) - elapsed
    assert (age(time), age(time, short=True)) == (long, short)
