"""A guided deal on screen. Nothing is stored: each button carries the game, the pack and the step."""

from dataclasses import replace
from typing import Any

from bot.engine.cards import Hand
from bot.engine.game import Game
from bot.engine.house_rules import Pack
from bot.engine.lesson import LEARNER, PLAYERS
from bot.engine.moves import IllegalMove, Move
from bot.engine.tricks import Duty
from bot.screens import deal
from bot.screens.faces import Faces
from bot.screens.hand import TurnState, hand_screen, why_illegal
from bot.screens.layout import Layout, Style, button, dotted, row
from bot.screens.taps import Tap
from bot.screens.teaching import lesson_of
from bot.screens.wording import Wording
from bot.tables.table import Seat
from bot.text.language import Translator


class Lesson:
    def __init__(self, t: Translator, faces: Faces, game: Game[Any, Any], pack: Pack) -> None:
        learner = Seat(True, 1, t.within("a seat's name", "You"))
        self._words = Wording(t, faces, pack, [learner, *[Seat(False)] * (PLAYERS - 1)])
        self.game = game
        self.deal = lesson_of(game).guided_deal(self._words)

    def step(self, number: int, picked: Hand = (), warning: str | None = None) -> Layout:
        t, steps = self._words.t, self.deal.steps
        step, is_last = steps[number], number == len(steps) - 1
        view = self.deal.position(self.game, number).view(LEARNER)
        if view.duty:
            # Every card can be tapped, so that the rule which bars one gets explained.
            view = replace(view, duty=Duty(view.hand))

        def tap(action: str, choice: str = "", at: int = number) -> Tap:
            return Tap(f"learn_{action}", 0, at, f"{self.game.name} {self._words.pack} {choice}".strip())

        screen = hand_screen(self._words, view, tap, picked, TurnState(bool(step.move)), shows_result=is_last)
        screen = screen._replace(
            title=dotted(
                t("Learn {game}", game=self.game.title),
                t("Step {number} of {steps}", number=number + 1, steps=len(steps)),
            ),
            stakes=[],
            question=f"🎓 {step.says}",
            notes=[warning and f"⚠️ {warning}"],
        )
        if is_last:
            return screen._replace(result=deal.result(self._words, view), table=[], buttons=[]).layout(
                row(
                    button(
                        t("Play {game}", game=self.game.title),
                        Tap("open_table", choice=self.game.name),
                        Style.success,
                    ),
                    button(t("All the rules"), Tap("lesson", choice=self.game.name)),
                )
            )
        return screen.layout(
            None if step.move else row(button(t("Continue"), tap("step", at=number + 1), Style.primary))
        )

    def after(self, number: int, move: Move) -> Layout:
        """Returns the next step, or the same one with the reason why not."""
        try:
            if self.deal.accepts(self.game, number, move):
                return self.step(number + 1)
            why = self.deal.steps[number].otherwise
        except IllegalMove as illegal:
            why = why_illegal(self._words, illegal)
        return self.step(number, move.cards, why)
