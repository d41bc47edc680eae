"""/history: the list of games, one deal of a game, and its record."""

import re
from datetime import UTC, datetime

import orjson

from bot.games.match import Match
from bot.games.registry import GAMES
from bot.store.history import NEWEST, Bookmark, Entry, Page
from bot.tables.endings import record_of
from bot.tables.table import Table
from bot.text.language import Translator
from bot.text.names import escaped_name
from bot.ui.games import LAYOUTS
from bot.ui.layout import (
    OPTIONS_A_SELECT,
    Component,
    Layout,
    Option,
    Style,
    button,
    card,
    divider,
    dotted,
    download,
    picture,
    row,
    select,
    small,
    text,
)
from bot.ui.league_words import MEDALS
from bot.ui.pen import Pen, number, seat_names, signed
from bot.ui.taps import Tap

_BOOKMARK = re.compile(r"([0-7]?[0-9a-f]{1,15})(?:/([0-7]?[0-9a-f]{1,15}))?")
_SECTION = 9
_NEIGHBOURS = 6


def parse_bookmark(choice: str) -> Bookmark | None:
    found = _BOOKMARK.fullmatch(choice)
    return Bookmark(int(found[1], 16), int(found[2], 16) if found[2] else NEWEST) if found else None


def game_list(t: Translator, page: Page) -> Layout:
    turns = ((t("Newer"), page.newer), (t("Older"), page.older))
    return card(
        text("## " + t("Games of {name}", name=escaped_name(page.name))),
        *(part for entry in page.entries for part in (divider(), _entry(t, entry, page.bookmark))),
        row(*(button(label, Tap("history", choice=_written(to))) for label, to in turns if to)),
    )


def deal_page(
    pen: Pen, table: Table, deal: int, png: bytes | None, reader: int, back: Bookmark | None
) -> Layout:
    t, match, kept = pen.t, table.running_match(), _written(back) if back else ""
    deals, filename = match.deal_number, f"deal-{deal}.png"
    title = t("Deal {number} of {deals}", number=deal, deals=deals)
    jumps = _jumps(t, match, deal, table.seat_of(back.user_id if back else reader))
    layout = card(
        text("### " + dotted(match.game.title, title), small(_date(table.since))),
        picture(filename, t("Deal {number}, with all hands face up", number=deal))
        if png
        else text("⚠️ " + t("The picture could not be drawn. Try again in a moment.")),
        text(small(_outcome(pen, match, deal))),
        row(
            button(t("Previous"), Tap("deal", table.id, deal - 1, kept), enabled=deal > 1),
            button(t("Next"), Tap("deal", table.id, deal + 1, kept), Style.PRIMARY, enabled=deal < deals),
            None if png else button(t("Try again"), Tap("deal", table.id, deal, kept)),
        ),
        select(Tap("deal_jump", table.id, choice=kept), jumps) if deals > 1 else None,
        row(
            button(t("All games"), Tap("history", choice=kept)) if back else None,
            button(t("Scores"), Tap("scores", table.id)),
            button(t("Review"), Tap("review", table.id)) if table.seat_of(reader) is not None else None,
            button(t("Download"), Tap("record", table.id)),
        ),
    )
    return layout._replace(files=((filename, png),)) if png else layout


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
    if not entry.counted:
        outcome = t("ended early")
    elif placing.quit:
        outcome = t("did not finish")
    else:
        outcome = t("place {place} of {players}", place=placing.place, players=len(entry.others) + 1)
        medal = MEDALS.get(placing.place)
    people = [seat for seat in entry.others if seat.is_person]
    company = [escaped_name(name) for name in seat_names(t, people)]
    if computers := len(entry.others) - len(people):
        company.append(t.plural("{count} computer", "{count} computers", computers))
    words = text(
        dotted(f"{medal or '▫️'} **{GAMES[entry.game].title}**", outcome),
        small(t("Points: {points}", points=number(placing.total))),
        small(_date(entry.ended_at)),
        small(t("With {names}", names=t.listing(company))),
    )
    opener = button(t.within("a game's history", "Open"), Tap("deal", entry.table_id, 1, _written(bookmark)))
    return {"type": _SECTION, "components": [words], "accessory": opener}


def _outcome(pen: Pen, match: Match, deal: int) -> str:
    if deal > len(match.results):
        return pen.t("The game ended during this deal.")
    return LAYOUTS[match.game.name].outcome(pen, match.results[deal - 1])


def _jumps(t: Translator, match: Match, deal: int, seat: int | None) -> list[Option]:
    """Each has the points of the seat in question, which is how a player remembers a deal."""
    scores = [] if seat is None else [result.scores[seat] for result in match.results]
    points = {
        at: t.plural("{points} point", "{points} points", score, points=signed(score))
        for at, score in enumerate(scores, 1)
    }
    return [
        Option(str(at), dotted(t("Deal {number}", number=at), points.get(at)), at == deal)
        for at in _reachable(deal, match.deal_number)
    ]


def _reachable(deal: int, deals: int) -> list[int]:
    """If a menu cannot hold them all: those nearby, and even steps from the first to the last."""
    if deals <= OPTIONS_A_SELECT:
        return list(range(1, deals + 1))
    near = range(max(1, deal - _NEIGHBOURS), min(deals, deal + _NEIGHBOURS) + 1)
    steps = OPTIONS_A_SELECT - len(near) - 1
    return sorted({*near, *(1 + step * (deals - 1) // steps for step in range(steps + 1))})
