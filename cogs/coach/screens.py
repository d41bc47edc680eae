"""A hint, and the review of a game."""

from copy import copy
from typing import Any

from bot.engine.forecast import Hint
from bot.engine.game import View
from bot.engine.review import Mistake, Review
from bot.screens import deal
from bot.screens.faces import Faces
from bot.screens.game import move_words, panel_of
from bot.screens.layout import Layout, button, card, divider, row, small, text
from bot.screens.reasons import why
from bot.screens.taps import Tap
from bot.screens.wording import Wording
from bot.text.language import Translator

_CHARACTERS_A_MESSAGE = 4000


def hint(words: Wording, view: View[Any], found: Hint) -> str:
    advice = "💡 " + words.t("Hint: **{move}**", move=move_words(words, view, found.move))
    reason = why(words, view, found.reason) if found.reason else words.t("It is your only move.")
    return f"{advice}\n{small(reason)}"


def review_message(words: Wording, show_deal: Tap, review: Review) -> Layout:
    """`show_deal` is the tap that opens a deal. Each button fills in its deal's number."""
    blocks = _blocks(words, review)
    if sum(len(block.encode("utf-16-le")) // 2 for block in blocks) > _CHARACTERS_A_MESSAGE:
        # An emoji counts as some thirty characters, which three crowded positions cannot afford.
        plain = copy(words)
        plain.faces = Faces()
        blocks = _blocks(plain, review)
    deals = dict.fromkeys(mistake.decision.view.standing.deal_number for mistake in review.mistakes)
    return card(
        text(blocks[0]),
        *(part for block in blocks[1:] for part in (divider(), text(block))),
        row(*(button(words.t("Deal {number}", number=nth), show_deal._replace(number=nth)) for nth in deals)),
    )


def _blocks(words: Wording, review: Review) -> list[str]:
    heading = _lines("## " + words.t("Your review"), *_summary(words.t, review))
    return [heading, *(_mistake(words, rank, mistake) for rank, mistake in enumerate(review.mistakes, 1))]


def _summary(t: Translator, review: Review) -> list[str | None]:
    if not review.made:
        return [t("You had no choice to make in this game, so there is nothing to review.")]
    if review.examined < review.made:
        scope = t(
            "The strong computer replayed the last {number} of your {total} decisions, "
            "knowing only what you knew.",
            number=review.examined,
            total=review.made,
        )
    else:
        scope = t.plural(
            "The strong computer replayed your {count} decision, knowing only what you knew.",
            "The strong computer replayed your {count} decisions, knowing only what you knew.",
            review.made,
        )
    if not review.mistakes:
        return [scope, "✅ " + t("It finds nothing that it would clearly do better.")]
    return [scope, small(t("The points are averages over the ways in which the unseen cards could lie."))]


def _mistake(words: Wording, rank: int, mistake: Mistake) -> str:
    t, (view, move) = words.t, mistake.decision
    return _lines(
        f"### {rank}. {_cost(t, mistake.loss)}",
        *_position(words, view),
        "❌ " + t("Your move: **{move}**", move=move_words(words, view, move)),
        "💡 " + t("Better: **{move}**", move=move_words(words, view, mistake.better)),
        why(words, view, mistake.reason),
    )


def _position(words: Wording, view: View[Any]) -> list[str | None]:
    hand = panel_of(view).hand(words, view)
    return [small(deal.title(words, view)), *deal.position(words, view), deal.points(words, view), hand]


def _cost(t: Translator, loss: float) -> str:
    if loss < 0.75:
        return t("Costs about half a point")
    return t.plural("Costs about {count} point", "Costs about {count} points", round(loss))


def _lines(*lines: str | None) -> str:
    return "\n".join(filter(None, lines))
