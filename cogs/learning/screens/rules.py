"""The pages of /rules."""

from typing import Any

from bot.engine.game import Game, Games
from bot.engine.house_rules import HouseRules
from bot.screens.house_rules import differences
from bot.screens.layout import (
    Layout,
    Style,
    button,
    dotted,
    option,
    row,
    select,
    text,
    unboxed,
)
from bot.screens.taps import Tap
from bot.screens.teaching import RulesPage, lesson_of
from bot.screens.wording import Wording


def rules_page(
    words: Wording, games: Games, game: Game[Any, Any], rules: HouseRules, number: int = 0, table_id: int = 0
) -> Layout:
    """Pages count from 0. Past the last, which house rules can take away, it shows the first."""
    t, pages = words.t, rules_pages(words, game, rules)
    number = number if number < len(pages) else 0

    def turn_to(page: int, of: Game[Any, Any] = game) -> Tap:
        return Tap("rules_page", table_id, page, of.name)

    contents = [option(str(at), f"{at + 1}. {page.title}", at == number) for at, page in enumerate(pages)]
    is_last = number == len(pages) - 1
    others = [button(other.title, turn_to(0, other)) for other in games.values() if other is not game]
    title, paragraphs = pages[number]
    return unboxed(
        text(f"## {dotted(game.title, title)}", "\n\n".join(filter(None, paragraphs))),
        select(turn_to(0), contents),
        row(
            None if is_last else button(t("Read on"), turn_to(number + 1), Style.primary),
            button(t("Take the lesson"), Tap("learn", table_id, choice=game.name), Style.success),
        ),
        row(*others) if number == 0 else None,
    )


def rules_pages(words: Wording, game: Game[Any, Any], rules: HouseRules) -> list[RulesPage]:
    pages = lesson_of(game).pages(words, rules)
    if house := differences(words.t, rules):
        pages.append(RulesPage(words.t("House rules"), ["\n".join(f"- {rule}" for rule in house)]))
    return pages
