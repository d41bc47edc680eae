"""A guided game on screen. Nothing is stored: each button carries the game, the pack and the step."""

from typing import Any

from bot.engine.cards import Hand
from bot.engine.game import Game
from bot.engine.house_rules import Pack
from bot.engine.lesson import LEARNER, PLAYERS
from bot.engine.moves import IllegalMove, Move
from bot.screens import deal
from bot.screens.faces import Faces
from bot.screens.hand import TurnState, hand_screen, why_illegal
from bot.screens.layout import Component, Layout, Style, button, divider, dotted, row, small, text, unboxed
from bot.screens.taps import Tap
from bot.screens.teaching import lesson_of
from bot.screens.wording import Wording
from bot.tables.table import Seat
from bot.text.language import Translator

EDITION = 1
"""A lesson's buttons carry this. Raise it when steps change, so that a lesson under way starts afresh."""


class Lesson:
    def __init__(self, t: Translator, faces: Faces, game: Game[Any, Any], pack: Pack, learner: Seat) -> None:
        self._words = Wording(t, faces, pack, [learner, *[Seat(False)] * (PLAYERS - 1)])
        self.game = game
        self.script = lesson_of(game).guided_game(self._words)

    def step(self, number: int, picked: Hand = (), warning: str | None = None) -> Layout:
        words, t, steps = self._words, self._words.t, self.script.steps
        step, view = steps[number], self.script.position(self.game, number).view(LEARNER)
        title = dotted(
            t("Learn {game}", game=self.game.title),
            t("Step {number} of {steps}", number=number + 1, steps=len(steps)),
        )

        def tap(action: str, choice: str = "", at: int = number) -> Tap:
            return Tap(f"learn_{action}", EDITION, at, f"{self.game.name} {words.pack} {choice}".strip())

        says = f"🎓 {step.says}"
        go_on = row(button(t("Continue"), tap("step", at=number + 1), Style.primary))
        if number == len(steps) - 1:
            return unboxed(text(small(title), says, "\n" + t("You are ready to play.")), self._what_next())
        if not view.to_move:
            result = text(small(title), *deal.result(words, view), deal.points(words, view))
            return unboxed(result, divider(), text(says), go_on)
        screen = hand_screen(words, view, tap, picked, TurnState(bool(step.move)), shows_result=False)
        return screen._replace(
            title=title,
            question=screen.question if step.move else None,
            # The teacher's words take the place of the stakes, and say as much of them as the step needs.
            stakes=[says],
            notes=[warning and f"⚠️ {warning}"],
        ).layout(None if step.move else go_on)

    def after(self, number: int, move: Move) -> Layout:
        """Returns the next step, or the same one with the reason why not."""
        try:
            if self.script.accepts(self.game, number, move):
                return self.step(number + 1)
            why = self.script.steps[number].otherwise
        except IllegalMove as illegal:
            why = why_illegal(self._words, illegal)
        return self.step(number, move.cards, why)

    def _what_next(self) -> list[Component]:
        t, game = self._words.t, self.game
        return row(
            button(t("Play {game}", game=game.title), Tap("open_table", choice=game.name), Style.success),
            button(t("All the rules"), Tap("lesson", choice=game.name)),
        )
