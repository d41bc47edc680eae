"""The words, lines and buttons that several of a night's screens share."""

from collections.abc import Sequence
from typing import Any

from bot.engine.game import Game
from bot.screens.layout import Component, Style, button, dotted, small
from bot.screens.rankings import half_points, halves, placed, raw_name
from bot.screens.taps import Tap
from bot.text.language import N_, Translator
from bot.text.names import distinct, escaped_name, plain_name
from cogs.nights.model.night import Night, Outcome, SeriesEnd
from cogs.nights.model.scoring import POINTS_FOR_A_WIN
from cogs.nights.model.standings import NightStanding, by_round

# With its place and its points, such a name still fits one line of a phone.
_LONGEST_NAME = 12

WHY_NO_WINNER = {
    Outcome.CANCELLED: N_("This night was cancelled."),
    Outcome.MISSED: N_("This night was missed, because the bot was not running at the time."),
    Outcome.NOBODY_CAME: N_("Nobody came to this night."),
    Outcome.NO_POINTS: N_("Nobody scored a point, so this night has no winner."),
    Outcome.NO_TABLES: N_(
        "This night ended without a game: its tables were removed or could not be opened. "
        "Someone who manages the server can check my permissions in /setup."
    ),
}
_SERIES_ENDS = {
    SeriesEnd.CANCELLED: N_("It no longer repeats every week."),
    SeriesEnd.FORSAKEN: N_("After three weeks without a game, it no longer repeats. /night plans a new one."),
}


def title_of(t: Translator, game: Game[Any, Any]) -> str:
    return t("{game} night", game=game.title)


def title(t: Translator, night: Night) -> str:
    return title_of(t, night.setup.game)


def round_title(t: Translator, night: Night) -> str:
    rounds = len(night.rounds) if night.is_cut_short else night.rounds_planned
    return t("Round {number} of {rounds}", number=len(night.rounds), rounds=rounds)


def series_end(t: Translator, night: Night) -> str | None:
    return t(_SERIES_ENDS[night.series_end]) if night.series_end else None


def points_rule(t: Translator) -> str:
    return t("At each table, first place scores {points} points and last place 0.", points=POINTS_FOR_A_WIN)


def plain_names(t: Translator, night: Night) -> dict[int, str]:
    """Maps people to their names, and tells apart those that would read alike."""
    cut = (plain_name(one.name, _LONGEST_NAME) if one.name else None for one in night.entrants)
    names = distinct([raw_name(t, name) for name in cut])
    return {one.user_id: name for one, name in zip(night.entrants, names, strict=True)}


def standing_lines(
    t: Translator, night: Night, rows: Sequence[NightStanding], *, with_rounds: int = 0, own_id: int = 0
) -> list[str | None]:
    """The first `with_rounds` rows also show the points of each round."""
    names, lines = plain_names(t, night), list[str | None]()
    for at, (place, entrant, points) in enumerate(rows):
        name, rounds = escaped_name(names[entrant.user_id]), by_round(night, entrant.user_id)
        name = t("{name} (you)", name=f"**{name}**") if entrant.user_id == own_id else name
        lines.append(dotted(placed(place, name), half_points(t, points).replace(" ", "\N{NO-BREAK SPACE}")))
        if at < with_rounds and len(rounds) > 1:
            lines.append(small(t("Night points by round: {points}", points=" + ".join(map(halves, rounds)))))
    return lines


def in_button(t: Translator, night: Night, call: int = 0) -> Component:
    return button(t("I'm in"), Tap("night_in", night.id, call), Style.primary)


def here_button(t: Translator, night: Night, call: int = 0, style: Style = Style.success) -> Component:
    return button(t("I'm here"), Tap("night_here", night.id, call), style)


def standings_button(t: Translator, night: Night, call: int = 0) -> Component:
    label = t("Standings") if night.outcome or call else t("My table and place")
    return button(label, Tap("night_standings", night.id, call))
