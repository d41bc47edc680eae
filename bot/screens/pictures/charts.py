"""Line charts of a game's totals and of a person's ratings."""

from collections.abc import Mapping, Sequence

from bot.text.language import translator


def totals_chart(
    language: str, names: Sequence[str], rows: Sequence[Sequence[int]], lowest_wins: bool
) -> bytes:
    """`rows` are a match's running totals. Whoever leads is on top, whichever way the game counts."""
    from bot.screens.pictures.chart_drawing import Series, chart_figure, png
    from bot.screens.pictures.lettering import seat_names

    t = translator(language)
    series = list(map(Series, seat_names(t, names), zip(*rows, strict=True)))
    finish = t("Finish line") if lowest_wins else None
    return png(chart_figure(t("Totals after each deal"), t("Deals played"), series, first_x=0, finish=finish))


def rating_chart(language: str, ratings: Mapping[str, Sequence[int]]) -> bytes:
    """`ratings` maps a game's title to the rating after each ranked game of it."""
    from bot.screens.pictures.chart_drawing import Series, chart_figure, png

    t = translator(language)
    series = [Series(title, values) for title, values in ratings.items() if values]
    return png(chart_figure(t("Rating after each game"), t("Ranked games played"), series, first_x=1))
