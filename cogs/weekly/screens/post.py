"""The weekly post."""

from collections.abc import Mapping, Sequence
from datetime import time
from itertools import groupby

from bot.calendar import Week
from bot.engine.game import Games
from bot.preferences import ServerSettings
from bot.screens.layout import (
    Accent,
    Layout,
    Part,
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
    board_lines,
    half_points,
    halves,
    more_players,
    raw_name,
    short_names,
    shown_name,
)
from bot.screens.taps import Tap
from bot.store.rankings import Row
from bot.text.dates import span_in_words, time_of_day
from bot.text.language import Translator
from bot.text.refusals import any_command
from bot.text.zones import zone_label
from cogs.league.model.boards import Crown
from cogs.league.screens import words
from cogs.weekly.model import GameWeek, WeekReport

_CHAMPIONS_NAMED = 3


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
    """A week without a ranked game honours those who played the computer."""
    title = game.game.title
    if game.ranked.rows:
        captions = [(one, t("Points: {points}", points=halves(one.score))) for one in game.ranked.rows]
    else:
        title = t("{game} against the computer", game=title)
        captions = [(one, words.wins(t, one.wins)) for one in game.solo.rows]
    steps = [
        PodiumPlace(one.place, raw_name(t, one.name), caption) for one, caption in captions if one.place <= 3
    ]
    return title, span_in_words(t, week), steps


def weekly_post(
    t: Translator,
    games: Games,
    report: WeekReport,
    podiums: Mapping[str, bytes],
    others: Sequence[Winners] = (),
) -> Layout:
    played = words.games(t, report.games_played) if report.games_played else None
    summary = dotted(span_in_words(t, report.week), played)
    is_ranked = any(game.ranked.size for game in report.games)
    crowned = report.crowns[-1].month if report.crowns else None
    layout = card(
        *_crown_parts(t, report.crowns),
        text(
            "## 🏆 " + t("Weekly standings"),
            small(summary),
            None if is_ranked else t("No ranked games."),
        ),
        *(part for game in report.games for part in _game_parts(t, game, game.game.name in podiums)),
        text(*(f"**{title}:** 🥇 {t.listing(short_names(t, names))}" for title, names in others)),
        divider(),
        text(
            *_highlights(t, report)[:2],
            small(t("Play this week with {commands}.", commands=any_command(t, games))),
        ),
        row(
            button(t("Leaderboard"), post_mark(report.week)),
            button(span_in_words(t, crowned), Tap("monthly_board", number=crowned.number))
            if crowned
            else None,
        ),
        accent=Accent.YOUR_TURN,
    )
    return layout._replace(files=tuple((_filename(game), png) for game, png in podiums.items()))


def _crown_parts(t: Translator, crowns: Sequence[Crown]) -> list[Part]:
    parts: list[Part] = []
    for month, alike in groupby(crowns, lambda crown: crown.month):
        won = list(alike)
        is_one = len(won) == len(won[0].names) == 1
        heading = t("Champion of the month") if is_one else t("Champions of the month")
        basis = t("{month}, by league points", month=span_in_words(t, month))
        lines = (_crown_line(t, crown) for crown in won)
        parts += [text(f"### 👑 {heading}", small(basis), *lines), divider()]
    return parts


def _crown_line(t: Translator, crown: Crown) -> str:
    names = [f"**{shown_name(t, name)}**" for name in crown.names[:_CHAMPIONS_NAMED]]
    unnamed = len(crown.names) - len(names)
    holders = f"{', '.join(names)} {more_players(t, unnamed)}" if unnamed else t.listing(names)
    return f"{crown.game.title}: {holders} ({halves(crown.points)})"


def _game_parts(t: Translator, game: GameWeek, has_podium: bool) -> list[Part]:
    title, unshown = game.game.title, game.ranked.size - len(game.ranked.rows)
    lines = dict(
        zip(game.ranked.rows, board_lines(t, game.ranked, lambda one: half_points(t, one.score)), strict=True)
    )
    return [
        divider(),
        picture(_filename(game.game.name), t("The week's podium in {game}", game=title))
        if has_podium
        else None,
        text(
            f"### {title}",
            *(f"{line} {_movement(t, game, one)}".rstrip() for one, line in lines.items()),
            small(more_players(t, unshown)) if unshown else None,
            small(t("Against the computer")) if game.solo.rows else None,
            *board_lines(t, game.solo, lambda one: words.wins(t, one.wins)),
        ),
    ]


def _filename(game: str) -> str:
    return f"podium-{game}.png"


def _climb(game: GameWeek, one: Row) -> int:
    return (game.places_before or {}).get(one.player_id, one.place) - one.place


def _movement(t: Translator, game: GameWeek, one: Row) -> str:
    if game.places_before is None:
        return ""
    if one.player_id not in game.places_before:
        return t.within("on this week's board, but not on last week's", "new")
    climb = _climb(game, one)
    return f"▲{climb}" if climb > 0 else f"▼{-climb}" if climb else "="


def _highlights(t: Translator, report: WeekReport) -> list[str]:
    rows = [(game, one) for game in report.games for one in game.ranked.rows]
    lines = []
    if rows:
        game, best = max(rows, key=lambda pair: _climb(*pair))
        if (climb := _climb(game, best)) > 0:
            climbs = t.plural(
                "{name} climbs {count} place in {game}.",
                "{name} climbs {count} places in {game}.",
                climb,
                name=shown_name(t, best.name),
                game=game.game.title,
            )
            lines.append(f"📈 {climbs}")
        game, best = max(rows, key=lambda pair: pair[1].wins)
        if best.wins:
            record = t.plural(
                "{name} wins {count} game of {game}.",
                "{name} wins {count} games of {game}.",
                best.wins,
                name=shown_name(t, best.name),
                game=game.game.title,
            )
            lines.append(f"🔥 {record}")
    if keenest := report.keenest:
        name = shown_name(t, keenest.name)
        lines.append("🃏 " + t("{name} plays the most games: {count}.", name=name, count=keenest.games))
    return lines
