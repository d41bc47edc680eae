"""People who keep score pads, and the comparison of the stored answers with their taps."""

import random
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from dataclasses import replace

from bot.screens.faces import Faces
from bot.screens.wording import Wording
from bot.store.connection import Connection
from bot.text.language import translator
from cogs.scorepad import store
from cogs.scorepad.model.pad import UNDO, Pad
from cogs.scorepad.screens.message import question_message
from tests.soak.people import NAMES, Person
from tests.soak.screens import Screen
from tests.soak.witness import Tapped, Witness

_UNDOS, _BOTH_AT_ONCE = 0.05, 0.2
_BRIEF = {"raub": "short", "rikiki": "quick"}


class PadTable:
    """Two members and a guest play one game after another. Now and then both members tap at once."""

    def __init__(self, world: Witness, guild_id: int, game: str, rng: random.Random) -> None:
        self._world = world
        self._game = game
        self._random = rng
        self._channel_id = world.add_channel(guild_id, f"pad-{game}")
        self._people = [
            Person(world, rng, world.add_person(guild_id, name), name, self._channel_id) for name in NAMES[:2]
        ]

    def open(self) -> bool:
        if self._pads():
            return True
        players = ", ".join([*(f"<@{one.id}>" for one in self._people), "Grandma"])
        preset = _BRIEF.get(self._game, "traditional")
        self._people[0].command("scorepad", game=self._game, players=players, preset=preset)
        return False

    def act(self, is_winding_down: bool) -> None:
        """A message that a kill left behind is tapped again, as it would be, and that mends it."""
        pads = self._pads()
        pad = next((one for one in pads if one.doing("pad_enter")), pads[0])
        for person in self._random.sample(self._people, 1 + (self._random.random() < _BOTH_AT_ONCE)):
            entries = pad.doing("pad_enter")
            undos = [tap for tap in entries if tap.choice == UNDO]
            if undos and not is_winding_down and self._random.random() < _UNDOS:
                person.press(pad, undos)
            elif answers := [tap for tap in entries if tap.choice != UNDO]:
                person.press(pad, person.cautious(answers))
            elif pad.doing("pad_confirm"):
                person.press(pad, pad.doing("pad_confirm"))
            elif not is_winding_down:
                person.press(pad, pad.doing("pad_rematch"))

    def _pads(self) -> list[Screen]:
        return [one for one in self._world.screens(None, self._channel_id) if one.doing("pad_scores")]


async def uncounted_pads(db: Connection) -> list[str]:
    """A kill may keep a new pad from ever being shown, and nobody can fill that one in."""
    rows = await db.rows("SELECT id FROM pads WHERE expires_at IS NOT NULL AND (message_id OR log != '[]')")
    return [f"pad {pad_id:x} does not count yet" for (pad_id,) in rows]


async def audit_pads(db: Connection, taps: list[Tapped], faces: Faces) -> AsyncIterator[str]:
    by_pad = defaultdict(list)
    for one in taps:
        if one.tap.action in ("pad_enter", "pad_confirm"):
            by_pad[one.tap.target].append(one)
    for pad_id, tapped in by_pad.items():
        pad = await store.load(db, pad_id)
        if pad is None or pad.counted is None:
            yield f"pad {pad_id:x} is missing, or does not count"
            continue
        for problem in (*_check_log(pad, tapped, faces), *_check_result(pad, tapped)):
            yield f"pad {pad_id:x}: {problem}"


def _check_log(pad: Pad, taps: list[Tapped], faces: Faces) -> Iterator[str]:
    """An entry that was doubled stands at a step for which it was not tapped, and a lost one was shown."""
    tried = {(one.tap.number, one.tap.choice) for one in taps}
    for step, entry in enumerate(pad.log):
        if (step, entry) not in tried:
            yield f"the log has {entry} for step {step}, which nobody tapped"
    words = Wording(translator(), faces, pad.setup.rules.shown_pack, pad.seats)
    for one in taps:
        for shown in one.answer.doing("pad_enter")[:1] if one.answer else ():
            then = replace(pad, log=pad.log[: shown.number], counted=None)
            question = then.position.question
            drawn = question and Screen(question_message(words, then, question).view().to_components())
            if shown.number > pad.step or (drawn and one.answer and drawn.state != one.answer.state):
                yield f"step {shown.number} was shown otherwise than the log has it"
            if one.tap.action == "pad_enter" and shown.number <= one.tap.number:
                yield f"{one.tap} was answered, and nothing was entered"


def _check_result(pad: Pad, taps: list[Tapped]) -> Iterator[str]:
    assert pad.counted
    assert pad.counted.result
    if tuple(placing.total for placing in pad.counted.result.placings) != pad.position.match.totals:
        yield "its placings differ from its answers"
    confirmers = {
        one.user_id for one in taps if (one.tap.action, one.tap.number) == ("pad_confirm", pad.step)
    }
    if confirmers != pad.members.keys():
        yield "it counts without everyone's confirmation"
