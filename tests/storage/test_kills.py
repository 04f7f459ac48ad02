import sys

import pytest

from conflict_tui.storage.profile import Profile
from tests.tools.storage import kills

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL and a fork server")


@pytest.mark.parametrize("failing_writes", [False, True])
def test_a_kill_loses_at_most_one_decision_unannounced(tmp_path, failing_writes):
    lost = list(kills.losses(tmp_path, kills=12, seed=1, failing_writes=failing_writes))
    assert len(lost) == 12
    assert max(lost) <= 1


def test_two_processes_that_finish_one_save_corrupt_nothing_and_record_it_once(tmp_path):
    profile, context = Profile(tmp_path), kills.processes()
    path = kills.new_game(profile, seed=2)
    both = [
        context.Process(target=kills.play, args=(tmp_path, path, context.RawValue("i", 0)))
        for _ in range(2)
    ]
    for process in both:
        process.start()
    for process in both:
        process.join()
    assert [process.exitcode for process in both] == [0, 0]
    assert all(profile.load(entry.path).header.finished for entry in profile.saves())
    record = profile.service_records()["conflict-2026"]
    assert (record.summary.games, record.unreadable) == (1, ())
