"""The weekly post."""

from collections.abc import Mapping

from bot.games.registry import GAMES
from bot.preferences import ServerSettings
from bot.standings.boards import GameWeek, Row, WeekReport
from bot.standings.weeks import Week
from bot.text.language import Translator
from bot.ui import league_words as words
from bot.ui.layout import Accent, Component, Layout, button, card, divider, dotted, picture, row, small, text
from bot.ui.pictures.podium import Step
from bot.ui.taps import Tap


def post_mark(week: Week) -> Tap:
    """The post's button, by which the bot also knows the post again."""
    return Tap("weekly_board", decision=week.number)


def schedule(t: Translator, settings: ServerSettings) -> str:
    time = f"{settings.weekly_hour:02}:00"
    return t(
        "The week's standings are posted on Mondays at {time} ({zone}).",
        time=time,
        zone=f"`{settings.time_zone}`",
    )


def first_game_note(t: Translator, settings: ServerSettings) -> str:
    hint = t("See them any time with /leaderboard, or change the post in /setup.")
    return f"{schedule(t, settings)} {hint}"


def podium_words(t: Translator, week: Week, game: GameWeek) -> tuple[str, str, list[Step]]:
    """A week without a ranked game honours those who played the computer."""
    title = GAMES[game.game].title
    if game.ranked.rows:
        captions = [(one, t("Points: {points}", points=words.halves(one.score))) for one in game.ranked.rows]
    else:
        title = t("{game} against the computer", game=title)
        captions = [(one, words.wins(t, one.wins)) for one in game.solo.rows]
    steps = [
        Step(one.place, words.raw_name(t, one.name), caption) for one, caption in captions if one.place <= 3
    ]
    return title, words.dates(t, week), steps


def weekly_post(t: Translator, report: WeekReport, podiums: Mapping[str, bytes]) -> Layout:
    summary = dotted(words.dates(t, report.week), words.games(t, report.games_played))
    is_ranked = any(game.ranked.size for game in report.games)
    layout = card(
        text(
            "## 🏆 " + t("Weekly standings"),
            small(summary),
            None if is_ranked else t("No ranked games."),
        ),
        *(part for game in report.games for part in _game_parts(t, game, game.game in podiums)),
        divider(),
        text(*_highlights(t, report)[:2], small(t("Play this week with /raub or /rikiki."))),
        row(button(t("Leaderboard"), post_mark(report.week))),
        accent=Accent.YOUR_TURN,
    )
    return layout._replace(files=tuple((_filename(game), png) for game, png in podiums.items()))


def _game_parts(t: Translator, game: GameWeek, has_podium: bool) -> list[Component | None]:
    title, unshown = GAMES[game.game].title, game.ranked.size - len(game.ranked.rows)
    lines = words.ranked_lines(t, {one: words.halves(one.score) for one in game.ranked.rows})
    return [
        divider(),
        picture(_filename(game.game), t("The week's podium in {game}", game=title)) if has_podium else None,
        text(
            f"### {title}",
            *(f"{line} {_movement(t, game, one)}".rstrip() for one, line in lines.items()),
            small(t.plural("and {count} more player", "and {count} more players", unshown))
            if unshown
            else None,
            small(t("Against the computer")) if game.solo.rows else None,
            *(words.solo_line(t, one) for one in game.solo.rows),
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
                name=words.shown_name(t, best.name),
                game=GAMES[game.game].title,
            )
            lines.append(f"📈 {climbs}")
        game, best = max(rows, key=lambda pair: pair[1].wins)
        if best.wins:
            record = t.plural(
                "{name} wins {count} game of {game}.",
                "{name} wins {count} games of {game}.",
                best.wins,
                name=words.shown_name(t, best.name),
                game=GAMES[game.game].title,
            )
            lines.append(f"🔥 {record}")
    if keenest := report.keenest:
        name = words.shown_name(t, keenest.name)
        lines.append("🃏 " + t("{name} plays the most games: {count}.", name=name, count=keenest.games))
    return lines
