"""A panel and the table message fit a phone, in every game, phase and language."""

from dataclasses import replace
from itertools import product

from bot.games.registry import GAMES
from bot.preferences import Preferences
from bot.screens import me, menus
from bot.screens.pages import Page, Subject
from bot.screens.panel import PanelState
from bot.screens.standings import Finale
from bot.screens.table import page, private_message, table_message
from bot.tables.table import ALREADY_CHOSEN, COMPUTER, Pause, Presence
from bot.tables.view import view_of
from bot.text.language import LANGUAGES, translator
from tests.browser.measuring import MOST_HEIGHT, SMALL_TABLE_HEIGHT, drawn, estimate, too_tall
from tests.support.tables import new_lobby, random_play, started, troubled

NAMES = ["Aleksandra Kovač", "Maximilian", "Zsuzsanna", "Muhamed", "Wolfgang", "Erzsébet", "Emina"]
IN_A_DM = PanelState(table_url="https://discord.com/channels/1/2/3")
LONG_HINT = "💡 Hint: **Bid 1**\n-# Bid 1 is made 71% of the time, and bid 0 only 12% of the time."
MEASURED_OF_EACH_KIND = 5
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
    is_small = view.players <= 4 and len(view.hand) + len(view.tricks) + bool(view.trick) <= 8
    return SMALL_TABLE_HEIGHT if is_small else MOST_HEIGHT


def screens(faces, table, language):
    """Each with its kind, its limit and whether it is ephemeral."""
    table, t = replace(table, setup=replace(table.setup, language=language)), translator(language)
    mover = table.match.to_move()[0]
    view = table.match.view(mover)
    limit = limit_at(view)

    def panel(of, seat, state):
        return private_message(faces, of, table.seats[seat].user_id, t, Preferences(), state)

    for kind, state in {
        "plain": table,
        "troubled": troubled(table),
        "last": last_person(table, mover),
    }.items():
        yield (kind, limit, False), table_message(faces, state, Finale())
        for seat in {mover, len(table.seats) - 1}:
            yield (kind, limit, True), panel(state, seat, PanelState())
    yield ("dm", limit, False), panel(table, mover, IN_A_DM)
    yield ("notice", limit, True), panel(table, mover, PanelState(view.hand[:3], t(ALREADY_CHOSEN)))
    alone = replace(
        table, seats=tuple(one if at == mover else COMPUTER for at, one in enumerate(table.seats))
    )
    yield ("hint", limit, True), panel(alone, mover, PanelState(view.hand[:3], LONG_HINT))


async def test_the_tallest_panels_and_tables_fit_a_phone(studio, seeded):
    tallest = []
    for game in GAMES.values():
        kinds = {}
        for table in positions(game):
            for language in LANGUAGES:
                for kind, layout in screens(studio.services.faces, table, language):
                    kinds.setdefault(kind, []).append(layout)
        for (_, limit, is_ephemeral), layouts in kinds.items():
            measured = sorted(layouts, key=estimate)[-MEASURED_OF_EACH_KIND:]
            tallest += [(one, limit, is_ephemeral) for one in measured]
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
                kind = game.name, players, opened, language, limit_at(seen.game)
                kinds.setdefault(kind, []).append(page(t, seen, opened, Preferences()))
    tallest = [(max(layouts, key=estimate), limit, True) for (*_, limit), layouts in kinds.items()]
    assert await too_tall(studio, tallest) == {}


async def test_under_the_usual_rules_a_deals_result_keeps_every_seat(studio, seeded):
    t = translator("en")
    for game in GAMES.values():
        usual = (table for table in positions(game) if table.setup.rules == game.rules_model())
        for table in usual:
            user_id = table.seats[table.match.to_move()[0]].user_id
            panel = private_message(studio.services.faces, table, user_id, t, Preferences(), PanelState())
            if "🏁" in (result := getattr(panel.components[0], "content", "")):
                assert all(name[:6] in result for name in NAMES[: len(table.seats)]), result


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
