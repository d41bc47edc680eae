"""/history: the list of games, one deal of a game, and its record."""

import math
import re
from datetime import UTC, datetime

import discord
import orjson

from bot.engine.match import Match
from bot.screens.deal import outcomes
from bot.screens.deal_sheet import pictured_deal
from bot.screens.game import panel_of
from bot.screens.layout import (
    OPTIONS_A_SELECT,
    Component,
    Layout,
    button,
    card,
    dotted,
    download,
    option,
    row,
    select,
    small,
    text,
    unboxed,
)
from bot.screens.pager import pager
from bot.screens.pictures.deal import TRICKS_A_BAND, DealSheet
from bot.screens.rankings import MEDALS, more_players, short_names
from bot.screens.real_cards import real_game_standings
from bot.screens.taps import Tap
from bot.screens.wording import Wording, change_in_words, points_in_words, seat_names
from bot.tables.endings import record_of
from bot.tables.table import Table
from bot.text.language import Translator
from cogs.history.model import NEWEST, Bookmark, Entry, GameList

_BOOKMARK = re.compile(r"([0-7]?[0-9a-f]{1,15})(?:/([0-7]?[0-9a-f]{1,15}))?")
_NEIGHBOURS = 6
_NAMED_IN_A_CROWD = 2
_LONGEST_NAME = 12
# A phone has room for this many rows of cards above the page's controls.
_MOST_CARD_ROWS = 8


def parse_bookmark(choice: str) -> Bookmark | None:
    found = _BOOKMARK.fullmatch(choice)
    return Bookmark(int(found[1], 16), int(found[2], 16) if found[2] else NEWEST) if found else None


def game_list(t: Translator, page: GameList) -> Layout:
    newer, older = (to and Tap("history", choice=_written(to)) for to in (page.newer, page.older))
    return unboxed(
        text("### " + t("Games of {name}", name=short_names(t, [page.name])[0])),
        *(_entry(t, entry, page.bookmark) for entry in page.entries),
        pager((t("Newer"), newer), (t("Older"), older)),
    )


def part_to_draw(sheet: DealSheet, wants_tricks: bool) -> DealSheet:
    """A deal that is too tall for a phone shows either its hands or its tricks."""
    if not _is_too_tall(sheet):
        return sheet
    return (
        sheet._replace(shows_hands=False) if wants_tricks else sheet._replace(tricks=(), unfinished_trick=())
    )


def _is_too_tall(sheet: DealSheet) -> bool:
    bands = math.ceil((len(sheet.tricks) + bool(sheet.unfinished_trick)) / TRICKS_A_BAND)
    return bands > 0 and len(sheet.seats) * (1 + bands) > _MOST_CARD_ROWS


def deal_page(
    words: Wording,
    table: Table,
    sheet: DealSheet,
    png: bytes | None,
    reader: int,
    back: Bookmark | None,
    wants_tricks: bool = False,
) -> Layout:
    deal, is_split = sheet.number, _is_too_tall(sheet)
    shows_hands = not (is_split and wants_tricks)
    t, match, kept = words.t, table.running_match(), _written(back) if back else ""
    deals, is_void = match.deal_number, table.result and table.result.is_void
    title = t("Deal {number} of {deals}", number=deal, deals=deals)
    jumps = _jumps(t, match, deal, table.seat_of(back.user_id if back else reader))
    heading = text(
        "### " + dotted(match.game.title, title),
        small("🚫 " + t("voided")) if is_void else None,
        *_outcome(words, match, deal, is_pictured=bool(png)),
    )
    other_part = button(
        t("Tricks") if shows_hands else t("Hands"),
        Tap("deal_tricks" if shows_hands else "deal", table.id, deal, kept),
    )
    return pictured_deal(
        t,
        heading,
        Tap("deal", table.id, deal, kept),
        deals,
        png,
        select(Tap("deal_jump", table.id, choice=kept), jumps) if deals > 1 else None,
        row(
            other_part if is_split and png else None,
            button(t("Scores"), Tap("scores", table.id)),
            button(t("Review"), Tap("review", table.id)) if table.seat_of(reader) is not None else None,
        ),
        row(
            button(t("All games"), Tap("history", choice=kept)) if back else None,
            button(t("Download"), Tap("record", table.id)),
        ),
        shows_hands=shows_hands,
    )


def real_game_page(words: Wording, table: Table, back: Bookmark | None) -> Layout:
    """Nobody stored its cards, so it offers its score sheet, which may be too long to show here."""
    heading = text(*real_game_standings(words, table), small(_date(table.since)))
    to_list = button(words.t("All games"), Tap("history", choice=_written(back))) if back else None
    return unboxed(heading, row(to_list, button(words.t("Whole sheet"), Tap("real_sheet", table.id))))


def record_file(t: Translator, table: Table) -> Layout:
    record = orjson.dumps(record_of(table, seat_names(t, table.seats)), option=orjson.OPT_APPEND_NEWLINE)
    filename = f"{table.setup.game.name}-{datetime.fromtimestamp(table.since, UTC):%Y-%m-%d-%H%M%S}.json"
    about = t(
        "The record holds every card and move. {command} checks that the deals follow from its secret.",
        command="`adut replay`",
    )
    return card(download(filename), text(small(about)))._replace(files=((filename, record),))


def _written(bookmark: Bookmark) -> str:
    return f"{bookmark.user_id:x}" + ("" if bookmark.start == NEWEST else f"/{bookmark.start:x}")


def _date(time: float) -> str:
    return f"<t:{int(time)}:f>"


def _entry(t: Translator, entry: Entry, bookmark: Bookmark) -> Component:
    placing, medal = entry.placing, None
    if entry.is_void:
        outcome, medal = t("voided"), "🚫"
    elif not entry.counted:
        outcome = t("ended early")
    elif placing.quit:
        outcome = t("left, or mostly away")
    else:
        outcome = t(
            "place {place} of {players}", place=placing.place, players=len(entry.people) + entry.computers + 1
        )
        medal = MEDALS.get(placing.place)
    is_ranked = entry.ranked and entry.counted and not entry.is_void
    details = dotted(
        points_in_words(t, placing.total),
        t("ranked") if is_ranked else t("not ranked"),
        f"<t:{int(entry.ended_at)}:d>",
        t("played with real cards") if entry.has_real_cards else None,
    )
    summary = (
        dotted(f"{medal or ''} **{entry.game.title}**".lstrip(), outcome),
        small(details),
        small(t("With {names}", names=_company(t, entry))),
    )
    opener = button(t.within("a game's history", "Open"), Tap("deal", entry.table_id, 1, _written(bookmark)))
    return discord.ui.Section("\n".join(filter(None, summary)), accessory=opener)


def _company(t: Translator, entry: Entry) -> str:
    company = short_names(t, entry.people, _LONGEST_NAME)
    if entry.computers:
        company.append(t.plural("{count} computer", "{count} computers", entry.computers))
    if len(company) <= _NAMED_IN_A_CROWD + 1:
        return t.listing(company)
    unnamed = len(entry.people) + entry.computers - _NAMED_IN_A_CROWD
    return f"{', '.join(company[:_NAMED_IN_A_CROWD])} {more_players(t, unnamed)}"


def _outcome(words: Wording, match: Match, deal: int, is_pictured: bool) -> list[str | None]:
    if deal > len(match.results):
        return [words.t("The game ended during this deal.")]
    # The picture has each seat's result, and a phone has no room for both.
    return [] if is_pictured else outcomes(words, panel_of(match.game), match.results[deal - 1], None)


def _jumps(t: Translator, match: Match, deal: int, seat: int | None) -> list[discord.SelectOption]:
    """Each option has the seat's points in that deal, which is how a player remembers it."""

    def points(at: int) -> str | None:
        if seat is None or at > len(match.results):
            return None
        return change_in_words(t, match.results[at - 1].scores[seat])

    return [
        option(str(at), dotted(t("Deal {number}", number=at), points(at)), at == deal)
        for at in _reachable(deal, match.deal_number)
    ]


def _reachable(deal: int, deals: int) -> list[int]:
    """Returns the deals for the menu: all if they fit, or else those nearby and even steps over the rest."""
    if deals <= OPTIONS_A_SELECT:
        return list(range(1, deals + 1))
    near = range(max(1, deal - _NEIGHBOURS), min(deals, deal + _NEIGHBOURS) + 1)
    steps = OPTIONS_A_SELECT - len(near) - 1
    return sorted({*near, *(1 + step * (deals - 1) // steps for step in range(steps + 1))})
