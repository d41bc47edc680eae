"""The end of an attempt at the daily, and the line that shares it."""

from collections.abc import Sequence

from bot.screens.layout import Layout, Style, button, divider, dotted, row, small, text, unboxed
from bot.screens.wording import change_in_words
from bot.text.language import Translator
from bot.text.names import escaped_name
from bot.text.numbers import relative_time, signed
from cogs.daily.screens.boards import day_words, ranking_lines
from cogs.daily.screens.taps import board_tap, play_button, tap_for, title
from cogs.daily.service.playing import DailyResult

_ABOVE, _LEVEL, _BELOW = "🟩", "🟨", "🟥"


def result_screen(t: Translator, result: DailyResult, last_deal: Sequence[str | None] = ()) -> Layout:
    """`last_deal` is that deal's result, which only the tap that ended the attempt shows."""
    daily, field, total = result.attempt.daily, result.field, sum(result.attempt.scores)
    return unboxed(
        text(*last_deal),
        divider() if last_deal else None,
        text(
            small(dotted(title(t, daily.game), day_words(t, daily.day), _next(t, result))),
            "### " + dotted(change_in_words(t, total), _verdict(t, result)),
            _sheet(t, result),
            small(" ".join(_key(t, result))),
        ),
        text(
            *_standing(t, result),
            "🔥 " + t.plural("Streak: {count} day", "Streak: {count} days", result.streak),
        ),
        row(
            button(t("Share"), tap_for(daily, "daily_share"), Style.success) if field else None,
            button(t("Review"), tap_for(daily, "daily_review")),
            button(t.within("of the daily", "Board"), board_tap(daily.game.name)) if field else None,
            button(t("Refresh"), tap_for(daily, "daily_refresh")),
        ),
        row(*(play_button(t, game) for game in result.still_to_play)),
    )


def share_line(t: Translator, name: str, result: DailyResult) -> Layout:
    """The line leaves out each deal's own points, which would tell a reader what to bid."""
    daily = result.attempt.daily
    line = dotted(
        f"**{escaped_name(name)}**",
        f"{title(t, daily.game)}, {day_words(t, daily.day)}",
        f"{''.join(_squares(result))} **{signed(sum(result.attempt.scores))}**".lstrip(),
        _verdict(t, result),
        f"🔥 {result.streak}" if result.streak > 1 else None,
    )
    play = play_button(t, daily.game, t.within("a daily", "Play"))
    return Layout([play, button(t.within("of the daily", "Board"), board_tap(daily.game.name))], content=line)


def _gains(result: DailyResult) -> list[int]:
    """Returns by how much each deal beat par."""
    sign = -1 if result.attempt.daily.game.lowest_wins else 1
    return [sign * (own - par) for own, par in zip(result.attempt.scores, result.par or (), strict=False)]


def _squares(result: DailyResult) -> list[str]:
    return [_ABOVE if gain > 0 else _BELOW if gain else _LEVEL for gain in _gains(result)]


def _verdict(t: Translator, result: DailyResult) -> str | None:
    if result.par is None:
        return None
    gain = sum(_gains(result))
    if gain > 0:
        return t("{number} better than par", number=gain)
    return t("{number} worse than par", number=-gain) if gain else t("level with par")


def _sheet(t: Translator, result: DailyResult) -> str:
    scores, averages = result.attempt.scores, result.field.averages if result.field else []
    columns = [
        [t.within("a column", "Deal"), *map(str, range(1, len(scores) + 1)), "="],
        [t.within("a column", "You"), *map(signed, (*scores, sum(scores)))],
    ]
    if averages:
        means = (f"{mean:+z.1f}".replace("-", "−") for mean in (*averages, sum(averages)))
        columns.append([t.within("a column", "Others"), *means])
    if result.par:
        columns.append([t.within("a column", "Par"), *map(signed, (*result.par, sum(result.par)))])
    padded = [[cell.rjust(max(map(len, column))) for cell in column] for column in columns]
    lines = ["  ".join(cells) for cells in zip(*padded, strict=True)]
    for at, square in enumerate(_squares(result), 1):
        lines[at] += f" {square}"
    return "\n".join(["```", *lines, "```"])


def _key(t: Translator, result: DailyResult) -> list[str]:
    key = [
        t("Par: the strong computer in your seat.")
        if result.par
        else t("Par could not be worked out yet. Tap Refresh to try again.")
    ]
    if result.field and result.field.averages:
        key.append(t("Others: their average."))
    return [*key, t("Lower is better.")] if result.attempt.daily.game.lowest_wins else key


def _standing(t: Translator, result: DailyResult) -> list[str | None]:
    if result.field is None:
        return [small(t("Use /daily in a server to put this on its board."))]
    ranking = result.field.ranking
    if not ranking.others:
        return [*ranking_lines(t, ranking)]
    if ranking.size == 1:
        return [t("You are the first in this server to finish.")]
    place = t(
        "Place {place} of {players} in this server", place=ranking.others[0].place, players=ranking.size
    )
    own = [one for one in ranking.others if one in ranking.rows]
    return [f"**{place}**", *ranking_lines(t, ranking._replace(others=own))]


def _next(t: Translator, result: DailyResult) -> str | None:
    is_todays = result.today.number == result.attempt.daily.day
    return t("next {when}", when=relative_time(result.today.end)) if is_todays else None
