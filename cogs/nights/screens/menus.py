"""What one person sees of a night: their place in it, and the organiser's menu."""

import re
import textwrap
from datetime import datetime
from functools import partial
from zoneinfo import ZoneInfo

from babel.dates import format_date
from discord import ui

from bot.screens.layout import (
    Component,
    Layout,
    Style,
    button,
    card,
    link,
    message_url,
    notice,
    row,
    small,
    text,
    unboxed,
)
from bot.screens.pager import numbered_pager
from bot.screens.taps import Tap
from bot.text.language import Translator
from bot.text.numbers import relative_time
from bot.text.refusals import Refusal
from cogs.nights.model import series
from cogs.nights.model.night import Night, Stage
from cogs.nights.model.standings import standings
from cogs.nights.model.when import LONGEST_TEXT, TIMESTAMP, full_time
from cogs.nights.screens.words import (
    WHY_NO_WINNER,
    here_button,
    in_button,
    points_rule,
    standing_lines,
    title,
)

FOR_GOOD = "for_good"
_ROWS_A_PAGE = 5


def suggestion(t: Translator, at: datetime) -> str:
    """Discord draws no timestamp in a list of suggestions."""
    return f"{format_date(at, 'full', locale=t.language)} {at:%H:%M} ({at.tzinfo})"


def no_suggestion(t: Translator, refusal: Refusal, zone: ZoneInfo) -> str:
    def spelled(stamp: re.Match[str]) -> str:
        at = datetime.fromtimestamp(int(stamp[1]), zone)
        return f"{format_date(at, 'medium', locale=t.language)} {at:%H:%M}"

    return textwrap.shorten(f"⚠️ {TIMESTAMP.sub(spelled, refusal.words(t))}", LONGEST_TEXT, placeholder="…")


def zone_note(t: Translator, night: Night) -> Layout:
    words = t(
        "I read that time in UTC. If it is not what you meant, move the night. "
        "Someone who manages the server can set its time zone with /setup."
    )
    return notice(words, _move_button(t, night))


def whereabouts(t: Translator, night: Night, user_id: int) -> Layout:
    words, buttons = _whereabouts(t, night, user_id)
    return notice(words, *buttons)


def standings_page(t: Translator, night: Night, user_id: int, page: int | None) -> Layout:
    """Without `page`, shows the page that the reader is on."""
    if night.outcome in WHY_NO_WINNER:
        return notice(t(WHY_NO_WINNER[night.outcome]))
    rows = standings(night)
    own = next((at for at, one in enumerate(rows) if one.entrant.user_id == user_id), 0)
    start = (own // _ROWS_A_PAGE if page is None else page) * _ROWS_A_PAGE
    words, buttons = ("", []) if night.outcome else _whereabouts(t, night, user_id)
    shown = rows[start : start + _ROWS_A_PAGE]
    lines = standing_lines(t, night, shown, with_rounds=len(shown), own_id=user_id)
    return unboxed(
        text(f"### {title(t, night)}", words),
        row(*buttons),
        text(*lines or [t("Nobody has scored yet.")], small(points_rule(t))),
        numbered_pager(
            t, start // _ROWS_A_PAGE, len(rows), _ROWS_A_PAGE, partial(Tap, "night_page", night.id)
        ),
    )


def organiser_menu(t: Translator, night: Night, note: str | None = None) -> Layout:
    if night.outcome or (night.is_cut_short and night.is_in_play):
        return notice(t("That night is over.") if night.outcome else t("The night ends after this deal."))
    hurry, explained = {
        Stage.SIGN_UP: (
            t("Start now"),
            t("Starting now gives people five minutes to say that they are here."),
        ),
        Stage.CHECK_IN: (t("Deal now"), t("Dealing now seats those who are here.")),
        Stage.BREAK: (t("Deal now"), t("Dealing now seats those who are here.")),
    }.get(night.stage, (None, None))
    times = [t("Start: {when}", when=full_time(night.starts_at))]
    if night.weekly:
        following = series.next_start(night.weekly, night.zone, night.starts_at).timestamp()
        times.append(t("Next night: {when}", when=full_time(following)))
    return card(
        text(f"### {title(t, night)}", note, *times, small(explained)),
        row(
            button(hurry, Tap("night_hurry", night.id, choice=night.stage), Style.success) if hurry else None,
            None if night.rounds else _move_button(t, night),
            button(_cancel_label(t, night), Tap("night_ask_cancel", night.id), Style.danger),
        ),
    )


def cancel_question(t: Translator, night: Night) -> Layout:
    if night.rounds:
        question = t("End the night early? Games under way finish their deal, and the points stand.")
    else:
        question = t("Cancel the night? Those who signed up are told.")
    once = t("Only this week") if night.weekly else _cancel_label(t, night)
    return card(
        text(question, t("Only this week, or every week?") if night.weekly else None),
        row(
            button(once, Tap("night_cancel", night.id), Style.danger),
            button(t("Every week"), Tap("night_cancel", night.id, choice=FOR_GOOD), Style.danger)
            if night.weekly
            else None,
            button(t("Back"), Tap("night_menu", night.id)),
        ),
    )


def move_form(t: Translator, night: Night) -> ui.Modal:
    form = ui.Modal(title=t("Move the night"), custom_id=str(Tap("night_moved", night.id)))
    example = t("For example: tomorrow 19:30")
    return form.add_item(
        ui.Label(
            text=t("New time"),
            component=ui.TextInput(custom_id="when", placeholder=example, max_length=LONGEST_TEXT),
        )
    )


def move_question(t: Translator, night: Night, starts_at: float) -> Layout:
    time = str(int(starts_at))
    return card(
        text(t("New time: {when}", when=full_time(starts_at)), t("Only this week, or every week?")),
        row(
            button(t("Only this week"), Tap("night_move_once", night.id, choice=time), Style.primary),
            button(t("Every week"), Tap("night_move_series", night.id, choice=time), Style.primary),
            button(t("Back"), Tap("night_menu", night.id)),
        ),
    )


def _move_button(t: Translator, night: Night) -> Component:
    return button(t.within("a night", "Move"), Tap("night_move", night.id))


def _cancel_label(t: Translator, night: Night) -> str:
    return t("End early") if night.rounds else t("Cancel the night")


def _whereabouts(t: Translator, night: Night, user_id: int) -> tuple[str, list[Component]]:
    entrant, seating = night.entrant(user_id), night.seating_of(user_id)
    if night.is_in_play and seating and seating.points is None:
        if not seating.thread_id:
            return t("Your table is about to open."), []
        words = t("Your table is in {thread}.", thread=f"<#{seating.thread_id}>")
        later = (
            None
            if entrant and entrant.is_here
            else t("You sit out the rounds after this one. This game ends if all its players are out.")
        )
        url = message_url(night.place.guild_id, seating.thread_id)
        return f"{words} {later or ''}".strip(), [link(t("Go to the table"), url)]
    if night.is_in_play and night.is_last_round:
        words = t("This is the last round.") if seating else t("This is the last round, and no seat is free.")
        return words, []
    if entrant and entrant.is_here and not night.rounds:
        return t("You are here, and will be called to your table."), []
    if entrant and entrant.is_here:
        return t("You are here, and will be called to your table when the next round starts."), []
    if entrant and night.stage is Stage.SIGN_UP:
        return t("You are in. Start: {when}", when=relative_time(night.starts_at)), []
    if not night.rounds:
        return t("You are not in this night."), [in_button(t, night)]
    return t("Tap **I'm here** to play the next round."), [here_button(t, night)]
