"""What `adut replay` and `adut advise` answer."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.engine import shuffle
from bot.engine.records import write_record
from bot.games.registry import GAMES
from tests.games.support import EXAMPLES, json_lines, random_game, sample_record

MANUAL = Path(__file__).parents[2] / "docs" / "programmers" / "records.md"


def adut(command, *records):
    text = "\n".join(map(json.dumps, records))
    return CliRunner().invoke(main, [*command.split(), "-"], input=text, catch_exceptions=False)


def comparable(answer):
    if "error" in answer:
        return {**answer, "error": bool(answer["error"])}
    return {**answer, "legal": {seat: sorted(moves) for seat, moves in answer["legal"].items()}}


def rikiki(hands, moves=(), **rules):
    return sample_record(game="rikiki", rules=rules, hands=hands, stock="5H", moves=list(moves))


@pytest.mark.parametrize(
    "name", ["edges", "raub", "raub-house", "raub-rob", "rikiki", "rikiki-house", "ninety-nine"]
)
def test_replay_agrees_with_every_example(name):
    expected = json_lines((EXAMPLES / f"{name}.expected.jsonl").read_text())
    result = CliRunner().invoke(main, ["replay", "--json", str(EXAMPLES / f"{name}.jsonl")])
    assert list(map(comparable, json_lines(result.stdout))) == list(map(comparable, expected))
    assert result.exit_code == any("error" in answer for answer in expected)


def test_the_help_names_every_game():
    shown = re.sub(r"\s", "", CliRunner().invoke(main, ["--help"]).stdout)
    assert [game.title for game in GAMES.values() if game.title not in shown] == []


def test_the_manual_shows_what_replay_prints():
    record, for_people, for_programs = re.findall(
        r"```(?:json|text)\n(.*?)```", MANUAL.read_text("utf-8"), re.S
    )[:3]
    assert adut("replay", json.loads(record)).stdout == for_people
    assert adut("replay --json", json.loads(record)).stdout == for_programs


def test_people_see_who_declared_who_folded_and_who_won():
    deal = {"hands": ["AD AH KH 7S", "9D 8H QC JC"], "stock": "TH"}
    deals = [{**deal, "moves": [f"{seat} raub", f"{1 - seat} fold"]} for seat in (0, 1, 0)]
    record = sample_record(players=["North", "East"], first_dealer=0, rules={"start": 5}, deals=deals)
    lines = [" ".join(line.split()) for line in adut("replay", record).stdout.splitlines()]
    assert lines[-4:] == ["3 *4 -4 fold raub", "Total -3 1", "", "Finished: North wins."]


@pytest.mark.parametrize(
    ("kept", "move", "reason"),
    [
        (1, "1 pass", "It is the turn of seat 0."),
        (7, "1 play 8H", "You must play the suit led: diamonds. Allowed: play 9D."),
        (4, "0 exchange 8C", "That card is not in your hand. Allowed: exchange 0 to 4 of 7S AH KH AD."),
    ],
)
def test_an_illegal_move_is_named_with_its_seat_and_what_was_allowed(kept, move, reason):
    record = sample_record(moves=[*sample_record()["deals"][0]["moves"][:kept], move])
    words = f'seat {move[0]} may not make the move "{move[2:]}". {reason}'
    assert json.loads(adut("replay --json", record).stdout) == {"error": words, "deal": 1, "move": kept + 1}
    assert adut("advise", record).stdout == f"Error in deal 1, move {kept + 1}: {words}\n"


def test_a_name_cannot_steer_the_terminal():
    shown = adut("replay", sample_record(players=["\x1b[2JNorth", "East\ud800", ""])).stdout
    assert shown.split()[5:10] == ["Deal", r"\x1b[2JNorth", r"East\ud800", "Seat", "2"]


def test_replay_confirms_a_shuffle_and_prints_its_hash():
    states, secret = random_game("rikiki", 0, deals=2)
    record, digest = write_record(states[-1], ["North", "East", "South"], secret), shuffle.commitment(secret)
    assert json.loads(adut("replay --json", record).stdout)["shuffle"] == {"checked": True, "hash": digest}
    assert digest in adut("replay", record).stdout


def test_another_programs_shuffle_is_reported_as_not_checked():
    record = sample_record(shuffle={"seed": 7})
    result = adut("replay --json", record)
    assert (result.exit_code, json.loads(result.stdout)["shuffle"]) == (0, {"checked": False})
    assert "not checked" in adut("replay", record).stdout


@pytest.mark.parametrize("level", ["easy", "normal", "strong"])
def test_advise_gives_a_legal_move_for_every_seat_that_may_move(level):
    records = [sample_record(), rikiki(["AS", "KS", "2C"], ["1 bid 0"]), sample_record(deals=[])]
    advice = json_lines(adut(f"advise --json --level {level} --seed -1", *records).stdout)
    for advised, replayed in zip(advice, json_lines(adut("replay --json", *records).stdout), strict=True):
        assert advised["moves"].keys() == replayed["legal"].keys()
        assert all(move in replayed["legal"][seat] for seat, move in advised["moves"].items())


def test_advise_plays_a_forehead_card_that_its_seat_cannot_see():
    record = rikiki(["AS", "KS", "2C"], ["0 bid 1", "1 bid 0", "2 bid 0"])
    assert adut("advise", record).stdout == "North (seat 0): play AS\n"


def test_seeded_advice_depends_neither_on_hidden_cards_nor_on_the_records_before():
    worlds = [rikiki([own, "KS", "2C"]) for own in ("AH", "3D", "QS", "2H")]
    for seed in range(5):
        advice = json_lines(adut(f"advise --json --level easy --seed {seed}", *worlds).stdout)
        assert len({answer["moves"]["0"] for answer in advice}) == 1
