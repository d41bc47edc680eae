"""How a game that was played with real cards came out."""

from bot.screens.layout import dotted, small
from bot.screens.standings import standing_line, who_wins, winners_headline
from bot.screens.wording import Wording
from bot.tables.table import Table


def real_game_standings(words: Wording, table: Table) -> list[str | None]:
    t, match, result = words.t, table.running_match(), table.result
    assert result is not None
    deals = t.plural("{count} deal", "{count} deals", len(match.results))
    return [
        "### " + ("🚫 " + t("Game voided") if result.is_void else winners_headline(words, match.winners)),
        small(dotted(match.game.title, deals, t("played with real cards"))),
        small(who_wins(t, match.game)) if match.game.lowest_wins else None,
        t("It counts for nobody.") if result.is_void else None,
        *(
            standing_line(t, placing.place, name, placing.total)
            for placing, name in sorted(
                zip(result.placings, words.names, strict=True), key=lambda seat: seat[0].place
            )
        ),
    ]
