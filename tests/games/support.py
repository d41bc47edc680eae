"""Positions in a line, seeded random games, and the example records."""

import json
import random
from pathlib import Path

from bot.engine import shuffle
from bot.engine.match import Match
from bot.engine.moves import IllegalMove
from bot.engine.notation import parse_cards, parse_seat_move
from bot.games.registry import GAMES

EXAMPLES = Path(__file__).with_name("examples")
SECRET = bytes(range(32))


def after(match, moves):
    for text in filter(str.strip, moves.split(",")):
        match = match.apply(*parse_seat_move(match.game, text))
    return match


def dealt(match, hands, stock):
    """The stock goes on with the rest of the pack."""
    held, top = [parse_cards(hand) for hand in hands.split("|")], parse_cards(stock)
    used = set(top).union(*held)
    assert len(used) == len(top) + sum(map(len, held)), "a card is dealt twice"
    rest = tuple(card for card in match.pack if card not in used)
    return match.start_deal(held, top + rest)


def new_match(name, players, **rules):
    """The last seat deals, so seat 0 is the eldest."""
    return Match.new(GAMES[name], GAMES[name].rules_model(**rules), players, players - 1)


def legal(match):
    (seat,) = match.to_move()
    return {str(move) for move in match.legal(seat)}


def fault(match, move):
    try:
        after(match, move)
    except IllegalMove as error:
        return error.fault
    return None


def random_game(name, seed, deals=6):
    """Every state of a game under random house rules, and its secret. Random Raub may never end."""
    rng = random.Random(f"{name}/{seed}")
    game, secret = GAMES[name], rng.randbytes(32)
    rules = {key: rng.choice(list(rule.labels)) for key, rule in game.rules_model.choices().items()}
    players = game.players[seed % len(game.players)]
    match = Match.new(game, game.rules_model(**rules), players, shuffle.first_dealer(secret, players))
    states = []
    while not match.finished and len(match.results) < deals:
        if match.awaits_deal:
            match = shuffle.deal_next(match, secret)
        else:
            seat = rng.choice(match.to_move())
            moves = match.legal(seat)
            # Even odds would seldom reach a third turned card.
            shy = moves[-1].verb in ("look", "pass") and rng.random() < 0.6
            match = match.apply(seat, moves[-1] if shy else rng.choice(moves))
        states.append(match)
    return states, secret


def sample_record(**changes):
    """A Raub record in which seat 0 is to lead to the second trick."""
    moves = "2 look, 0 accept, 1 follow, 2 fold, 0 exchange 7S, 1 exchange JC, 0 play AD, 1 play 9D"
    deal = {
        "hands": ["AD AH KH 7S", "9D 8H QC JC", "TS 9S 8C 7C"],
        "stock": "TH KD 9H",
        "moves": moves.split(", "),
    }
    record = {
        "format": 1,
        "game": "raub",
        "players": ["North", "East", "South"],
        "rules": {"start": 21},
        "first_dealer": 2,
        "deals": [deal],
    }
    for key, value in changes.items():
        (deal if key in deal else record)[key] = value
    return record


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]
