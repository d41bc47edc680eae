"""A hint, and the review of a game."""

from typing import Any, NamedTuple

from bot.engine.forecast import Hint
from bot.engine.game import Game, View
from bot.engine.review import Mistake, Review
from bot.screens import deal
from bot.screens.game import move_words, panel_of
from bot.screens.layout import Layout, Style, button, divider, dotted, row, small, text, unboxed
from bot.screens.reasons import why
from bot.screens.taps import Tap
from bot.screens.wording import Wording
from bot.text.language import Translator

_TRICKS_PAGE = "tricks"
# With more lines of seats and tricks than this, a phone has no room for the tricks or the totals.
_MOST_TABLE_LINES = 7


class ReviewTaps(NamedTuple):
    """A button fills in its number, and may add to the choice."""

    turn: Tap
    show_deal: Tap


def hint(words: Wording, view: View[Any], found: Hint) -> str:
    advice = "💡 " + words.t("Hint: **{move}**", move=move_words(words, view, found.move))
    reason = why(words, view, found.reason) if found.reason else words.t("It is your only move.")
    return f"{advice}\n{small(reason)}"


def review_page(words: Wording, game: Game[Any, Any], taps: ReviewTaps, review: Review, asked: Tap) -> Layout:
    """Shows the mistake that the tap asked for, or the tricks before it. The costliest is number 0."""
    t, heading = words.t, "### " + words.t("Your review")
    if not review.made:
        return unboxed(
            text(heading, t("You had no choice to make in this game, so there is nothing to review."))
        )
    if not review.mistakes:
        praise = "✅ " + t("It finds nothing that it would clearly do better.")
        hands = button(t("All hands"), taps.show_deal._replace(number=1))
        return unboxed(text(heading, _scope(t, review), praise), row(hands))

    count = len(review.mistakes)
    at = asked.number if 0 <= asked.number < count else 0
    mistake = review.mistakes[at]
    view = mistake.decision.view

    def turn(to: int, page: str = "") -> Tap:
        return taps.turn._replace(number=to, choice=taps.turn.choice + page)

    title = small(dotted(game.title, deal.title(words, view)))
    tricks = [deal.past_trick(words, view, index) for index in range(len(view.tricks))]
    if asked.choice.endswith(_TRICKS_PAGE):
        return unboxed(text(heading, title, *tricks), row(button(t("Back"), turn(at))))

    has_room = len(tricks) <= 1 or len(tricks) + view.players <= _MOST_TABLE_LINES
    position = [*filter(None, deal.position_at_turn(words, view))]
    following = (at + 1) % count
    which = t("Mistake {number} of {mistakes}", number=at + 1, mistakes=count)
    return unboxed(
        text(heading, small(dotted(which, _cost(t, mistake.loss))), *_advice(words, mistake)),
        divider(),
        text(
            title,
            *map(small, tricks if has_room else tricks[-1:]),
            *position,
            deal.points(words, view) if len(position) <= _MOST_TABLE_LINES else None,
            panel_of(view).hand(words, view),
        ),
        row(
            button(t("Mistake {number}", number=following + 1), turn(following), Style.primary)
            if count > 1
            else None,
            button(t("All hands"), taps.show_deal._replace(number=view.standing.deal_number)),
            None if has_room else button(t("Earlier tricks"), turn(at, _TRICKS_PAGE)),
        ),
    )


def _scope(t: Translator, review: Review) -> str:
    if review.examined < review.made:
        return t(
            "The strong computer replayed the last {number} of your {total} decisions, "
            "knowing only what you knew.",
            number=review.examined,
            total=review.made,
        )
    return t.plural(
        "The strong computer replayed your {count} decision, knowing only what you knew.",
        "The strong computer replayed your {count} decisions, knowing only what you knew.",
        review.made,
    )


def _advice(words: Wording, mistake: Mistake) -> list[str]:
    t, (view, move) = words.t, mistake.decision
    return [
        "❌ " + t("Your move: **{move}**", move=move_words(words, view, move)),
        "💡 " + t("Better: **{move}**", move=move_words(words, view, mistake.better)),
        why(words, view, mistake.reason, is_mistake=True),
    ]


def _cost(t: Translator, loss: float) -> str:
    if loss < 0.75:
        return t("Costs about half a point")
    return t.plural("Costs about {count} point", "Costs about {count} points", round(loss))
