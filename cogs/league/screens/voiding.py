"""The pages of /setup that void a game, and the message that tells its channel."""

from collections.abc import Sequence
from datetime import datetime, tzinfo
from typing import Any

import discord

from bot.engine.game import Game
from bot.screens.layout import (
    Layout,
    Style,
    button,
    card,
    dotted,
    link,
    message_url,
    notice,
    option,
    row,
    select,
    small,
    text,
)
from bot.screens.pager import pager
from bot.screens.rankings import raw_name
from bot.screens.setup_pages import back_to_setup
from bot.screens.standings import standing_line
from bot.screens.taps import Tap
from bot.screens.wording import name_of, seat_names
from bot.tables.table import Table
from bot.text.dates import day_and_month, time_of_day
from bot.text.language import Translator
from bot.text.names import escaped_name, shortened
from bot.text.numbers import number
from cogs.league.model.boards import Voidable

_VOID_MARK = "🚫 "
_LONGEST_NAME = 14
# Discord allows no more under an option of a menu.
_LONGEST_DESCRIPTION = 100


def game_list(
    t: Translator,
    games: Sequence[Voidable],
    zone: tzinfo,
    page: int,
    has_older: bool,
    note: str | None,
    is_partial: bool = False,
) -> Layout:
    options = [
        option(
            str(Tap("setup_void", game.table_id)),
            _title(t, game.game, game.ended_at, zone),
            about=_scores(t, game),
        )
        for game in games
    ]
    return card(
        text(
            "### " + t("Void a game"),
            note and f"✅ {note}",
            t("A voided game leaves the boards, ratings and statistics.")
            if games
            else t("There is no game to void."),
            small(t("Games in channels that you cannot see are left out.")) if is_partial else None,
        ),
        select(Tap("setup_void_pick"), options, t("Pick a game")) if games else None,
        pager(
            (t("Newer"), Tap("setup_games", number=page - 1) if page else None),
            (t("Older"), Tap("setup_games", number=page + 1) if has_older else None),
        ),
        row(back_to_setup(t)),
    )


def confirmation(t: Translator, table: Table, zone: tzinfo) -> Layout:
    assert table.result is not None
    # The game counts for whoever began it, and not for a guest who took their seat.
    players = [seat.starter if seat.starter.is_person else seat for seat in table.seats]
    seats = sorted(
        zip(table.result.placings, seat_names(t, players, _LONGEST_NAME), strict=True),
        key=lambda seat: seat[0].place,
    )
    return card(
        text(
            "### " + t("Void this game?"),
            f"**{_title(t, table.setup.game, table.since, zone)}**",
            *(
                dotted(
                    standing_line(
                        t, None if placing.quit else placing.place, escaped_name(name), placing.total
                    ),
                    t("left, or mostly away") if placing.quit else None,
                )
                for placing, name in seats
            ),
            _night_caveat(t, table),
            small(t("This cannot be undone. A weekly post that is already out stays as it is.")),
        ),
        row(
            button(t("Void it"), Tap("setup_void", table.id), Style.danger),
            button(t("Keep it"), Tap("setup_games")),
        ),
    )


def announcement(t: Translator, table: Table, final_message_id: int) -> Layout:
    people = [escaped_name(name_of(t, seat.starter)) for seat in table.seats if seat.starter.is_person]
    lines = (
        _VOID_MARK
        + t("A manager voided a game of {game}. It now counts for nobody.", game=table.setup.game.title),
        _night_caveat(t, table),
        small(dotted(_ended(table), t.listing(people))),
    )
    url = message_url(*table.place[:2], final_message_id)
    return notice("\n".join(filter(None, lines)), *([link(t("Results"), url)] if final_message_id else []))


def is_announcement_of(table: Table, message: discord.Message) -> bool:
    texts = (part.content for part in message.components if isinstance(part, discord.TextDisplay))
    return any(one.startswith(_VOID_MARK) and _ended(table) in one for one in texts)


def _night_caveat(t: Translator, table: Table) -> str | None:
    return t("The card night's own points stay as they are.") if table.setup.is_round else None


def _ended(table: Table) -> str:
    return f"<t:{int(table.since)}:f>"


def _scores(t: Translator, game: Voidable) -> str:
    """Those who do not fit are left out whole, so that no number is cut short."""
    names = shortened([raw_name(t, name) for name, _ in game.totals], _LONGEST_NAME)
    scores = [f"{name} {number(total)}" for name, (_, total) in zip(names, game.totals, strict=True)]
    while len(line := t("Points: {points}", points=dotted(*scores))) > _LONGEST_DESCRIPTION:
        scores[-2:] = ["…"]
    return line


def _title(t: Translator, game: Game[Any, Any], ended_at: float, zone: tzinfo) -> str:
    ended = datetime.fromtimestamp(ended_at, zone)
    return dotted(game.title, f"{day_and_month(t, ended)} {time_of_day(t, ended)}")
