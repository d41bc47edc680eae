"""A night's other public messages. They are classic ones, whose text a phone's notification can show."""

from bot.screens.layout import Component, Layout, button, dotted, link, message_url
from bot.screens.taps import Tap
from bot.text.language import Translator
from bot.text.names import escaped_name
from bot.text.numbers import relative_time
from cogs.nights.model.night import Call, CallReason, Night, Seating
from cogs.nights.model.standings import standings
from cogs.nights.model.when import full_time
from cogs.nights.screens.message import (
    WHY_UNPLAYED,
    check_in_line,
    here_button,
    in_button,
    plain_names,
    round_title,
    standings_button,
    title,
)

_WINNERS_NAMED = 10


def thread_name(t: Translator, night: Night, seating: Seating) -> str:
    number = night.seatings.index(seating) + 1
    return dotted(
        t("Table {number}", number=number),
        t("Round {number}", number=len(night.rounds)),
        night.setup.game.title,
    )


def call_message(t: Translator, night: Night, call: Call) -> Layout:
    """Its buttons carry its number, by which the bot knows it again."""
    words, buttons = _said(t, night, call)
    people = tuple(user_id for user_id in call.people if user_id > 0)
    mentions = " ".join(f"<@{user_id}>" for user_id in people)
    role_id = night.role_id if call.reason is CallReason.ROLE else 0
    is_everyone = role_id == night.place.guild_id
    if role_id:
        mentions = "@everyone" if is_everyone else f"<@&{role_id}>"
    return Layout(
        [*buttons, link(t("Go to the night"), message_url(*night.place[:2], night.message_id))],
        pings=people,
        content=f"{words}\n{mentions}".strip(),
        role_pings=(role_id,) if role_id and not is_everyone else (),
        pings_everyone=is_everyone,
    )


def _said(t: Translator, night: Night, call: Call) -> tuple[str, list[Component]]:
    heading, number = f"🃏 **{title(t, night)}**", call.number
    here, out = here_button(t, night, number), button(t("I'm out"), Tap("night_out", night.id, number))
    results = standings_button(t, night, number)
    match call.reason:
        case CallReason.ROLE:
            return dotted(heading, full_time(night.starts_at)), [in_button(t, night, number)]
        case CallReason.MOVED:
            return dotted(heading, t("It has moved to {time}.", time=full_time(night.starts_at))), [out]
        case CallReason.REMINDER:
            start = t("Start: {when}. Tap **I'm here** to get a seat.", when=relative_time(night.starts_at))
            return f"{heading}\n{start}", [here, out]
        case CallReason.CHECK_IN:
            return f"{heading}\n{check_in_line(t, night)}", [here]
        case CallReason.SEATED:
            return f"{dotted(heading, round_title(t, night))}\n" + t("This is your table."), [results]
        case CallReason.TABLE_DONE if night.is_last_round or night.outcome:
            return t("That was the night's last round."), [results]
        case CallReason.TABLE_DONE if call.people:
            return t("You seem to be away. Tap **I'm here** to play the next round."), [here, results]
        case CallReason.TABLE_DONE:
            return t("When all tables have finished, you are called to your next one."), [results]
        case CallReason.OVER if night.outcome in WHY_UNPLAYED:
            return dotted(heading, full_time(night.starts_at), t(WHY_UNPLAYED[night.outcome])), []
        case CallReason.OVER:
            names = plain_names(t, night)
            best = (names[one.entrant.user_id] for one in standings(night) if one.place == 1)
            winners = [f"**{escaped_name(name)}**" for name in best]
            named = (
                t.listing(winners)
                if len(winners) <= _WINNERS_NAMED
                else f"{', '.join(winners[:_WINNERS_NAMED])}…"
            )
            words = t.plural("Winner: {names}", "Winners: {names}", len(winners), names=named)
            return dotted(f"🏆 **{title(t, night)}**", words), [results]
