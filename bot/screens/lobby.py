"""The table message before the game starts."""

from collections.abc import Sequence

from bot.engine.computer import Level
from bot.preferences import HandBy
from bot.screens import sections
from bot.screens.game import panel_of
from bot.screens.house_rules import differences
from bot.screens.layout import (
    Accent,
    Component,
    Layout,
    Style,
    button,
    card,
    divider,
    dotted,
    row,
    small,
    text,
    unboxed,
)
from bot.screens.standings import unranked
from bot.screens.taps import Tap
from bot.screens.wording import Wording
from bot.tables.table import Ending, Setup, TurnClock
from bot.tables.view import TableView
from bot.text.language import N_, Translator
from bot.text.numbers import relative_time

CLOCKS = {
    TurnClock.FAST: N_("Fast: 30 seconds a turn"),
    TurnClock.NORMAL: N_("Normal: 90 seconds a turn"),
    TurnClock.SLOW: N_("Slow: 24 hours a turn"),
}
LEVELS = {
    Level.EASY: N_("Easy computers"),
    Level.NORMAL: N_("Normal computers"),
    Level.STRONG: N_("Strong computers"),
}
# These are guesses, for an estimate that is only ever shown rounded.
_PERSON_SECONDS = 6
_COMPUTER_SECONDS, _SOLO_COMPUTER_SECONDS = 1.5, 0.5
_SHARE_TAPPED = 0.75
_SLOW_MOVES_A_DAY = 12


def lobby(words: Wording, table: TableView, extras: Sequence[Component] = ()) -> Layout:
    """`extras` are the buttons that features add."""
    t, setup = words.t, table.setup
    game, players = setup.game, len(table.seats)
    if table.ending:
        idle = table.ending is Ending.IDLE
        why = t("The lobby closed because nobody started the game.") if idle else t("The lobby has closed.")
        again = button(t("New table"), Tap("open_table", choice=game.name))
        return card(text(f"### {game.title}", why), row(again), accent=Accent.QUIET)
    can_start = players in game.players
    return unboxed(
        text(f"### {game.title}", panel_of(game).blurb(t)),
        divider(),
        text(
            "**" + t("{taken} of {seats} seats taken", taken=players, seats=game.players[-1]) + "**",
            *(dotted(name, t("host") if at == table.host else None) for at, name in enumerate(words.names)),
        ),
        text(_next_step(t, table), small(panel_of(game).lobby_note(t, players))),
        divider(),
        text(
            small(dotted(_length(t, table), *_unusual(t, table))),
            small(
                t("House rules: {rules}", rules=dotted(*house))
                if (house := differences(t, setup.rules))
                else None
            ),
            small(
                t("This game counts for the server's /leaderboard.") if table.ranked else unranked(t, table)
            ),
            small(t("Lobby closes: {when}", when=relative_time(table.deadline))),
            sections.vote(words, table),
        ),
        # Everyone sees the same message, so Join is never bright: it would beckon those who are seated too.
        row(
            None if table.place.is_dm else button(t("Join"), Tap("join", table.id)),
            button(t("Leave"), Tap("leave", table.id)),
            button(t("Start"), Tap("start", table.id), Style.success if can_start else Style.secondary),
        ),
        row(*extras),
        row(
            button(t("Add computer"), Tap("add_computer", table.id), enabled=players < game.players[-1]),
            button(t("House rules"), Tap("rules", table.id)),
        ),
        row(
            button(t("How to play"), Tap("lesson", table.id, choice=game.name)),
            button(t("More"), Tap("more", table.id)),
        ),
        _slow_buttons(t, table) if setup.clock is TurnClock.SLOW else None,
    )


def _next_step(t: Translator, table: TableView) -> str:
    missing = table.setup.game.players[0] - len(table.seats)
    if missing > 0:
        needed = t.plural("{count} more player is needed.", "{count} more players are needed.", missing)
        return (
            needed
            if table.place.is_dm
            else f"{needed} {t('Tap **Join** for a seat, or the host can add a computer.')}"
        )
    if table.has_room and not table.place.is_dm:
        return t("Tap **Join** for a seat. The host can **Start** now.")
    return t("The host can **Start** now.")


def _unusual(t: Translator, table: TableView) -> list[str | None]:
    setup, usual = table.setup, Setup(table.setup.game, table.setup.rules)
    has_computers = any(not seat.is_person for seat in table.seats)
    return [
        t(CLOCKS[setup.clock]) if setup.clock is not usual.clock else None,
        t(LEVELS[setup.level]) if has_computers and setup.level is not usual.level else None,
    ]


def _slow_buttons(t: Translator, table: TableView) -> list[Component]:
    game, rules, players = table.setup.game, table.setup.rules, _players(table)
    moves = {
        key: game.expected_moves(rules.changed(preset.changes), players)
        for key, preset in game.presets.items()
    }
    shortest = min(moves, key=moves.__getitem__)
    shorten = button(t("Short game"), Tap("shorten", table.id, choice=shortest))
    return row(
        shorten if moves[shortest] < game.expected_moves(rules, players) else None,
        None if table.place.is_dm else button(t("Hand by DM"), Tap("hand_by", table.id, choice=HandBy.DM)),
    )


def _players(table: TableView) -> int:
    return max(len(table.seats), table.setup.game.players[0])


def _length(t: Translator, table: TableView) -> str:
    setup, players = table.setup, _players(table)
    moves = setup.game.expected_moves(setup.rules, players)
    computers = moves * sum(not seat.is_person for seat in table.seats) / players
    if setup.clock is TurnClock.SLOW:
        days = max(1, round((moves - computers) * _SHARE_TAPPED / _SLOW_MOVES_A_DAY))
        return t.plural("Takes about {count} day", "Takes about {count} days", days)
    waits = computers * (_SOLO_COMPUTER_SECONDS if table.is_solo else _COMPUTER_SECONDS)
    seconds = (moves - computers) * _PERSON_SECONDS + waits
    return t.plural(
        "Takes about {count} minute", "Takes about {count} minutes", max(1, round(seconds / 300)) * 5
    )
