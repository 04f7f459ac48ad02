import os
import re
from pathlib import Path

import psutil

from conflict_tui.match import jobs
from conflict_tui.server.gateway import connection
from conflict_tui.server.processes import job_relay
from tests.tools.server import faulty_children
from tests.tools.server.in_process import until
from tests.tools.server.listeners import BO, game, ssh_server


async def test_players_share_confined_low_priority_workers_and_leaving_ends_a_job(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(connection.child, "main", faulty_children.running_jobs)
    monkeypatch.setattr(jobs, "_queues", {})
    job_relay.start_queues(1)
    async with ssh_server(tmp_path) as connect:
        reports = []
        for client in (await connect(), await connect(BO)):
            async with client:
                said = (await (await game(client)).stdout.readuntil(b"done")).decode()
                assert "kept inside" in said and "3000000 bytes" in said
                quick, slow = re.findall(r"worker (\d+) at (\d+)", said)
                assert (int(quick[1]), int(slow[1])) == (
                    min(os.nice(0) + 3, 19),
                    min(os.nice(0) + 5, 19),
                )
                group = Path(f"/proc/{quick[0]}/autogroup")
                assert not group.exists() or group.read_text().endswith("nice 3\n")
                reports.append(quick[0])
                worker = psutil.Process(int(slow[0]))
                await until(lambda: not jobs.queue(slow=True)._idle)
            await until(lambda worker=worker: not worker.is_running())
    assert reports[0] == reports[1]
    assert not (tmp_path / "players" / "outside").exists()
