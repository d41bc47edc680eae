"""A hint, and the review of a game."""

from collections.abc import Sequence
from copy import copy
from typing import Any

from bot.computer.advice import Estimate
from bot.computer.review import Mistake, Review, is_clear
from bot.games.game import View
from bot.text.language import Translator
from bot.ui import sections
from bot.ui.faces import Faces
from bot.ui.games import LAYOUTS
from bot.ui.layout import Layout, button, card, divider, dotted, row, small, text
from bot.ui.moves import move_words
from bot.ui.pen import Pen, number
from bot.ui.taps import Tap

_CHARACTERS_A_MESSAGE = 4000


def hint(pen: Pen, view: View[Any], estimates: Sequence[Estimate]) -> str:
    t, (best, *others) = pen.t, estimates
    advice = "💡 " + t("Hint: **{move}**", move=move_words(pen, view, best.move))
    if not others:
        return f"{advice}\n{small(t('It is your only move.'))}"
    second, words = others[0], move_words(pen, view, others[0].move)
    if is_clear(second.loss, second.error):
        margin = dotted(t("Next best: {move}", move=words), _cost(t, second.loss))
    else:
        margin = t("Not clearly worse: {move}", move=words)
    return f"{advice}\n{small(margin)}"


def review_message(pen: Pen, table_id: int, review: Review) -> Layout:
    blocks = _blocks(pen, review)
    if sum(len(block.encode("utf-16-le")) // 2 for block in blocks) > _CHARACTERS_A_MESSAGE:
        # An emoji counts as some thirty characters, which three crowded positions cannot afford.
        plain = copy(pen)
        plain.faces = Faces()
        blocks = _blocks(plain, review)
    deals = sorted({mistake.decision.view.standing.deal_number for mistake in review.mistakes})
    return card(
        text(blocks[0]),
        *(part for block in blocks[1:] for part in (divider(), text(block))),
        row(
            *(button(pen.t("Deal {number}", number=deal), Tap("deal_show", table_id, deal)) for deal in deals)
        ),
    )


def _blocks(pen: Pen, review: Review) -> list[str]:
    heading = _lines("## " + pen.t("Your review"), *_summary(pen.t, review))
    return [heading, *(_mistake(pen, rank, mistake) for rank, mistake in enumerate(review.mistakes, 1))]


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


def _mistake(pen: Pen, rank: int, mistake: Mistake) -> str:
    t, (view, move) = pen.t, mistake.decision
    return _lines(
        f"### {rank}. {_cost(t, mistake.loss)}",
        *_position(pen, view),
        "❌ " + t("Your move: **{move}**", move=move_words(pen, view, move)),
        "💡 " + t("Better: **{move}**", move=move_words(pen, view, mistake.better)),
    )


def _position(pen: Pen, view: View[Any]) -> list[str | None]:
    t, layout = pen.t, LAYOUTS[view.game]
    seats = (
        dotted(f"{name} `{number(view.standing.totals[seat])}`", layout.seat_status(pen, view, seat))
        for seat, name in enumerate(pen.names)
    )
    return [
        small(dotted(layout.deal_title(pen, view), sections.dealer(pen, view))),
        *layout.facts(pen, view),
        *map(small, seats),
        _trick(pen, view),
        t("Your hand: {cards}", cards=pen.cards(view.hand)) if view.hand else t("Your hand is still unseen."),
    ]


def _trick(pen: Pen, view: View[Any]) -> str | None:
    if view.duty is None:
        return None
    nth = len(view.tricks) + 1
    if not view.trick:
        return pen.t("Trick {number}: you lead.", number=nth)
    leader, cards = pen.names[view.trick[0][0]], pen.cards(played for _, played in view.trick)
    return pen.t("Trick {number}, led by {name}: {cards}", number=nth, name=leader, cards=cards)


def _cost(t: Translator, loss: float) -> str:
    if loss < 0.75:
        return t("Costs about half a point")
    return t.plural("Costs about {count} point", "Costs about {count} points", round(loss))


def _lines(*lines: str | None) -> str:
    return "\n".join(filter(None, lines))
