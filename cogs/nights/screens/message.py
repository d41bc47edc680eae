"""A card night's own message: its sign-up, its tables and standings, and its podium."""

from collections.abc import Sequence
from datetime import datetime
from itertools import accumulate
from zoneinfo import ZoneInfo

from babel.dates import format_date

from bot.clock import MINUTE
from bot.screens.house_rules import differences, rules_title
from bot.screens.layout import (
    Accent,
    Component,
    Layout,
    Style,
    button,
    card,
    divider,
    dotted,
    picture,
    row,
    small,
    text,
)
from bot.screens.pictures.podium import PodiumPlace
from bot.screens.rankings import half_points, more_players
from bot.screens.taps import Tap
from bot.text.language import Translator
from bot.text.names import escaped_name
from bot.text.numbers import relative_time
from cogs.nights.model.night import Entrant, Night, Outcome, Seating, Stage
from cogs.nights.model.standings import standings
from cogs.nights.model.terms import round_seconds
from cogs.nights.model.when import full_time
from cogs.nights.screens.words import (
    WHY_NO_WINNER,
    here_button,
    in_button,
    plain_names,
    points_rule,
    round_title,
    series_end,
    standing_lines,
    standings_button,
    title,
)

# These keep a message on one screen of a phone.
_LETTERS_OF_NAMES = 180
_LETTERS_OF_LATECOMERS = 24
_TABLES_LISTED = 3
_LEADERS = 3
_ROWS_IN_A_BREAK = 6
_ROWS_AT_THE_END = 6
_ON_THE_PODIUM = 9
_PODIUM = "podium.png"


def is_on_night_message(tap: Tap, night: Night) -> bool:
    """The buttons of a call carry its number."""
    return tap.target == night.id and not tap.number


def night_message(t: Translator, night: Night, podium: bytes | None) -> Layout:
    if night.outcome:
        return _end(t, night, night.outcome, podium)
    parts = _play(t, night) if night.rounds else _gathering(t, night)
    # Once the cards are dealt, most readers are here already.
    here = here_button(t, night, style=Style.secondary if night.rounds else Style.success)
    return card(
        *parts,
        row(
            in_button(t, night) if night.stage is Stage.SIGN_UP else here,
            button(t("I'm out"), Tap("night_out", night.id)),
            None if night.rounds else _manage_button(t, night),
        ),
        row(standings_button(t, night), _manage_button(t, night)) if night.rounds else None,
        accent=Accent.YOUR_TURN if night.stage is Stage.CHECK_IN else Accent.FELT,
    )


def names_everyone(t: Translator, night: Night) -> bool:
    """Says whether the sign-up and the check-in have room for every name."""
    return len(_fitting(t, night, night.entrants, _LETTERS_OF_NAMES)) == len(night.entrants)


def podium_words(t: Translator, night: Night) -> tuple[str, str, list[PodiumPlace]]:
    names = plain_names(t, night)
    steps = [
        PodiumPlace(place, names[entrant.user_id], half_points(t, points))
        for place, entrant, points in standings(night)[:_ON_THE_PODIUM]
        if place <= 3
    ]
    day = datetime.fromtimestamp(night.starts_at, ZoneInfo(night.zone)).date()
    return title(t, night), format_date(day, "long", locale=t.language), steps


def _manage_button(t: Translator, night: Night) -> Component:
    return button(t("Manage"), Tap("night_manage", night.id))


def _gathering(t: Translator, night: Night) -> list[Component | None]:
    setup = night.setup
    length = t.plural(
        "{count} round of up to {minutes} minutes",
        "{count} rounds of up to {minutes} minutes",
        night.rounds_planned,
        minutes=round_seconds(setup) // MINUTE,
    )
    is_preset = any(preset.rules == setup.rules for preset in setup.game.presets.values())
    rules = rules_title(t, setup.game, setup.rules) if is_preset else dotted(*differences(t, setup.rules))
    organiser = night.organiser_id and t("Organiser: {name}", name=f"<@{night.organiser_id}>")
    if night.stage is Stage.SIGN_UP:
        start = t("Start: {when}", when=relative_time(night.starts_at))
        when = [f"**{full_time(night.starts_at)}**", start]
        heading = t("Signed up: {count}", count=len(night.entrants))
        people = _roll(t, night, heading, night.entrants, _LETTERS_OF_NAMES)
    else:
        when, letters = _check_in_lines(t, night), _LETTERS_OF_NAMES // (1 if names_everyone(t, night) else 3)
        people = _roll(t, night, t("Here: {count}", count=len(night.here)), night.here, letters)
        if awaited := [one for one in night.entrants if not one.is_here]:
            people += _roll(t, night, t("Not here yet: {count}", count=len(awaited)), awaited, letters)
    return [
        text(
            f"### 🃏 {title(t, night)}",
            *when,
            small(dotted(t("Every week") if night.weekly else None, length)),
            small(dotted(rules, organiser or None)),
        ),
        divider(),
        text(*people),
    ]


def _check_in_lines(t: Translator, night: Night) -> list[str]:
    when = relative_time(night.deadline)
    if night.may_deal_early:
        return [
            t("Tap **I'm here** to play. The cards are dealt when all are here."),
            t("Latest start: {when}", when=when),
        ]
    return [t("Tap **I'm here** to play."), t("Start: {when}", when=when)]


def _roll(
    t: Translator, night: Night, heading: str, people: Sequence[Entrant], letters: int
) -> list[str | None]:
    names = _fitting(t, night, people, letters)
    return [f"**{heading}**", ", ".join(map(escaped_name, names)), _more(t, len(people) - len(names))]


def _fitting(t: Translator, night: Night, people: Sequence[Entrant], letters: int) -> list[str]:
    """Returns as many of their names as have room, with their commas."""
    known = plain_names(t, night)
    names = [known[one.user_id] for one in people]
    return names[: sum(used <= letters for used in accumulate(len(name) + 2 for name in names))]


def _more(t: Translator, count: int) -> str | None:
    return small(more_players(t, count)) if count > 0 else None


def _play(t: Translator, night: Night) -> list[Component | None]:
    when = relative_time(night.deadline)
    status = {
        Stage.ROUND: t("Round ends: {when}", when=when),
        Stage.OVERTIME: t("The round is ending: the tables finish their deals."),
        Stage.BREAK: t("Next round: {when}", when=when),
    }[night.stage]
    waiting = [] if night.is_last_round else night.waiting
    joining = t("Joining the next round: {count}", count=len(waiting))
    # While the tables play, "My table and place" has the rest.
    rows = _standings(t, night, _LEADERS if night.is_in_play else _ROWS_IN_A_BREAK)
    return [
        text(f"### 🃏 {title(t, night)}", f"**{round_title(t, night)}**", status, *_tables(t, night)),
        text(*_roll(t, night, joining, waiting, _LETTERS_OF_LATECOMERS)) if waiting else None,
        divider(),
        text(
            *rows,
            None if rows and night.is_in_play else small(points_rule(t)),
            # With others waiting, the next free seat is theirs.
            None if waiting else small(t("Late? Tap **I'm here** for the next free seat.")),
        ),
    ]


def _tables(t: Translator, night: Night) -> list[str | None]:
    if not night.is_in_play:
        return []
    if len(night.seatings) > _TABLES_LISTED:
        playing = sum(seating.points is None for seating in night.seatings)
        return [t("Tables still playing: {count} of {tables}", count=playing, tables=len(night.seatings))]
    return [line for seating in night.seatings for line in _table_lines(t, night, seating)]


def _table_lines(t: Translator, night: Night, seating: Seating) -> list[str | None]:
    number, names = t("Table {number}", number=night.table_number(seating.table_id)), plain_names(t, night)
    where = f"<#{seating.thread_id}>" if seating.thread_id else number
    if seating.points is not None:
        return [dotted(where, t("finished") if seating.points else t("no game"))]
    return [where, small(", ".join(escaped_name(names[user_id]) for user_id in seating.people))]


def _standings(t: Translator, night: Night, most: int, with_rounds: int = 0) -> list[str | None]:
    rows = standings(night)
    lines = standing_lines(t, night, rows[:most], with_rounds=with_rounds)
    return [*lines, _more(t, len(rows) - most)] if rows else []


def _end(t: Translator, night: Night, outcome: Outcome, podium: bytes | None) -> Layout:
    day, stop = small(full_time(night.starts_at)), series_end(t, night)
    if outcome is not Outcome.PLAYED:
        return card(text(f"### {title(t, night)}", t(WHY_NO_WINNER[outcome]), stop, day), accent=Accent.QUIET)
    layout = card(
        text(f"### 🏆 {title(t, night)}", None if podium else day),
        picture(_PODIUM, t("The night's podium")) if podium else None,
        text(*_standings(t, night, _ROWS_AT_THE_END, with_rounds=_LEADERS), small(stop)),
        row(standings_button(t, night)),
        accent=Accent.YOUR_TURN,
    )
    return layout._replace(files=((_PODIUM, podium),) if podium else ())
