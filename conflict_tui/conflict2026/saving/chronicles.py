"""Writes a game out as a Markdown chronicle."""

from pathlib import Path

from conflict_tui.conflict2026.newspaper.chronicle import chronicle
from conflict_tui.conflict2026.review.report import debrief_blocks
from conflict_tui.conflict2026.review.run import review_of_weeks, sides_to_judge
from conflict_tui.core.document import Block, as_markdown
from conflict_tui.core.errors import ConflictError
from conflict_tui.match.transcript import AnyTranscript, Player
from conflict_tui.storage.files.atomic import write_file
from conflict_tui.storage.files.problems import reason, refusal


def chronicle_of(transcript: AnyTranscript) -> list[Block]:
    players = {seat: who_played(player) for seat, player in transcript.players.items()}
    note = f"Begun on {transcript.started[:10]}" + (", as practice" if transcript.practice else "")
    return chronicle(transcript.setup, transcript.events, players, note, _findings(transcript))


def _findings(transcript: AnyTranscript) -> list[Block]:
    """A game that cannot be reviewed still has a chronicle, which says why."""
    try:
        review = review_of_weeks(transcript)
    except ConflictError as error:
        return [str(error)]
    return list(debrief_blocks(transcript, review, sides_to_judge(transcript)[0]))


def who_played(player: Player) -> str:
    """Without the doctrine, which is the AI's secret while a game goes on."""
    return (player.name or "a person") if player.is_human else f"the {player.level} AI"


def chronicle_path(folder: Path, transcript: AnyTranscript) -> Path:
    """Where a chronicle goes unless the player says otherwise."""
    stamp = "".join(filter(str.isalnum, transcript.id))[:8]
    return folder / "chronicles" / f"chronicle-{stamp}.md"


def chronicle_target(path: Path) -> Path:
    """The file that a path leads to. It may be an older one, but no save, folder or device."""
    try:
        target = path.expanduser().resolve()
        is_special = target.exists() and not target.is_file()
    except OSError as error:
        raise refusal(path, f"the chronicle cannot be written: {reason(error)}") from error
    except (ValueError, RuntimeError) as error:
        raise refusal(path, "this is not a usable file name") from error
    if is_special:
        raise refusal(path, "a chronicle needs a file, and this is a folder or a device")
    if ".toml" in [suffix.lower() for suffix in target.suffixes]:
        raise refusal(path, "a chronicle is Markdown, and .toml is for saves and scenarios")
    return target


def write_chronicle(path: Path, transcript: AnyTranscript) -> None:
    try:
        write_file(chronicle_target(path), [as_markdown(chronicle_of(transcript)).encode()])
    except OSError as error:
        raise refusal(path, f"the chronicle cannot be written: {reason(error)}") from error
