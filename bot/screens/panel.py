"""A player's private panel. It is enough to play from, since the table message scrolls away."""

import unicodedata
from functools import lru_cache, partial
from typing import Any, NamedTuple

from bot.engine.cards import Hand
from bot.engine.game import View
from bot.screens import deal, sections
from bot.screens.game import panel_of
from bot.screens.hand import HandScreen, TurnState, hand_screen
from bot.screens.layout import (
    SHARED_ROWS_KEPT,
    Component,
    Layout,
    Style,
    button,
    dotted,
    row,
    shared_row,
    small,
)
from bot.screens.pages import Page
from bot.screens.standings import final_panel
from bot.screens.taps import Tap
from bot.screens.wording import Wording
from bot.tables.view import TableView
from bot.text.language import Translator


class PanelState(NamedTuple):
    """Holds what belongs to one panel rather than to the game."""

    picked: Hand = ()
    notice: str | None = None
    table_url: str | None = None
    """Only a panel in a DM links to its table."""
    page: Page | None = None
    """While a page is open, it is shown in place of the panel."""


def panel(words: Wording, table: TableView, view: View[Any], state: PanelState) -> Layout:
    t, own = words.t, table.own
    where = state.table_url and f"[{table.setup.game.title}]({state.table_url}) <#{table.place.channel_id}>"
    if table.ending:
        return final_panel(words, table, view, where)
    turn = TurnState(table.seat in table.awaited and not table.pause, own.may_revise, own.ahead, own.picked)
    # On a crowded panel the last deal's result gives way. It is still under Scores.
    is_crowded = state.notice or table.pause or table.vote_lapses_at is not None
    shows_result = deal.is_fresh(view, own.has_chosen) and not is_crowded
    screen = hand_screen(words, view, partial(_tap, table), state.picked, turn, shows_result)
    if table.pause:
        screen = _paused(words, table, view, screen)
    else:
        screen = _running(words, table, view, screen, turn.decides)
    return screen._replace(
        heading=where,
        title=dotted(None if where else table.setup.game.title, screen.title, sections.last_deal(t, table)),
        notes=[*screen.notes, _marked(state.notice) if state.notice else None],
    ).layout(_solo_footer(t, table, turn.decides) if table.is_solo else _footer(t, table.id))


@lru_cache(maxsize=SHARED_ROWS_KEPT)
def _footer(t: Translator, table_id: int) -> list[Component]:
    return shared_row(*_footer_around(t, table_id, button(t("Scores"), Tap("scores", table_id))))


def _solo_footer(t: Translator, table: TableView, decides: bool) -> list[Component]:
    """Hint takes the place of Scores, which is under More too: a phone fits three buttons."""
    hint = button(t("Hint"), Tap("hint", table.id, table.decision), enabled=decides)
    return row(*_footer_around(t, table.id, hint))


def _footer_around(t: Translator, table_id: int, middle: Component) -> list[Component]:
    return [button(t("Refresh"), Tap("refresh", table_id)), middle, button(t("More"), Tap("more", table_id))]


def _tap(table: TableView, action: str, choice: str) -> Tap:
    return Tap(action, table.id, table.decision, choice)


def _paused(words: Wording, table: TableView, view: View[Any], screen: HandScreen) -> HandScreen:
    headline, detail = sections.pause(words, table, view)
    buttons, hand = row(*sections.pause_buttons(words.t, table)), panel_of(view).hand(words, view)
    return screen._replace(hand=hand, question=headline, stakes=[detail], buttons=buttons)


def _running(
    words: Wording, table: TableView, view: View[Any], screen: HandScreen, decides: bool
) -> HandScreen:
    t, own, question = words.t, table.own, screen.question
    if _is_away(table):
        question = f"💤 **{t('You are away, so a stand-in plays.')}** {t('Any tap takes over.')}"
    elif view.seat in view.to_move and not decides:
        question = (
            t("Your pick is about to be played.")
            if own.picked
            else t("You have no choice, so I move for you.")
        )
    notes = [
        sections.deadline(t, table) if decides else small(_tip(words, table, view)),
        _dropped_pick(words, table),
        *_absence(t, table),
        sections.vote(words, table),
    ]
    # These stand above the cards, which then keep their place on the screen.
    timely = row(*_timely_buttons(words, table))
    return screen._replace(question=question, notes=notes, buttons=[*timely, *screen.buttons])


def _is_away(table: TableView) -> bool:
    return table.seat is not None and not table.seats[table.seat].is_playing


def _absence(t: Translator, table: TableView) -> list[str | None]:
    """Says how much a stand-in has played, and where that leaves the seat."""
    if table.seat is None or not (absence := table.own.absence):
        return []
    seat = table.seats[table.seat]
    if seat.is_guest:
        # The seat's earlier moves were not theirs to miss, and they have no place to lose.
        return ["⏰ " + t("Your time ran out, so a stand-in moved for you.")]
    if seat.missed:
        missed = t.plural(
            "Your time ran out, so a stand-in made your last move.",
            "Your time ran out, so a stand-in made your last {count} moves.",
            absence.in_a_row,
        )
    else:
        missed = t.plural(
            "A stand-in made your last move.", "A stand-in made your last {count} moves.", absence.in_a_row
        )
    where = t(
        "Moves so far: you {own}, stand-in {theirs}. If the stand-in makes most, you rank last.",
        own=absence.own,
        theirs=absence.stood_in,
    )
    return [f"⏰ {missed}", small(where)]


def _dropped_pick(words: Wording, table: TableView) -> str | None:
    if not (dropped := table.own.dropped):
        return None
    return "⚠️ " + words.t("You picked {card}, but the rules now bar it.", card=words.cards(dropped.cards))


def _tip(words: Wording, table: TableView, view: View[Any]) -> str | None:
    t, own = words.t, table.own
    if own.picked:
        move = words.cards(own.picked.cards) or f"**{panel_of(view).move(words, view, own.picked)}**"
        return t("Picked: {move}. Tap it again to take it back.", move=move)
    if table.is_solo or _is_away(table):
        return None
    if own.may_revise:
        return t("You can change your bid until the last is in.")
    if not own.ahead:
        return None
    return (
        t("Tap a card to play it on your turn.")
        if own.ahead[0].cards
        else t("You can answer ahead of your turn.")
    )


def _timely_buttons(words: Wording, table: TableView) -> list[Component | None]:
    if _is_away(table):
        return [button(words.t("I'm back"), Tap("back", table.id), Style.success)]
    has_voted = table.seat is not None and table.seats[table.seat].votes_to_end
    return [None if has_voted else sections.vote_button(words.t, table)]


def _marked(notice: str) -> str:
    starts_with_emoji = unicodedata.category(notice[0]) == "So" or notice.startswith("<:")
    return notice if starts_with_emoji else f"⚠️ {notice}"
