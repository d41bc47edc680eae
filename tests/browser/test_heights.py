"""A panel and the table message fit a phone, in every game, phase and language."""

from dataclasses import replace
from itertools import product

import pytest

from bot.games.registry import GAMES
from bot.preferences import Preferences
from bot.screens import deal, menus
from bot.screens.pages import Page, Subject
from bot.screens.panel import PanelState
from bot.screens.standings import Finale
from bot.screens.table import page, private_message, table_message
from bot.tables.table import ALREADY_CHOSEN, COMPUTER, Pause, Presence
from bot.tables.view import view_of
from bot.text.language import LANGUAGES, translator
from cogs.me.screens import settings as me
from tests.browser.measuring import MOST_HEIGHT, SMALL_TABLE_HEIGHT, drawn, estimate, too_tall
from tests.support.tables import new_lobby, random_play, started, troubled

NAMES = ["Aleksandra", "Maximilian", "Konstantin", "Margarethe", "Bernadette", "Alessandro", "Wilhelmina"]
IN_A_DM = PanelState(table_url="https://discord.com/channels/1/2/3")
LONG_HINT = (
    "💡 Hint: **Play 8♠**\n-# You cannot win this trick, and it is the lowest card you may play. "
    "It gets you the 1 trick you need 100% of the time, and K♠ only 31%."
)
MEASURED_OF_EACH_KIND = 2
# These cases pass their aim in some language, since nothing that a decision needs is dropped for room. Each
# has its greatest height in px, which docs/programmers/screens.md repeats. "result" has the last deal's
# result on top, and "remarks" has a vote, someone away, a pause, a warning or a hint.
OVER = {
    ("raub", "panel", "plain", 540): 650,
    ("raub", "panel", "result", 540): 710,
    ("raub", "panel", "remarks", 540): 710,
    ("raub", "table", "remarks", 680): 800,
    ("rikiki", "panel", "plain", 540): 580,
    ("rikiki", "panel", "result", 540): 720,
    ("rikiki", "panel", "remarks", 540): 720,
    ("rikiki", "panel", "result", 680): 720,
    ("rikiki", "panel", "remarks", 680): 800,
    ("rikiki", "table", "result", 680): 780,
    ("rikiki", "table", "remarks", 680): 940,
    ("ninety_nine", "panel", "plain", 680): 790,
    ("ninety_nine", "panel", "result", 680): 840,
    ("ninety_nine", "panel", "remarks", 680): 910,
    ("ninety_nine", "table", "result", 680): 720,
    ("ninety_nine", "table", "remarks", 680): 860,
}
CUT_OFF = """message =>
    [...message.querySelectorAll(".select-trigger *, .component-button, .component-button *")]
    .filter(part => part.clientWidth && part.scrollWidth > part.clientWidth + 1)
    .map(part => part.innerText)"""


def positions(game):
    """One for each shape that a screen can take, with the usual rules and with the last value of each."""
    unusual = {key: list(choices.labels)[-1] for key, choices in game.rules_model.choices().items()}
    found = {}
    for players in {game.players[0], min(4, game.players[-1]), game.players[-1]}:
        for rules in ({}, unusual, *(preset.changes for preset in game.presets.values())):
            for table in random_play(started(new_lobby(game.name, NAMES[:players], **rules)), moves=500):
                if not table.ending:
                    view = table.match.view(table.match.to_move()[0])
                    verbs = frozenset(move.verb for move in view.legal)
                    progress = bool(view.standing.results), bool(view.tricks), bool(view.trick)
                    rows = (len(view.hand) + len(view.tricks) + 3) // 4
                    found[players, rows, verbs, progress, str(rules)] = table
    return found.values()


def last_person(table, seat):
    seats = (
        one if at == seat else one._replace(presence=Presence.LEFT) for at, one in enumerate(table.seats)
    )
    return replace(table, seats=tuple(seats), pause=Pause.LAST_PERSON)


def limit_at(view):
    is_small = view.players <= 4 and len(view.hand) + len(view.tricks) <= 8
    return SMALL_TABLE_HEIGHT if is_small else MOST_HEIGHT


def screens(faces, table, language):
    """Yields each with its case, and whether it is ephemeral."""
    table, t = replace(table, setup=replace(table.setup, language=language)), translator(language)
    mover = table.match.to_move()[0]
    view = table.match.view(mover)

    def panel(of, seat, state):
        return private_message(faces, of, table.seats[seat].user_id, t, Preferences(), state)

    def drawn_for(seat, layout, has_remarks, is_ephemeral=True, picked=()):
        has_result = deal.is_fresh(table.match.view(seat), view_of(table, seat).own.has_chosen) and not picked
        extras = "remarks" if has_remarks else "result" if has_result else "plain"
        case = ("table", extras, MOST_HEIGHT) if seat is None else ("panel", extras, limit_at(view))
        return case, is_ephemeral, layout

    for state in (table, troubled(table), last_person(table, mover)):
        yield drawn_for(None, table_message(faces, state, Finale()), state is not table, is_ephemeral=False)
        for seat in {mover, len(table.seats) - 1}:
            yield drawn_for(seat, panel(state, seat, PanelState()), state is not table)
    yield drawn_for(mover, panel(table, mover, IN_A_DM), False, is_ephemeral=False)
    picked = view.hand[:3] if any(len(move.cards) > 1 for move in view.legal) else ()
    yield drawn_for(mover, panel(table, mover, PanelState(picked)), False, picked=picked)
    yield drawn_for(mover, panel(table, mover, PanelState(picked, t(ALREADY_CHOSEN))), True)
    alone = replace(
        table, seats=tuple(one if at == mover else COMPUTER for at, one in enumerate(table.seats))
    )
    yield drawn_for(mover, panel(alone, mover, PanelState(picked, LONG_HINT)), True)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_the_tallest_panels_and_tables_fit_a_phone(studio, seeded, game):
    kinds = {}
    for table, language in product(positions(game), LANGUAGES):
        for case, is_ephemeral, layout in screens(studio.services.faces, table, language):
            kinds.setdefault((case, is_ephemeral, language), []).append(layout)
    tallest = [
        (one, OVER.get((game.name, *case), case[-1]), is_ephemeral)
        for (case, is_ephemeral, _), layouts in kinds.items()
        for one in sorted(layouts, key=estimate)[-MEASURED_OF_EACH_KIND:]
    ]
    assert await too_tall(studio, tallest) == {}


async def test_the_pages_that_open_in_a_panels_place_fit_a_phone(studio, seeded):
    kinds, pages = {}, [*map(Page, Subject), Page(Subject.SCORES, 1)]
    for game in GAMES.values():
        for players in game.players:
            *_, table, _ = random_play(started(new_lobby(game.name, NAMES[:players])))
            for t, opened, seat in product(map(translator, LANGUAGES), pages, (0, 1)):
                seen = view_of(troubled(table), seat)
                # A sheet's height is hard to estimate, so each language's is measured.
                language = t.language if opened.subject is Subject.SCORES else None
                kind = game.name, players, opened, language
                kinds.setdefault(kind, []).append(page(t, studio.services.faces, seen, opened, Preferences()))
    tallest = [(max(layouts, key=estimate), MOST_HEIGHT, True) for layouts in kinds.values()]
    assert await too_tall(studio, tallest) == {}


async def test_no_menu_cuts_its_text_off(studio):
    cut = []
    for t in map(translator, LANGUAGES):
        layouts = [me.settings(t, Preferences())]
        for game in GAMES.values():
            longest = {
                key: max(choices.labels, key=lambda value: len(t(choices.labels[value], number=value)))
                for key, choices in game.rules_model.choices().items()
            }
            table = new_lobby(game.name, NAMES[: game.players[-1]], t.language, **longest)
            layouts += [
                menus.rules_menu(t, view_of(table, 0)),
                menus.more_menu(t, view_of(table, 0), Preferences()),
            ]
        for message in await drawn(studio, layouts):
            cut += await message.evaluate(CUT_OFF)
    assert cut == []
