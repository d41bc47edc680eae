"""The end of an attempt at the daily, and the line that shares it."""

from collections.abc import Sequence

from bot.screens.layout import Layout, Style, button, divider, dotted, row, small, text, unboxed
from bot.screens.rankings import MEDALS
from bot.screens.wording import change_in_words, points_in_words
from bot.text.language import N_, Translator
from bot.text.names import escaped_name
from bot.text.numbers import relative_time, signed
from cogs.daily.screens.boards import PAR_IS, day_words
from cogs.daily.screens.taps import board_tap, play_button, tap_for, title
from cogs.daily.service.playing import DailyResult

_ABOVE, _LEVEL, _BELOW = "🟩", "🟨", "🟥"


def result_screen(t: Translator, result: DailyResult, last_deal: Sequence[str | None] = ()) -> Layout:
    """The tap that ended the attempt shows that `last_deal`, which leaves no room for the sheet."""
    daily, field = result.attempt.daily, result.field
    refresh = t("Points by deal") if last_deal and result.par else t("Refresh")
    return unboxed(
        text(
            small(dotted(title(t, daily.game), day_words(t, daily.day))),
            "### " + _verdict(t, result),
            t("Your total: {points}", points=_total(t, result)),
            *(_par(t, result) if last_deal else ()),
            _standing(t, result),
            "🔥 " + _streak(t, result),
        ),
        text(
            "".join(_squares(result)) if last_deal else _sheet(t, result),
            *map(small, _key(t, result, has_sheet=not last_deal)),
        ),
        divider() if last_deal else None,
        text(*last_deal),
        row(
            button(t("Share"), tap_for(daily, "daily_share"), Style.success) if field else None,
            button(t("Leaderboard"), board_tap(daily.game.name)) if field else None,
        ),
        row(
            button(t("My mistakes"), tap_for(daily, "daily_review")),
            button(refresh, tap_for(daily, "daily_refresh")),
        ),
        text(small(t("Still to play today:") if result.still_to_play else _next(t, result))),
        row(*(play_button(t, game, game.title) for game in result.still_to_play)),
    )


def share_line(t: Translator, name: str, result: DailyResult) -> Layout:
    """The line leaves out each deal's own points, which would tell a reader what to bid."""
    daily = result.attempt.daily
    scored = t(
        "**{name}** played the daily {game} deals of {day}: {points}",
        name=escaped_name(name),
        game=daily.game.title,
        day=day_words(t, daily.day),
        points=_total(t, result),
    )
    # The squares have a line to themselves, so that it never breaks among them.
    against_par = [_against_the_computer(t, result), "".join(_squares(result)), small(_squares_key(t))]
    streak = "🔥 " + _streak(t, result) if result.streak > 1 else None
    invitation = t("Play on the same day, and you get the same cards.")
    line = "\n".join(filter(None, [scored, *(against_par if result.par else ()), streak, invitation]))
    play = play_button(t, daily.game, t.within("a daily", "Play"))
    return Layout([play, button(t("Leaderboard"), board_tap(daily.game.name))], content=line)


def _gains(result: DailyResult) -> list[int]:
    """Returns by how much each deal beat par."""
    sign = -1 if result.attempt.daily.game.lowest_wins else 1
    return [sign * (own - par) for own, par in zip(result.attempt.scores, result.par or (), strict=False)]


def _squares(result: DailyResult) -> list[str]:
    return [_ABOVE if gain > 0 else _BELOW if gain else _LEVEL for gain in _gains(result)]


def _total(t: Translator, result: DailyResult) -> str:
    total = f"**{change_in_words(t, sum(result.attempt.scores))}**"
    return t("{points} (lower is better)", points=total) if result.attempt.daily.game.lowest_wins else total


def _par(t: Translator, result: DailyResult) -> list[str | None]:
    if result.par is None:
        return []
    return [t("Par: {points}", points=f"**{change_in_words(t, sum(result.par))}**"), small(t(PAR_IS))]


def _verdict(t: Translator, result: DailyResult) -> str:
    if result.par is None:
        return t("You have finished")
    gain = sum(_gains(result))
    if gain > 0:
        return t.plural("You beat par by {count} point", "You beat par by {count} points", gain)
    if gain < 0:
        return t.plural("You missed par by {count} point", "You missed par by {count} points", -gain)
    return t("You matched par")


def _against_the_computer(t: Translator, result: DailyResult) -> str:
    """Those who have not played do not know what par is."""
    gain = sum(_gains(result))
    if gain > 0:
        said = N_("That is {points} better than the strong computer with the same cards.")
    elif gain < 0:
        said = N_("That is {points} worse than the strong computer with the same cards.")
    else:
        said = N_("That is as good as the strong computer with the same cards.")
    return t(said, points=points_in_words(t, abs(gain)))


def _squares_key(t: Translator) -> str:
    """The key has no squares of its own, which would look like more deals."""
    return t("A square for each deal: green is better, yellow the same, red worse.")


def _streak(t: Translator, result: DailyResult) -> str:
    return t.plural("Streak: {count} day", "Streak: {count} days", result.streak)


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


def _key(t: Translator, result: DailyResult, has_sheet: bool) -> list[str | None]:
    others = t("Others: their average.") if has_sheet and result.field and result.field.averages else None
    if result.par is None:
        return [t("Par could not be worked out yet. Tap Refresh to try again."), others]
    return [" ".join(filter(None, [_squares_key(t), t(PAR_IS) if has_sheet else None, others]))]


def _standing(t: Translator, result: DailyResult) -> str | None:
    if result.field is None:
        return small(t("Use /daily in a server to put this on its board."))
    ranking = result.field.ranking
    if not ranking.others:
        return None
    if ranking.size == 1:
        return t("You are the first in this server to finish.")
    place = ranking.others[0].place
    said = t("Place {place} of {players} in this server", place=place, players=ranking.size)
    return f"{MEDALS.get(place, '')} {said}".lstrip()


def _next(t: Translator, result: DailyResult) -> str | None:
    is_todays = result.today.number == result.attempt.daily.day
    return t("New deals: {when}", when=relative_time(result.today.end)) if is_todays else None
