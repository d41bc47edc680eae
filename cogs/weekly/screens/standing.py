"""Where one reader stands in a week."""

from collections.abc import Sequence

from bot.calendar import Week
from bot.engine.game import Games
from bot.screens.layout import Layout, dotted, small, text, unboxed
from bot.screens.rankings import half_points, own_standing
from bot.text.dates import span_in_words
from bot.text.language import Translator
from bot.text.refusals import any_command
from cogs.league.screens import words
from cogs.weekly.model import GameWeek


def own_week(
    t: Translator, games: Games, week: Week, played: Sequence[GameWeek], more: Sequence[str]
) -> Layout:
    """The reader's rows are the `others` of each ranking. `more` has other features' lines."""
    ranked = [
        own_standing(t, one.game.title, own.place, one.ranked.size, half_points(t, own.score))
        for one in played
        for own in one.ranked.others
    ]
    solo = [own for one in played for own in one.solo.others]
    record = dotted(
        words.games(t, sum(own.games for own in solo)), words.wins(t, sum(own.wins for own in solo))
    )
    return unboxed(
        text("### " + t("Where you stand"), small(span_in_words(t, week))),
        text(*ranked, small(words.league_points_key(t)) if ranked else None),
        text(f"**{t('Against the computer')}:** {record}" if solo else None, *more),
        None
        if ranked or solo or more
        else text(
            t("You are on none of that week's boards."),
            t("Play this week with {commands}.", commands=any_command(t, games)),
        ),
    )
