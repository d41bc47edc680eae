"""The weekly post."""

from collections.abc import Iterator, Sequence
from datetime import time
from itertools import groupby
from textwrap import wrap
from typing import NamedTuple

from bot.calendar import Week
from bot.preferences import ServerSettings
from bot.screens.layout import (
    Accent,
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
from bot.screens.rankings import (
    Winners,
    half_points,
    placed,
    raw_name,
    short_names,
    shown_name,
)
from bot.screens.taps import Tap
from bot.store.rankings import Row
from bot.text.dates import span_in_words, time_of_day
from bot.text.language import Translator
from bot.text.zones import zone_label
from cogs.league.model.boards import Crown
from cogs.league.screens import words
from cogs.weekly.model import GameWeek, WeekReport

_PODIUM = "podium.png"
_MOST_NAMED = 3
# On a phone that is 360 wide, this many lines fit between the heading and the buttons.
_LINES_A_SCREEN, _LETTERS_A_LINE = 22, 28
_LINES_A_PICTURE = 9
# Champions bring a divider and their month's button.
_LINES_AROUND_CROWNS = 3


def post_mark(week: Week) -> Tap:
    """Returns the tap of the post's button, by which the bot also knows the post again."""
    return Tap("weekly_board", number=week.number)


def schedule(t: Translator, settings: ServerSettings) -> str:
    return t(
        "The week's standings are posted on Mondays at {time} ({zone}).",
        time=time_of_day(t, time(settings.weekly_hour)),
        zone=f"`{zone_label(settings.time_zone)}`",
    )


def first_game_note(t: Translator, settings: ServerSettings) -> str:
    hint = t("See them any time with /leaderboard, or change the post in /setup.")
    return f"{schedule(t, settings)} {hint}"


def podium_words(t: Translator, week: Week, game: GameWeek) -> tuple[str, str, list[PodiumPlace]]:
    steps = [
        PodiumPlace(
            one.place,
            raw_name(t, one.name),
            half_points(t, one.score) if game.has_points else words.wins(t, one.wins),
        )
        for one in game.honoured
    ]
    return _title(t, game), span_in_words(t, week), steps


def weekly_post(
    t: Translator, report: WeekReport, podium: bytes | None, others: Sequence[Winners] = ()
) -> Layout:
    """`podium` is the picture of the report's `pictured` game, and `others` come from other features."""
    played = words.games(t, report.games_played) if report.games_played else None
    crowned = report.crowns[-1].month if report.crowns else None
    room = _LINES_A_SCREEN - _LINES_AROUND_CROWNS * bool(crowned)
    *fuller, shortest = _drafts(t, report, others, has_picture=bool(podium))
    draft = next((one for one in fuller if one.height <= room), shortest)
    pictured = report.pictured if draft.has_picture else None
    layout = card(
        text(
            "### 🏆 " + t("The week's winners"),
            small(dotted(span_in_words(t, report.week), played)),
            *(draft.winners or [t("Nobody won a ranked game, or beat the computer.")]),
        ),
        picture(_PODIUM, t("The week's podium in {game}", game=pictured.game.title)) if pictured else None,
        text(draft.highlight),
        divider() if draft.crowns else None,
        text(*draft.crowns),
        row(
            button(t("Where I stand"), Tap("weekly_own", number=report.week.number), Style.primary),
            button(t("Leaderboard"), post_mark(report.week)),
            button(span_in_words(t, crowned), Tap("monthly_board", number=crowned.number))
            if crowned
            else None,
        ),
        accent=Accent.YOUR_TURN,
    )
    return layout._replace(files=((_PODIUM, podium),)) if podium and pictured else layout


class _Draft(NamedTuple):
    winners: list[str]
    crowns: list[str]
    highlight: str | None
    has_picture: bool

    @property
    def height(self) -> int:
        """Estimates it in lines of a phone."""
        lines = filter(None, [*self.winners, *self.crowns, self.highlight])
        wrapped = sum(
            len(wrap(line.replace("**", "").removeprefix("-# "), _LETTERS_A_LINE)) for line in lines
        )
        return wrapped + _LINES_A_PICTURE * self.has_picture


def _drafts(
    t: Translator, report: WeekReport, others: Sequence[Winners], has_picture: bool
) -> Iterator[_Draft]:
    """Yields ever shorter posts. Each game's winner and the latest champions always stay."""
    games = [game for game in report.games if game.honoured]
    podiums = [line for game in games for line in _game_lines(t, game)]
    firsts = [_game_lines(t, game)[0] for game in games]
    rest = [
        f"**{title}:** {placed(1, _together(t, short_names(t, names)))}" for title, names in others if names
    ]
    months = [_crown_lines(t, list(alike)) for _, alike in groupby(report.crowns, lambda crown: crown.month)]
    crowns, highlight = [line for month in months for line in month], _highlight(t, report)
    for with_picture in (has_picture, False):
        for lines in (podiums, firsts):
            yield _Draft([*lines, *rest], crowns, highlight, with_picture)
    yield _Draft([*firsts, *rest], crowns, None, False)
    latest = [f"-# {line}" for month in months[-1:] for line in month]
    for kept in range(len(rest), -1, -1):
        left_out = len(rest) - kept
        note = t.plural("and {count} more result", "and {count} more results", left_out)
        yield _Draft(
            [*firsts, *rest[:kept], *[f"-# {note}"] * bool(left_out)],
            latest,
            None,
            False,
        )


def _title(t: Translator, game: GameWeek) -> str:
    return game.game.title if game.has_points else t("{game} against the computer", game=game.game.title)


def _game_lines(t: Translator, game: GameWeek) -> list[str]:
    """Returns a line for the winners, and a small one for the runners-up if there are any."""
    first, *behind = (
        placed(place, _together(t, [_name_in(t, game, one) for one in tied]))
        for place, tied in groupby(game.honoured, lambda one: one.place)
    )
    return [f"**{_title(t, game)}:** {first}", *filter(None, [small(dotted(*behind))])]


def _together(t: Translator, names: Sequence[str]) -> str:
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 1], t.within("after a list of names", "others")]
    return t.listing(names)


def _crown_lines(t: Translator, crowns: Sequence[Crown]) -> list[str]:
    month, is_one = span_in_words(t, crowns[0].month), len(crowns) == len(crowns[0].names) == 1
    heading = t("Champion of {month}", month=month) if is_one else t("Champions of {month}", month=month)
    lines = (f"{crown.game.title}: {_together(t, short_names(t, crown.names))}" for crown in crowns)
    return [f"👑 **{heading}**", *lines]


def _climb(game: GameWeek, one: Row) -> int:
    return game.places_before.get(one.player_id, one.place) - one.place


def _highlight(t: Translator, report: WeekReport) -> str | None:
    """Returns the greatest climb, or else the most wins, or else the most games."""
    if rows := [(game, one) for game in report.games if game.has_points for one in game.ranked.rows]:
        game, best = max(rows, key=lambda pair: _climb(*pair))
        if (climb := _climb(game, best)) > 0:
            return "📈 " + t.plural(
                "{name} climbs {count} place in {game}.",
                "{name} climbs {count} places in {game}.",
                climb,
                name=_name_in(t, game, best),
                game=game.game.title,
            )
        game, best = max(rows, key=lambda pair: pair[1].wins)
        if best.wins > 1:
            return "🔥 " + t.plural(
                "{name} wins {count} game of {game}.",
                "{name} wins {count} games of {game}.",
                best.wins,
                name=_name_in(t, game, best),
                game=game.game.title,
            )
    if keenest := report.keenest:
        name = shown_name(t, keenest.name)
        return "🃏 " + t("{name} plays the most games: {count}.", name=name, count=keenest.games)
    return None


def _name_in(t: Translator, game: GameWeek, one: Row) -> str:
    """The name is told apart from all on the board, also from those whom the post does not name."""
    rows = game.ranked.rows if game.has_points else game.solo.rows
    return short_names(t, [other.name for other in rows])[rows.index(one)]
