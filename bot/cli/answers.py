"""Works out what `replay` and `advise` say about one record, for programs and for people."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from bot.engine import shuffle
from bot.engine.cards import sorted_hand
from bot.engine.computer import Level, choose
from bot.engine.match import Match
from bot.engine.moves import Fault, IllegalMove, Move
from bot.engine.notation import printable
from bot.engine.records import Record, RecordError, RefusedMove, read_record
from bot.games.registry import GAMES
from bot.text.cards import suit_sign
from bot.text.language import translator
from bot.text.refusals import explain

_LONGEST_NAME = 32


class Answer(NamedTuple):
    data: dict[str, object]
    lines: list[str]


def replay(data: object) -> Answer:
    record = read_record(data, GAMES)
    match = record.match
    legal = {seat: [str(move) for move in match.legal(seat)] for seat in sorted(match.to_move())}
    answer = Answer(
        {
            "finished": match.finished,
            "totals": match.totals,
            "winners": match.winners,
            "deals": [{"tricks": result.tricks, "scores": result.scores} for result in match.results],
            "legal": legal,
        },
        [_heading(match), *_score_sheet(record), _state(record)],
    )
    answer.lines.extend(f"  {_who(record, seat)}: {_choices(match, seat)}" for seat in legal)
    if record.secret:
        digest = shuffle.commitment(record.secret)
        answer.data["shuffle"] = {"checked": True, "hash": digest}
        answer.lines.append("Shuffle: the first dealer and every deal follow from the secret.")
        answer.lines.append(f"Its hash, to compare with the one under Scores in Discord: {digest}")
    elif isinstance(data, dict) and "shuffle" in data:
        answer.data["shuffle"] = {"checked": False}
        answer.lines.append("Shuffle: not checked, as it is not a method that this version of Adut knows.")
    return answer


def advise(data: object, level: Level, seed: int) -> Answer:
    record = read_record(data, GAMES)
    moves = {seat: str(move) for seat, move in _computer_moves(record.match, level, seed).items()}
    lines = [f"{_who(record, seat)}: {move}" for seat, move in moves.items()]
    return Answer({"moves": moves}, lines or [f"Nobody is to move. {_state(record)}"])


def refusal(error: RecordError) -> Answer:
    cause = error.cause if isinstance(error.cause, str) else _illegal(error.cause, error.attempt)
    place = {key: number for key, number in (("deal", error.deal), ("move", error.move)) if number}
    where = ", ".join(f"{key} {number}" for key, number in place.items())
    return Answer({"error": cause, **place}, [f"Error in {where}: {cause}" if where else f"Error: {cause}"])


def _computer_moves(match: Match, level: Level, seed: int) -> dict[int, Move]:
    # A card on the forehead is forced, and is not in its seat's view.
    if forced := match.forced():
        return dict([forced])
    return {seat: choose(match.view(seat), level, seed) for seat in sorted(match.to_move())}


def _illegal(illegal: IllegalMove, attempt: RefusedMove | None) -> str:
    if attempt is None:
        return explain(translator(), illegal)
    match, seat, move = attempt
    refused = f'seat {seat} may not make the move "{move}".'
    if illegal.fault is Fault.NO_DEAL:
        return f"{refused} The deal is already over."
    if illegal.fault is Fault.NOT_YOUR_TURN:
        return f"{refused} It is the turn of seat {' or '.join(map(str, sorted(match.to_move())))}."
    reason = explain(translator(), illegal, match.rules.shown_pack)
    if illegal.suit:
        # The suit is named too, and not every console can show its sign.
        reason = reason.replace(f"{suit_sign(illegal.suit, match.rules.shown_pack)} ", "")
    if illegal.fault is Fault.STOCK_NOT_RECORDED:
        return f"{refused} {reason}"
    return f"{refused} {reason} Allowed: {_choices(match, seat)}."


def _choices(match: Match, seat: int) -> str:
    legal = match.legal(seat)
    fewest, most = len(legal[0].cards), len(legal[-1].cards)
    if match.game.verbs[legal[0].verb].cards[-1] < 2 or not most:
        return ", ".join(map(str, legal))
    # Every choice of several cards would fill a screen.
    verbs = " or ".join(dict.fromkeys(move.verb for move in legal))
    cards = sorted_hand({card for move in legal for card in move.cards})
    return f"{verbs} {f'{fewest} to ' * (fewest < most)}{most} of {' '.join(cards)}"


def _name(record: Record, seat: int) -> str:
    return printable(" ".join(record.players[seat].split())[:_LONGEST_NAME]) or f"Seat {seat}"


def _who(record: Record, seat: int) -> str:
    return f"{_name(record, seat)} (seat {seat})"


def _heading(match: Match) -> str:
    changed = [f"{key} {json.dumps(value)}" for key, value in match.rules.differences().items()]
    rules = f"house rules: {', '.join(changed)}" if changed else "traditional rules"
    return f"{match.game.title}, {match.players} players, {rules}"


def _state(record: Record) -> str:
    match = record.match
    if match.finished:
        names = translator().listing(_name(record, seat) for seat in match.winners)
        return f"Finished: {names} {'wins' if len(match.winners) == 1 else 'share the win'}."
    if match.awaits_deal:
        return f"Not finished: deal {match.deal_number + 1} comes next."
    return f"Deal {match.deal_number} is under way. To move:"


def _score_sheet(record: Record) -> list[str]:
    match = record.match
    seats = range(match.players)
    rows = [
        ["Deal", *(_name(record, seat) for seat in seats), ""],
        *(
            [str(number), *(match.game.cell(result, seat) for seat in seats), match.game.remark(result)]
            for number, result in enumerate(match.results, 1)
        ),
        ["Total", *map(str, match.totals), ""],
    ]
    legend = [match.game.legend] if match.results else []
    return [*legend, "", *_aligned(rows), ""]


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """Aligns the columns to the right, except the last, which is a note."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["   ".join([*map(str.rjust, row[:-1], widths), row[-1]]).rstrip() for row in rows]
