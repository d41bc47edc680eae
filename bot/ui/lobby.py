"""The table message before the game starts."""

from bot.computer.advice import Level
from bot.tables.table import Ending, TurnClock
from bot.tables.view import TableView
from bot.text.language import LANGUAGES, N_, Translator
from bot.ui.house_rules import differences, rules_title
from bot.ui.layout import (
    Accent,
    Layout,
    Style,
    button,
    card,
    divider,
    dotted,
    relative_time,
    row,
    small,
    text,
)
from bot.ui.pen import Pen, packed
from bot.ui.taps import Tap

CLOCKS = {
    TurnClock.FAST: N_("Fast clock: 30 seconds a turn"),
    TurnClock.NORMAL: N_("Normal clock: 90 seconds a turn"),
    TurnClock.SLOW: N_("Slow clock: 24 hours a turn"),
}
LEVELS = {
    Level.EASY: N_("Easy computers"),
    Level.NORMAL: N_("Normal computers"),
    Level.STRONG: N_("Strong computers"),
}
# Guesses, for an estimate that is only ever shown rounded.
_PERSON_SECONDS = 6
_COMPUTER_SECONDS = 1.5
_SLOW_MOVES_A_DAY = 12


def lobby(pen: Pen, table: TableView) -> Layout:
    t, setup = pen.t, table.setup
    game, players = setup.game, len(table.seats)
    if table.ending:
        idle = table.ending is Ending.IDLE
        why = t("The lobby closed because nobody started the game.") if idle else t("The lobby has closed.")
        return card(text(f"### {game.title}", why, small(f"/{game.name}")), accent=Accent.QUIET)
    has_computers = any(not seat.is_person for seat in table.seats)
    missing = game.players[0] - players
    details = [
        t(CLOCKS[setup.clock]),
        t("No turn clock while you play alone") if table.is_solo else None,
        t(LEVELS[setup.level]) if has_computers else None,
        _length(t, table),
        _ranking(t, table),
        LANGUAGES.get(setup.language),
    ]
    return card(
        text(
            f"## {game.title}",
            small(t("Seats: {taken} of {most}", taken=players, most=game.players[-1])),
            *(
                dotted(
                    f"{'👤' if seat.is_person else '🤖'} **{name}**", t("host") if at == table.host else None
                )
                for at, (seat, name) in enumerate(zip(table.seats, pen.names, strict=True))
            ),
            small(t.plural("{count} more player is needed.", "{count} more players are needed.", missing))
            if missing > 0
            else None,
        ),
        divider(),
        text(
            f"**{rules_title(t, game, setup.rules)}**", *(f"- {rule}" for rule in differences(t, setup.rules))
        ),
        text(
            packed(details, small=True),
            small(t("The lobby closes {when}.", when=relative_time(table.deadline))),
        ),
        row(
            button(t("Join"), Tap("join", table.id), Style.PRIMARY),
            button(t("Leave"), Tap("leave", table.id)),
            button(t("Start"), Tap("start", table.id), Style.GOOD),
        ),
        row(
            button(t("Add computer"), Tap("add_computer", table.id), enabled=players < game.players[-1]),
            button(t("Rules"), Tap("rules", table.id)),
            button(t("More"), Tap("more", table.id)),
        ),
    )


def _length(t: Translator, table: TableView) -> str:
    setup = table.setup
    players = max(len(table.seats), setup.game.players[0])
    moves = setup.game.expected_moves(setup.rules, players)
    computers = moves * sum(not seat.is_person for seat in table.seats) / players
    if setup.clock is TurnClock.SLOW:
        days = max(1, round((moves - computers) / _SLOW_MOVES_A_DAY))
        return t.plural("About {count} day", "About {count} days", days)
    seconds = (moves - computers) * _PERSON_SECONDS + computers * _COMPUTER_SECONDS
    return t.plural("About {count} minute", "About {count} minutes", max(1, round(seconds / 300)) * 5)


def _ranking(t: Translator, table: TableView) -> str:
    if table.ranked:
        return t("Ranked")
    return t("Not ranked: that takes two people") if table.is_solo else t("Not ranked: too short")
