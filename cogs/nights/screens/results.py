"""What the weekly post and /stats say of card nights."""

from collections.abc import Sequence

from bot.screens.rankings import Winners, half_points, own_standing
from bot.text.language import Translator
from cogs.nights.screens.words import title_of
from cogs.nights.store.results import NightPlacing, NightWin

_LATEST_SHOWN = 3


def week_winners(t: Translator, wins: Sequence[NightWin]) -> list[Winners]:
    """A game has one line, however many nights it had."""
    return [
        Winners(
            title_of(t, game), list({one.player_id: one.name for one in wins if one.game is game}.values())
        )
        for game in dict.fromkeys(win.game for win in wins)
    ]


def week_standing(t: Translator, placings: Sequence[NightPlacing]) -> list[str]:
    return [
        own_standing(t, title_of(t, one.game), one.place, one.players, half_points(t, one.points))
        for one in placings[-_LATEST_SHOWN:]
    ]


def career(t: Translator, placings: Sequence[NightPlacing]) -> list[str]:
    return [
        t("Nights played: {count}", count=len(placings)),
        t("Nights won: {count}", count=sum(one.place == 1 for one in placings)),
        f"\n**{t('Most recent')}**",
        *reversed(week_standing(t, placings)),
    ]
