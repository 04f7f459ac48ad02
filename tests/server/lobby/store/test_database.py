import sqlite3
from contextlib import closing

import pytest

from conflict_tui.core.errors import ConflictError
from tests.tools.server.in_process import DUEL, RATED, parent
from tests.tools.server.kills import files_in


def statement(text):
    def run(path):
        with closing(sqlite3.connect(path)) as database, database:
            database.execute(text)

    return run


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (statement("PRAGMA user_version = 2"), "is from a newer version"),
        (statement("DROP TABLE bans"), "is damaged.*bans"),
        (statement("UPDATE accounts SET value = '{'"), "is damaged"),
        (statement("UPDATE results SET value = json_remove(value, '$.teams[1]')"), ".*two teams"),
        (lambda path: path.write_bytes(b""), "is damaged"),
        (lambda path: path.write_bytes(b"not a database" * 99), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-5000]), "is damaged"),
    ],
)
async def test_a_damaged_or_newer_database_is_refused_by_name_and_left_alone(
    tmp_path, spoil, cause
):
    async with parent(tmp_path) as server:
        ada, bo, entry = await server.match(DUEL, terms=RATED)
        await server.finish(entry, (ada, bo), bo)
    spoil(tmp_path / "server.db")
    before = files_in(tmp_path)
    with pytest.raises(ConflictError, match=rf"server\.db: {cause}"):
        async with parent(tmp_path):
            pass
    assert files_in(tmp_path) == before
