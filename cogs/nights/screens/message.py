"""A card night's own message: its sign-up, its tables and standings, and its podium."""

from collections.abc import Mapping, Sequence
from datetime import datetime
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
from bot.screens.rankings import MEDALS, halves, more_players, raw_name
from bot.screens.taps import Tap
from bot.text.language import N_, Translator
from bot.text.names import distinct, escaped_name
from bot.text.numbers import relative_time
from cogs.nights.model.night import Entrant, Night, Outcome, Seating, Stage
from cogs.nights.model.standings import POINTS_FOR_A_WIN, NightStanding, standings
from cogs.nights.model.terms import round_seconds
from cogs.nights.model.when import full_time

# With the longest names, escaped, these keep a message within Discord's 4,000 characters.
NAMES_SHOWN = 40
_ROWS_SHOWN = 12
_TABLES_WITH_NAMES = 5
_LONGEST_NAME = 16
_ON_THE_PODIUM = 9
_PODIUM = "podium.png"

WHY_UNPLAYED = {
    Outcome.CANCELLED: N_("This night was cancelled."),
    Outcome.MISSED: N_("This night was missed, because the bot was not running at the time."),
    Outcome.NOBODY_CAME: N_("Nobody came to this night."),
    Outcome.NO_TABLES: N_(
        "This night ended without a game: its tables were removed or could not be opened. "
        "Someone who manages the server can check my permissions in /setup."
    ),
}


def title(t: Translator, night: Night) -> str:
    return t("{game} night", game=night.setup.game.title)


def is_on_night_message(tap: Tap, night: Night) -> bool:
    """The buttons of a call carry its number."""
    return tap.target == night.id and not tap.number


def night_message(t: Translator, night: Night, podium: bytes | None) -> Layout:
    if night.outcome:
        return _end(t, night, night.outcome, podium)
    parts = _play(t, night) if night.rounds else _gathering(t, night)
    is_here_open = night.stage is not Stage.SIGN_UP
    return card(
        *parts,
        row(
            here_button(t, night) if is_here_open else in_button(t, night),
            button(t("I'm out"), Tap("night_out", night.id)),
            None if night.rounds else _manage_button(t, night),
        ),
        row(standings_button(t, night), _manage_button(t, night)) if night.rounds else None,
        accent=Accent.YOUR_TURN if night.stage is Stage.CHECK_IN else Accent.FELT,
    )


def in_button(t: Translator, night: Night, call: int = 0) -> Component:
    return button(t("I'm in"), Tap("night_in", night.id, call), Style.primary)


def here_button(t: Translator, night: Night, call: int = 0) -> Component:
    return button(t("I'm here"), Tap("night_here", night.id, call), Style.success)


def standings_button(t: Translator, night: Night, call: int = 0) -> Component:
    label = t("Standings") if night.outcome or call else t("My table and place")
    return button(label, Tap("night_standings", night.id, call))


def round_title(t: Translator, night: Night) -> str:
    rounds = len(night.rounds) if night.is_cut_short else night.rounds_planned
    return t("Round {number} of {rounds}", number=len(night.rounds), rounds=rounds)


def standing_lines(t: Translator, night: Night, rows: Sequence[NightStanding], own_id: int = 0) -> list[str]:
    """The points come first and equally wide, so that they form a column."""
    names = plain_names(t, night)
    width = max((len(halves(one.points)) for one in rows), default=0)
    return [
        f"{'👉' if one.entrant.user_id == own_id else MEDALS.get(one.place, '▫️')} "
        f"`{halves(one.points):>{width}}` **{one.place}. {escaped_name(names[one.entrant.user_id])}**"
        for one in rows
    ]


def points_rule(t: Translator) -> str:
    return t("At every table, first place scores {points} and last place 0.", points=POINTS_FOR_A_WIN)


def plain_names(t: Translator, night: Night) -> dict[int, str]:
    """Maps people to their names, and tells apart those that would read alike."""
    names = distinct([raw_name(t, one.name or None) for one in night.entrants], _LONGEST_NAME)
    return {one.user_id: name for one, name in zip(night.entrants, names, strict=True)}


def podium_words(t: Translator, night: Night) -> tuple[str, str, list[PodiumPlace]]:
    names = plain_names(t, night)
    steps = [
        PodiumPlace(place, names[entrant.user_id], t("Points: {points}", points=halves(points)))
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
        weekly = t("Every week") if night.weekly else None
        when = [f"**{full_time(night.starts_at)}**", dotted(relative_time(night.starts_at), weekly)]
        people = _roll(
            t, night, t("Signed up: {count}", count=len(night.entrants)), night.entrants, NAMES_SHOWN
        )
    else:
        when = [check_in_line(t, night)]
        awaited = [one for one in night.entrants if not one.is_here]
        people = _roll(t, night, t("Here: {count}", count=len(night.here)), night.here, NAMES_SHOWN // 2)
        if awaited:
            people += _roll(
                t, night, t("Not here yet: {count}", count=len(awaited)), awaited, NAMES_SHOWN // 2
            )
    return [
        text(
            f"## 🃏 {title(t, night)}",
            *when,
            small(length),
            small(dotted(rules, organiser or None)),
        ),
        divider(),
        text(*people),
    ]


def check_in_line(t: Translator, night: Night) -> str:
    return t("Tap **I'm here** to play. The first round starts {when}.", when=relative_time(night.deadline))


def _roll(
    t: Translator, night: Night, heading: str, people: Sequence[Entrant], most: int
) -> list[str | None]:
    listed = _listed(plain_names(t, night), [one.user_id for one in people[:most]])
    return [f"**{heading}**", listed, _more(t, len(people) - most)]


def _listed(names: Mapping[int, str], people: Sequence[int]) -> str:
    return ", ".join(escaped_name(names[user_id]) for user_id in people)


def _more(t: Translator, count: int) -> str | None:
    return small(more_players(t, count)) if count > 0 else None


def _play(t: Translator, night: Night) -> list[Component | None]:
    ends = relative_time(night.deadline)
    status = {
        Stage.ROUND: t("Time for this round runs out {when}.", when=ends),
        Stage.OVERTIME: t("Time is up: the tables finish their deals."),
        Stage.BREAK: t("The next round starts {when}.", when=ends),
    }[night.stage]
    tables = [_table_line(t, night, seating) for seating in night.seatings] if night.is_in_play else []
    waiting = [] if night.is_last_round else night.waiting
    return [
        text(f"## 🃏 {title(t, night)}", f"**{round_title(t, night)}**", status, *tables),
        text(*_roll(t, night, t("Joining the next round: {count}", count=len(waiting)), waiting, _ROWS_SHOWN))
        if waiting
        else None,
        divider(),
        _standings(t, night),
    ]


def _table_line(t: Translator, night: Night, seating: Seating) -> str:
    number = t("Table {number}", number=night.seatings.index(seating) + 1)
    mark = "🃏" if seating.points is None else "✅" if seating.points else "🚫"
    line = f"{mark} <#{seating.thread_id}>" if seating.thread_id else f"{mark} {number}"
    if len(night.seatings) > _TABLES_WITH_NAMES:
        return line
    return f"{line}\n{small(_listed(plain_names(t, night), seating.people))}"


def _standings(t: Translator, night: Night) -> Component | None:
    rows = standings(night)
    return text(
        *standing_lines(t, night, rows[:_ROWS_SHOWN]),
        _more(t, len(rows) - _ROWS_SHOWN),
        small(points_rule(t)),
    )


def _end(t: Translator, night: Night, outcome: Outcome, podium: bytes | None) -> Layout:
    day = small(full_time(night.starts_at))
    if outcome is not Outcome.PLAYED:
        return card(text(f"### {title(t, night)}", t(WHY_UNPLAYED[outcome]), day), accent=Accent.QUIET)
    layout = card(
        text(f"## 🏆 {title(t, night)}", day),
        picture(_PODIUM, t("The night's podium")) if podium else None,
        _standings(t, night),
        row(standings_button(t, night)) if len(standings(night)) > _ROWS_SHOWN else None,
        accent=Accent.YOUR_TURN,
    )
    return layout._replace(files=((_PODIUM, podium),) if podium else ())
