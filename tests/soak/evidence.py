"""What a soak leaves beside the database and the log, since no run can be repeated."""

from datetime import datetime
from pathlib import Path

from tests.soak.screens import Screen
from tests.soak.witness import Witness


def write_evidence(world: Witness, folder: Path) -> None:
    with (folder / "taps.log").open("w", encoding="utf-8") as file:
        for one in world.taps.values():
            answer = one.answer and f"{_time(one.answered_at)} {_brief(one.answer)}"
            print(_time(one.made_at), one.user_id, one.tap, "->", answer, file=file)
    with (folder / "requests.log").open("w", encoding="utf-8") as file:
        for at, request in world.requests:
            print(_time(at), request, file=file)


def _time(at: float) -> str:
    """As in the bot's log."""
    return datetime.fromtimestamp(at).astimezone().strftime("%H:%M:%S.%f")[:-3]


def _brief(screen: Screen) -> str:
    return f"{screen.text!r} {[str(tap) for tap in screen.taps]}"
