"""Moves the small TOML files of a 1.0.0 server into the database.

They are copied, entered in one transaction, and only then deleted, so a kill at any point leaves
them to the next start. One that cannot be read stays where it is, until it has been mended.
"""

from collections.abc import Iterator
from contextlib import suppress
from ipaddress import ip_network
from pathlib import Path
from typing import Any, TypeVar

from attrs import asdict, evolve, frozen

from conflict_tui.core.errors import ConflictError
from conflict_tui.server.lobby.store.backup import back_up
from conflict_tui.server.lobby.store.database import Database, Row
from conflict_tui.server.lobby.store.folder import BEFORE_MIGRATION, ServerFolder
from conflict_tui.server.lobby.store.records import DailyScore, MatchListing, Result
from conflict_tui.server.wire.log import log
from conflict_tui.storage.files.problems import BadFile, reason, refusal
from conflict_tui.storage.files.schema import read_file
from conflict_tui.storage.files.versions import FileFormat

T = TypeVar("T")


@frozen
class _Account:
    name: str = ""
    linked: tuple[str, ...] = ()
    daily: DailyScore | None = None


@frozen
class _Listing(MatchListing):
    in_use: bool = False


@frozen
class _Bans:
    players: tuple[str, ...] = ()
    addresses: tuple[str, ...] = ()


@frozen
class _Uptime:
    seconds: float = 0.0


def _listing_1_to_2(listing: dict[str, Any]) -> None:
    """Format 1 was not written after each move, so any of its matches may have moved on."""
    listing["in_use"] = True
    if "chairs" in listing:
        listing["seats"] = listing.pop("chairs")


def migrate(folder: ServerFolder, database: Database) -> None:
    """Raises ConflictError, also rather than let people in whose bans cannot be read."""
    root, entered = folder.root, list[Path]()

    def each(kind: type[T], pattern: str) -> Iterator[tuple[Path, T]]:
        versions = FileFormat((_listing_1_to_2,) if kind is _Listing else ())
        for path in sorted(root.glob(pattern)):
            try:
                content = read_file(kind, path, versions)
                if isinstance(content, MatchListing | Result):
                    for problem in content.problems():
                        raise refusal(path, problem.cause, problem.key)
            except BadFile as error:
                if kind is _Bans:
                    raise
                log(
                    "not-migrated",
                    file=path.relative_to(root),
                    cause=evolve(error.problems[0], file=""),
                )
            else:
                entered.append(path)
                yield path, content

    rows: list[Row] = []
    for path, bans in each(_Bans, "bans.toml"):
        try:
            networks = [str(ip_network(text, strict=False)) for text in bans.addresses]
        except ValueError as error:
            raise refusal(path, f"addresses: {error}") from None
        rows += [(database.bans, target, True) for target in (*bans.players, *networks)]
    for path, account in each(_Account, "accounts/*.toml"):
        rows.append((database.accounts, path.stem, account.name))
        rows += [(database.links, credential, path.stem) for credential in account.linked]
        if score := account.daily:
            rows.append((database.daily_scores, f"{score.day}/{path.stem}", score))
    for path, old in each(_Listing, "matches/*/listing.toml"):
        match, kept = path.parent.name, asdict(old, recurse=False)
        stamp = "" if kept.pop("in_use") else folder.save_stamp(match)
        rows.append(
            (database.listings, match, evolve(MatchListing(**kept), id=match, save_stamp=stamp))
        )
    rows += [(database.results, path.stem, it) for path, it in each(Result, "results/*.toml")]
    rows += [(database.uptime, "seconds", it.seconds) for _, it in each(_Uptime, "uptime.toml")]
    if not entered:
        return
    if not (root / BEFORE_MIGRATION).exists():
        back_up(folder, root / BEFORE_MIGRATION)
    try:
        database.commit_now(rows)
        for path in (*entered, root / "expiry-began"):
            path.unlink(missing_ok=True)
    except (OSError, ConflictError) as error:
        cause = reason(error) if isinstance(error, OSError) else error
        raise refusal(root, f"could not be migrated: {cause}. Nothing is lost.") from None
    for name in ("accounts", "results"):
        with suppress(OSError):
            (root / name).rmdir()
    log("migrated", files=len(entered), copy=BEFORE_MIGRATION)
