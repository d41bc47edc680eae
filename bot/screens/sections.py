"""What the table message and the panel both say of the people: pauses, votes, stand-ins and the clock."""

from typing import Any

from bot.engine.game import View
from bot.screens.layout import Component, Style, button, small
from bot.screens.taps import Tap
from bot.screens.wording import Wording
from bot.tables.endings import WIN_TAKEN_COUNTS_FROM_DEAL
from bot.tables.presence import votes
from bot.tables.table import Pause, TurnClock
from bot.tables.view import TableView
from bot.text.language import N_, Translator
from bot.text.numbers import relative_time


def deadline(t: Translator, table: TableView) -> str | None:
    if not table.has_turn_clock:
        return None
    return small(t("Turn ends: {when}", when=relative_time(table.deadline)))


def last_deal(t: Translator, table: TableView) -> str | None:
    return t("The round ends with this deal") if table.is_last_deal else None


def vote(words: Wording, table: TableView) -> str | None:
    t, (cast, needed) = words.t, votes(table.seats)
    if not cast or table.vote_lapses_at is None:
        return None
    voters = (at for at, seat in enumerate(table.seats) if seat.is_playing and seat.votes_to_end)
    asked = N_("Voted to end the game: {names}") if table.game else N_("Voted to close the lobby: {names}")
    lacking = t.plural("It takes {count} more vote.", "It takes {count} more votes.", needed - cast)
    ends = t("Voting ends: {when}", when=relative_time(table.vote_lapses_at))
    return f"🏳️ {t(asked, names=words.listing(voters, table.seat))}\n{small(f'{lacking} {ends}')}"


def vote_button(t: Translator, table: TableView) -> Component | None:
    if not votes(table.seats)[0] or table.vote_lapses_at is None:
        return None
    return button(t("Vote to end"), Tap("vote", table.id, choice="yes"), Style.danger)


def pause(words: Wording, table: TableView, view: View[Any]) -> tuple[str, str]:
    """Returns a headline, and what can be done about it."""
    t, when = words.t, relative_time(table.deadline)
    closes = small(t("Table closes: {when}", when=when))
    match table.pause:
        case Pause.HOST:
            by = t("Paused by a player") if table.setup.clock is TurnClock.SLOW else t("Paused by the host")
            return f"⏸️ **{by}**", f"-# {t('Pause ends: {when}', when=when)}"
        case Pause.ALL_AWAY:
            return f"⏸️ **{t('Paused: everyone is away')}**", f"{closes}"
        case Pause.PERMISSION:
            return (
                f"⏸️ **{t('Paused: I lack a permission here')}**",
                f"-# {t('Tap a button to see which.')}\n{closes}",
            )
    too_early = view.standing.deal_number < WIN_TAKEN_COUNTS_FROM_DEAL
    headline = t("Only {name} is left", name=words.listing(table.awaited))
    detail = small(t("A win taken before the third deal does not count.")) if too_early else closes
    if too_early and table.setup.is_round:
        detail = f"{detail}\n{closes}"
    return f"🚪 **{headline}**", f"{t('Take the win, or play on?')}\n{detail}"


def pause_buttons(t: Translator, table: TableView) -> list[Component]:
    if table.pause is Pause.HOST:
        return [button(t("Resume"), Tap("resume", table.id), Style.success)]
    if table.pause is Pause.LAST_PERSON and (table.seat is None or table.seat in table.awaited):
        return [
            button(t("Take the win"), Tap("take_win", table.id), Style.success),
            button(t("Play on"), Tap("play_on", table.id), Style.primary),
        ]
    return []
