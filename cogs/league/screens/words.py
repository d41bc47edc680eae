"""Words that the leaderboard, the statistics and the weekly post share."""

from bot.text.language import Translator


def games(t: Translator, count: int) -> str:
    return t.plural("{count} game", "{count} games", count)


def wins(t: Translator, count: int) -> str:
    return t.plural("{count} win", "{count} wins", count)


def being_recalculated(t: Translator) -> str:
    return t("The ratings are being recalculated, and may still change.")


def league_points_key(t: Translator) -> str:
    return t("League points: 1 for each person you finish ahead of, ½ for a tie.")


def rating_key(t: Translator) -> str:
    return t("A rating starts at 1500. It rises when you finish ahead of people, and falls when behind.")
