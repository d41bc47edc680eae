"""A night's other public messages. They are classic ones, whose text a phone's notification can show."""

from bot.screens.layout import Component, Layout, button, dotted, link, message_url, small
from bot.screens.rankings import half_points
from bot.screens.taps import Tap
from bot.text.language import Translator
from bot.text.names import escaped_name
from bot.text.numbers import relative_time
from cogs.nights.model.night import Call, CallReason, Night, Seating
from cogs.nights.model.standings import standings
from cogs.nights.model.when import full_time
from cogs.nights.screens.words import (
    WHY_NO_WINNER,
    here_button,
    in_button,
    plain_names,
    points_rule,
    round_title,
    series_end,
    standings_button,
    title,
)

_WINNERS_NAMED = 10


def thread_name(t: Translator, night: Night, seating: Seating) -> str:
    return dotted(t("Table {number}", number=night.table_number(seating.table_id)), night.setup.game.title)


def call_message(t: Translator, night: Night, call: Call) -> Layout:
    """Its buttons carry its number, by which the bot knows it again."""
    lines, buttons = _said(t, night, call)
    people = tuple(user_id for user_id in call.people if user_id > 0)
    mentions = " ".join(f"<@{user_id}>" for user_id in people)
    role_id = night.role_id if call.reason is CallReason.ROLE else 0
    is_everyone = role_id == night.place.guild_id
    if role_id:
        mentions = "@everyone" if is_everyone else f"<@&{role_id}>"
    return Layout(
        [*buttons, link(t("Go to the night"), message_url(*night.place[:2], night.message_id))],
        pings=people,
        content="\n".join(filter(None, [*lines, mentions])),
        role_pings=(role_id,) if role_id and not is_everyone else (),
        pings_everyone=is_everyone,
    )


def _said(t: Translator, night: Night, call: Call) -> tuple[list[str | None], list[Component]]:
    heading, number, day = f"🃏 **{title(t, night)}**", call.number, full_time(night.starts_at)
    here, out = here_button(t, night, number), button(t("I'm out"), Tap("night_out", night.id, number))
    results = standings_button(t, night, number)
    match call.reason:
        case CallReason.ROLE:
            return [heading, t("Start: {when}", when=day)], [in_button(t, night, number)]
        case CallReason.REGULARS:
            question = t("You played last time. Are you in again?")
            return [heading, t("Start: {when}", when=day), question], [in_button(t, night, number), out]
        case CallReason.MOVED:
            return [heading, t("Moved to: {when}", when=day)], [out]
        case CallReason.REMINDER:
            start = t("Start: {when}", when=relative_time(night.starts_at))
            return [heading, start, t("Tap **I'm here** to play.")], [here, out]
        case CallReason.CHECK_IN:
            return [heading, t("It is time to play. Are you here?")], [here, out] if call.people else [here]
        case CallReason.SEATED | CallReason.SEATED_LATE:
            rule = t("Your seat scores for you only if you make most of its moves in this game.")
            late = rule if call.reason is CallReason.SEATED_LATE else None
            seated = t("This is your table. Its **My hand** button shows your cards.")
            return [dotted(heading, round_title(t, night)), seated, late], [results]
        case CallReason.TABLE_DONE:
            after, is_asked = _after_a_game(t, night, call)
            return [*_points_won(t, night, call), after], [here, results] if is_asked else [results]
        case CallReason.OVER if night.outcome in WHY_NO_WINNER:
            return [dotted(heading, day), t(WHY_NO_WINNER[night.outcome]), series_end(t, night)], []
        case CallReason.OVER:
            return [f"🏆 **{title(t, night)}**", _winners(t, night), series_end(t, night)], [results]


def _points_won(t: Translator, night: Night, call: Call) -> list[str | None]:
    """They differ from the game's own standings, in which a latecomer has no place."""
    played = (one for seatings in reversed(night.rounds) for one in seatings if one.points)
    won = next((one.points for one in played if one.thread_id == call.channel_id), None) or ()
    names = plain_names(t, night)
    return [
        f"**{t('Points for the night, from this game')}**",
        small(points_rule(t)) if any(points for _, points in won) else None,
        *(
            dotted(escaped_name(names[user_id]), half_points(t, points))
            for user_id, points in sorted(won, key=lambda pair: -pair[1])
        ),
    ]


def _after_a_game(t: Translator, night: Night, call: Call) -> tuple[str, bool]:
    """Returns what comes next, and whether it asks for a tap."""
    if night.is_last_round or night.outcome:
        return t("That was the night's last round."), False
    if call.people:
        return t("You seem to be away. Tap **I'm here** to play the next round."), True
    return t("When all tables have finished, you are called to your next one."), False


def _winners(t: Translator, night: Night) -> str:
    names = plain_names(t, night)
    winners = [
        f"**{escaped_name(names[one.entrant.user_id])}**" for one in standings(night) if one.place == 1
    ]
    named = (
        t.listing(winners) if len(winners) <= _WINNERS_NAMED else f"{', '.join(winners[:_WINNERS_NAMED])}…"
    )
    return t.plural("Winner: {names}", "Winners: {names}", len(winners), names=named)
