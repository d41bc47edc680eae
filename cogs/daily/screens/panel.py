"""The screen from which the daily is played.

Replies are instant and an only card plays itself, so one tap can end several tricks, or the deal.
"""

from typing import Any

from bot.engine.cards import Hand
from bot.engine.daily import goal_of
from bot.engine.game import View
from bot.screens import deal
from bot.screens.hand import hand_screen
from bot.screens.layout import Layout, button, row, small
from bot.screens.taps import Tap
from bot.screens.wording import Wording
from bot.text.language import Translator
from bot.text.numbers import relative_time
from cogs.daily.model.attempt import SEAT, Attempt
from cogs.daily.model.boards import Day
from cogs.daily.screens.taps import tap_for, title
from cogs.daily.screens.welcome import lesson_button

# More would not fit a phone.
_MOST_PASSED_TRICKS = 2
_MOST_OUTCOME_LINES = 2


def daily_panel(words: Wording, attempt: Attempt, picked: Hand = (), notice: str | None = None) -> Layout:
    t, daily, index = words.t, attempt.daily, len(attempt.log) - 1
    view, chosen_at = attempt.shown(attempt.view, index), _last_choice(attempt, index)

    def tap(action: str, choice: str) -> Tap:
        return tap_for(daily, f"daily_{action}", attempt.decision, choice)

    screen = hand_screen(words, view, tap, picked)
    if chosen_at:
        passed = _passed_tricks(words, view, chosen_at)[-_MOST_PASSED_TRICKS:]
        screen = screen._replace(table=[*passed, *screen.table])
    elif index and not picked:
        result = [*ended_deal(words, attempt, index - 1), *_closing_tricks(words, attempt, index - 1)]
        screen = screen._replace(result=result)
    elif not picked:
        screen = screen._replace(heading=f"**{title(t, daily.game)}:** {t(goal_of(daily.game))}")
    if notice:
        screen = screen._replace(notes=[f"⚠️ {notice}"])
    lesson = None if chosen_at or index else lesson_button(t, daily.game)
    return screen.layout(row(button(t("Refresh"), tap_for(daily, "daily_refresh")), lesson))


def late_notice(t: Translator, today: Day) -> str:
    return t(
        "This is yesterday's daily. Finish it to get today's. It closes: {when}",
        when=relative_time(today.before.deadline),
    )


def ended_deal(words: Wording, attempt: Attempt, index: int) -> list[str | None]:
    """Returns how a deal came out for the person."""
    heading, *outcome, _ = deal.result(words, _at_its_end(attempt, index), only_own=True)
    outcome = list(filter(None, outcome))
    return [heading, *(outcome[:1] if len(outcome) > _MOST_OUTCOME_LINES else outcome)]


def _closing_tricks(words: Wording, attempt: Attempt, index: int) -> list[str | None]:
    """Returns the trick of the person's last choice, after which the deal played itself, and its last."""
    view = _at_its_end(attempt, index)
    *_, last_trick = deal.result(words, view, only_own=True)
    return [*_passed_tricks(words, view, _last_choice(attempt, index))[:1], last_trick]


def _at_its_end(attempt: Attempt, index: int) -> View[Any]:
    return attempt.shown(attempt.deal(index).view(SEAT), index)


def _last_choice(attempt: Attempt, index: int) -> View[Any] | None:
    return next((view for view, _ in reversed(list(attempt.choices(index)))), None)


def _passed_tricks(words: Wording, view: View[Any], chosen_at: View[Any] | None) -> list[str | None]:
    """Lists the person's tricks since their last choice, but for the latest, which is on show anyway."""
    passed = range(len(chosen_at.tricks) if chosen_at else 0, len(view.tricks) - 1)
    return [small(deal.past_trick(words, view, at)) for at in passed if SEAT in dict(view.tricks[at].plays)]
