"""Words that the leaderboard, the statistics and the weekly post share."""

from bot.text.language import Translator


def games(t: Translator, count: int) -> str:
    return t.plural("{count} game", "{count} games", count)


def wins(t: Translator, count: int) -> str:
    return t.plural("{count} win", "{count} wins", count)


def being_recalculated(t: Translator) -> str:
    return t("The ratings are being recalculated, and may still change.")
