"""Game records: a match as one JSON object, and back. docs/programmers/records.md describes the format."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from bot.engine import shuffle
from bot.engine.cards import Hand
from bot.engine.game import Game, Games
from bot.engine.house_rules import Choices, HouseRules, RuleValue
from bot.engine.match import DealLog, Match
from bot.engine.moves import IllegalMove, Move
from bot.engine.notation import NotationError, parse_cards, parse_seat_move, quoted, write_seat_moves

FORMAT = 1
REQUIRED_KEYS = ("format", "game", "players", "first_dealer", "deals")
MAX_DEALS = 10_000

T = TypeVar("T")
_KINDS = {int: "a whole number", str: "text in quotes", list: "a list", dict: "an object"}
_SECRET = re.compile(f"[0-9a-fA-F]{{{2 * shuffle.SECRET_BYTES}}}")


class RefusedMove(NamedTuple):
    match: Match
    seat: int
    move: Move


@dataclass(eq=False)
class RecordError(Exception):
    """`cause` is a sentence, or the illegal move for the text layer to put into words."""

    cause: str | IllegalMove
    deal: int | None = None
    move: int | None = None
    attempt: RefusedMove | None = None


class Record(NamedTuple):
    match: Match
    players: tuple[str, ...]
    secret: bytes | None
    """If the record has one, every deal was found to follow from it."""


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
                "moves": write_seat_moves(deal.moves),
            }
            for deal in match.log
        ],
    }
    if secret:
        record["shuffle"] = {"method": shuffle.METHOD, "secret": secret.hex()}
    return record


def read_record(data: object, games: Games) -> Record:
    """Checks a decoded record and replays it."""
    if not isinstance(data, dict):
        advice = ": write several records one a line" if isinstance(data, list) else ""
        raise RecordError(f"a record must be a JSON object, not {quoted(data)}{advice}")
    try:
        match, players = _new_match(data, games)
        secret = _secret(data.get("shuffle"))
        deals = _field(data, "deals", list)
    except NotationError as error:
        raise RecordError(str(error)) from None
    if len(deals) > MAX_DEALS:
        raise RecordError(f"a record may hold {MAX_DEALS:,} deals, and this one has {len(deals):,}")
    if secret and (drawn := shuffle.first_dealer(secret, match.players)) != match.first_dealer:
        raise RecordError(
            f"the first dealer does not follow from the shuffle's secret, which draws seat {drawn}"
        )
    for number, deal in enumerate(deals, 1):
        if not match.awaits_deal:
            raise _no_deal_due(match)
        try:
            hands, stock, moves = _deal(match, deal, secret)
        except NotationError as error:
            raise RecordError(str(error), number) from None
        match = _play(match, hands, stock, moves)
    return Record(match, players, secret)


def _typed(value: object, kind: type[T], name: str) -> T:
    if not isinstance(value, kind) or isinstance(value, bool):
        raise NotationError(f"{name} must be {_KINDS[kind]}, not {quoted(value)}")
    return value


def _field(data: Mapping[str, object], key: str, kind: type[T]) -> T:
    if key not in data:
        raise NotationError(f'the key "{key}" is missing')
    return _typed(data[key], kind, f'"{key}"')


def _new_match(data: Mapping[str, object], games: Games) -> tuple[Match, tuple[str, ...]]:
    if (version := _field(data, "format", int)) != FORMAT:
        raise NotationError(f"this version of Adut reads format {FORMAT}, not format {quoted(version)}")
    game = games.get(_field(data, "game", str).strip().lower())
    if game is None:
        raise NotationError(f'"game" must be {_one_of(list(games))}, not {quoted(data["game"])}')
    names = _field(data, "players", list)
    if len(names) not in game.players:
        raise NotationError(
            f"{game.title} is for {game.players[0]} to {game.players[-1]} players, not {len(names)}"
        )
    players = tuple(_typed(name, str, 'each name in "players"') for name in names)
    dealer = _field(data, "first_dealer", int)
    if not 0 <= dealer < len(players):
        raise NotationError(
            f'"first_dealer" must be a seat from 0 to {len(players) - 1}, not {quoted(dealer)}'
        )
    rules = _rules(game, _typed(data.get("rules", {}), dict, '"rules"'))
    return Match.new(game, rules, len(players), dealer), players


def _rules(game: Game[Any, Any], given: Mapping[str, object]) -> HouseRules:
    model: type[HouseRules] = game.rules_model
    choices = model.choices()
    for key in given:
        if key not in choices:
            raise NotationError(f"{game.title} has no rule {quoted(key)}; its rules are {', '.join(choices)}")
    return model.model_validate({key: _rule_value(key, value, choices[key]) for key, value in given.items()})


def _rule_value(key: str, given: object, choices: Choices) -> RuleValue:
    value = given.strip().lower() if isinstance(given, str) else given
    for choice in choices.labels:
        # Python takes true for 1.
        if choice == value and type(choice) is type(value):
            return choice
    raise NotationError(f'the rule "{key}" must be {_one_of(list(choices.labels))}, not {quoted(given)}')


def _one_of(values: Sequence[RuleValue]) -> str:
    numbers = [value for value in values if type(value) is int]
    words = [quoted(value) for value in values if type(value) is not int]
    if numbers:
        words.append(f"a whole number from {min(numbers)} to {max(numbers)}")
    *others, last = words
    return f"{', '.join(others)} or {last}" if others else last


def _secret(given: object) -> bytes | None:
    """Returns None for another program's shuffle or a later method, since those cannot be checked here."""
    if not isinstance(given, dict) or "secret" not in given or given.get("method") != shuffle.METHOD:
        return None
    digits = "".join(_typed(given["secret"], str, "the shuffle's secret").split())
    if not _SECRET.fullmatch(digits):
        raise NotationError(f"the shuffle's secret must be {2 * shuffle.SECRET_BYTES} hexadecimal digits")
    return bytes.fromhex(digits)


def _no_deal_due(match: Match) -> RecordError:
    last = match.deal_number
    if match.finished:
        return RecordError(f"the game ended with deal {last}, so no deal may follow", last + 1)
    waiting = match.to_move()[0]
    return RecordError(f"only the last deal may be incomplete, and seat {waiting} has yet to move here", last)


def _deal(match: Match, given: object, secret: bytes | None) -> tuple[list[Hand], Hand, list[object]]:
    deal = _typed(given, dict, "a deal")
    written = _field(deal, "hands", list)
    if len(written) != match.players:
        raise NotationError(f"{match.players} players need {match.players} hands, not {len(written)}")
    hands = [parse_cards(_typed(hand, str, "each hand")) for hand in written]
    stock = parse_cards(_field(deal, "stock", str))
    _check_cards(match, hands, stock)
    if secret:
        _check_shuffle(shuffle.deal_next(match, secret).log[-1], hands, stock)
    return hands, stock, _field(deal, "moves", list)


def _check_cards(match: Match, hands: Sequence[Hand], stock: Hand) -> None:
    size = match.next_hand_size
    for seat, hand in enumerate(hands):
        if len(hand) != size:
            raise NotationError(f"the hand size in this deal is {size}, but seat {seat} holds {len(hand)}")
    pack = match.pack
    for card, count in Counter(card for cards in (*hands, stock) for card in cards).items():
        if card not in pack:
            raise NotationError(
                f"{card} is not in the pack of {len(pack)} cards, which runs from {pack[0][0]} to ace"
            )
        if count > 1:
            raise NotationError(f"{card} is dealt more than once")


def _check_shuffle(dealt: DealLog, hands: Sequence[Hand], stock: Hand) -> None:
    mismatch = "the cards do not follow from the shuffle's secret, which gives"
    for seat, (hand, expected) in enumerate(zip(hands, dealt.hands, strict=True)):
        if set(hand) != set(expected):
            raise NotationError(f"{mismatch} seat {seat} {' '.join(expected)}")
    for place, (card, due) in enumerate(zip(stock, dealt.stock, strict=False), 1):
        if card != due:
            raise NotationError(f"{mismatch} {due}, not {card}, as card {place} of the stock")


def _play(match: Match, hands: Sequence[Hand], stock: Hand, moves: Sequence[object]) -> Match:
    number, game, players, at = match.deal_number + 1, match.game, match.players, 0
    try:
        for reached in match.replay(hands, stock, (_move(game, players, text) for text in moves)):
            match, at = reached, at + 1
    except NotationError as error:
        raise RecordError(str(error), number, at) from None
    except IllegalMove as error:
        attempt = RefusedMove(match, *_move(game, players, moves[at - 1])) if at else None
        raise RecordError(error, number, at or None, attempt) from None
    return match


def _move(game: Game[Any, Any], players: int, text: object) -> tuple[int, Move]:
    seat, move = parse_seat_move(game, _typed(text, str, "a move"))
    if seat >= players:
        raise NotationError(f"there is no seat {seat}: the seats are 0 to {players - 1}")
    return seat, move
