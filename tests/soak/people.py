"""People who play from the messages that they can see, and try again when nothing happens."""

import random
import time

from bot.screens.taps import Tap
from tests.soak.screens import Screen
from tests.soak.witness import Witness

NAMES = ("Ana", "Boris", "Csaba", "Dora", "Emir", "Fritz", "Greta", "Hanna")
_PATIENCE_SECONDS = 1.5
_DOUBLE_TAPS = 0.15
# Of the moments at which they could.
_PICKS_AHEAD, _SECOND_THOUGHTS = 0.3, 0.05


class Person:
    """Somebody in one channel."""

    def __init__(self, world: Witness, rng: random.Random, user_id: int, name: str, channel_id: int) -> None:
        self.id = user_id
        self.name = name
        self.channel_id = channel_id
        self.by_dm = False
        self._world = world
        self._random = rng
        self._tried: tuple[object, float] = (None, 0)
        self._watched = ("", 0.0)

    def newest(self, action: str, table_id: int | None = None) -> Screen | None:
        """Of the messages that offer it."""
        for screen in self._world.screens(self.id, self.channel_id):
            if any(table_id in (None, tap.target) for tap in screen.doing(action)):
                return screen
        return None

    def panels(self, table_id: int) -> list[Screen]:
        """The newest first."""
        seen = self._world.screens(self.id, self._world.dm_of(self.id) if self.by_dm else self.channel_id)
        return [screen for screen in seen if screen.table_id == table_id and screen.is_panel]

    def play(self, table: Screen) -> None:
        panel = next(iter(self.panels(table.table_id)), None)
        if panel is None:
            if not self.by_dm:
                self.press(table, table.doing("hand"))
        elif not (self.decide(panel) or self._plan_ahead(panel)):
            self._watch(panel, table)

    def decide(self, panel: Screen) -> bool:
        """Whether the panel asks them anything."""
        moves, picks = panel.doing("move", "daily_move"), panel.doing("pick", "daily_pick")
        if not (moves or (picks and "Your turn." in panel.text)):
            return False
        unmarked = [pick for pick in picks if not _is_marked(pick)]
        if panel.has_picked_too_many:
            self.press(panel, [pick for pick in picks if pick not in unmarked] or picks)
        elif moves and not (unmarked and self._random.random() < 0.3):
            self.press(panel, self.cautious(moves))
        else:
            self.press(panel, unmarked or picks)
        return True

    def command(self, name: str, patience: float = _PATIENCE_SECONDS, /, **options: str | int) -> None:
        if self._is_worth_trying(name, patience):
            self._world.command(self.id, self.channel_id, name, **options)

    def press(self, screen: Screen, taps: list[Tap], may_double: bool = True, selected: str = "") -> None:
        if self._is_worth_trying((taps[0][:3], len(screen.taps), screen.text), _PATIENCE_SECONDS):
            for _ in range(1 + (may_double and self._random.random() < _DOUBLE_TAPS)):
                self._world.press(self.id, screen, self._random.choice(taps), selected)

    def _plan_ahead(self, panel: Screen) -> bool:
        taps = panel.doing("ahead", "revise")
        has_chosen = any(tap.action == "revise" or not tap.choice for tap in taps)
        if not taps or self._random.random() >= (_SECOND_THOUGHTS if has_chosen else _PICKS_AHEAD):
            return False
        # Of two at once, either might be the one that stands.
        self.press(panel, self.cautious(taps), may_double=False)
        return True

    def _watch(self, panel: Screen, table: Screen) -> None:
        if panel.text != self._watched[0]:
            self._watched = (panel.text, time.monotonic())
        elif time.monotonic() > self._watched[1] + _PATIENCE_SECONDS * self._random.uniform(0.5, 1):
            # After a restart, no panel changes until it is tapped.
            screen = panel if self.by_dm else self._random.choice([panel, panel, table])
            self.press(screen, screen.doing("refresh", "hand"))

    def cautious(self, moves: list[Tap]) -> list[Tap]:
        """In Raub, players who stay in too often never finish."""
        folds = [move for move in moves if move.choice == "fold"]
        return folds if folds and self._random.random() < 0.6 else moves

    def _is_worth_trying(self, what: object, patience: float) -> bool:
        if what == self._tried[0] and time.monotonic() < self._tried[1] + patience:
            return False
        self._tried = (what, time.monotonic())
        return True


def _is_marked(pick: Tap) -> bool:
    card, *marked = pick.choice.rpartition("/")[2].split()
    return card in marked
