"""Game records: a match as one JSON object, and back. docs/records.md describes the format."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict, ValidationError

from bot.games import shuffle
from bot.games.cards import Hand
from bot.games.match import Match
from bot.games.moves import IllegalMove
from bot.games.notation import NotationError, parse_cards, parse_seat_move
from bot.games.registry import GAMES

FORMAT = 1


class RecordError(Exception):
    """`cause` is a sentence, or the illegal move for the text layer to put into words."""

    def __init__(self, cause: str | IllegalMove, deal: int | None = None, move: int | None = None) -> None:
        super().__init__(cause, deal, move)
        self.cause = cause
        self.deal = deal
        self.move = move


class Record(NamedTuple):
    match: Match
    players: tuple[str, ...]
    secret: bytes | None
    """If the record has one, every deal was found to follow from it."""


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True)


class _Deal(_Strict):
    hands: list[str]
    stock: str
    moves: list[str]


class _Record(_Strict):
    format: int
    game: str
    players: list[str]
    rules: dict[str, Any] = {}
    first_dealer: int
    deals: list[_Deal]


def write_record(match: Match, players: Sequence[str], secret: bytes | None = None) -> dict[str, Any]:
    record = {
        "format": FORMAT,
        "game": match.game.name,
        "players": list(players),
        "rules": match.rules.model_dump(),
        "first_dealer": match.first_dealer,
        "deals": [
            {
                "hands": [" ".join(hand) for hand in deal.hands],
                "stock": " ".join(deal.stock),
                "moves": [f"{seat} {move}" for seat, move in deal.moves],
            }
            for deal in match.log
        ],
    }
    if secret:
        record["shuffle"] = {"method": shuffle.METHOD, "secret": secret.hex()}
    return record


def read_record(data: object) -> Record:
    """Checks a decoded record and replays it."""
    if not isinstance(data, dict):
        raise RecordError("a record is a JSON object")
    try:
        record = _Record.model_validate(data)
    except ValidationError as error:
        raise RecordError(_first_problem(error)) from None
    match = _new_match(record)
    secret = bytes.fromhex(data["shuffle"]["secret"]) if "shuffle" in data else None
    for number, deal in enumerate(record.deals, 1):
        match = _replay_deal(match, deal, number)
    return Record(match, tuple(record.players), secret)


def _first_problem(error: ValidationError) -> str:
    problem = error.errors()[0]
    return f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}"


def _new_match(record: _Record) -> Match:
    if record.format != FORMAT:
        raise RecordError(f"this version reads format {FORMAT}, not format {record.format}")
    game = GAMES.get(record.game.strip().lower())
    if game is None:
        raise RecordError(f"'game' must be {' or '.join(GAMES)}")
    players = len(record.players)
    if players not in game.players:
        raise RecordError(
            f"{game.title} is for {game.players[0]} to {game.players[-1]} players, not {players}"
        )
    if not 0 <= record.first_dealer < players:
        raise RecordError(f"'first_dealer' must be a seat from 0 to {players - 1}")
    try:
        rules = game.rules_model.model_validate(record.rules)
    except ValidationError as error:
        raise RecordError(_first_problem(error)) from None
    return Match.new(game, rules, players, record.first_dealer)


def _replay_deal(match: Match, deal: _Deal, number: int) -> Match:
    if not match.awaits_deal:
        raise RecordError("the game is over" if match.finished else "the deal before is not complete", number)
    at = None
    try:
        hands, stock = [parse_cards(hand) for hand in deal.hands], parse_cards(deal.stock)
        _check_cards(match, hands, stock)
        match = match.start_deal(hands, stock)
        for at, text in enumerate(deal.moves, 1):  # noqa: B007
            match = match.apply(*parse_seat_move(text))
    except NotationError as error:
        raise RecordError(str(error), number, at) from None
    except IllegalMove as error:
        raise RecordError(error, number, at) from None
    return match


def _check_cards(match: Match, hands: Sequence[Hand], stock: Hand) -> None:
    if len(hands) != match.players:
        raise NotationError(f"there are {len(hands)} hands for {match.players} players")
    for seat, hand in enumerate(hands):
        if len(hand) != match.next_hand_size:
            raise NotationError(f"seat {seat} holds {len(hand)} cards instead of {match.next_hand_size}")
    pack = match.game.pack(match.rules)
    for card, count in Counter(card for cards in (*hands, stock) for card in cards).items():
        if card not in pack:
            raise NotationError(f"{card} is not in the pack of {len(pack)} cards")
        if count > 1:
            raise NotationError(f"{card} is dealt more than once")
