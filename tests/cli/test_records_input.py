"""Files as people save them, broken ones, and pipes."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cli import main
from bot.cli.json_stream import MAX_CHARACTERS, MAX_DEPTH, records_in
from bot.decoding import decoded
from bot.engine.records import RecordError, write_record
from tests.games.support import EXAMPLES, json_lines, random_game, sample_record

RECORD = sample_record(players=["North č", "East ő", "South ž"])
LINE = json.dumps(RECORD, ensure_ascii=False)
PRETTY = json.dumps(RECORD, ensure_ascii=False, indent=2)
COMMAND = [sys.executable, "-m", "bot"]

fuzz = settings(derandomize=True, database=None, deadline=None, max_examples=200)


def replay(content, *options):
    return CliRunner().invoke(main, ["replay", *options, "-"], input=content, catch_exceptions=False)


def read(data, chunk_size=1000):
    chunks = (data[at : at + chunk_size] for at in range(0, len(data), chunk_size))
    return ["error" if isinstance(value, RecordError) else value for _, value in records_in(decoded(chunks))]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"], ids=repr)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_any_windows_file_reads_the_same_however_it_arrives(encoding, line_end):
    data = f"{PRETTY}\n\n{LINE}\n".replace("\n", line_end).encode(encoding)
    assert read(data) == read(data, chunk_size=1) == [RECORD, RECORD]


@pytest.mark.parametrize("encoding", ["cp1250", "cp1251", "cp1252", "shift_jis"])
@pytest.mark.parametrize("indent", [None, 2])
def test_a_record_in_an_old_code_page_is_told_to_be_saved_as_utf_8(encoding, indent):
    old = json.dumps(sample_record(players=["Žé", "Юг", "南"]), ensure_ascii=False, indent=indent)
    result = replay(f"{old}\n{old}\n".encode(encoding, "ignore") + LINE.encode(), "--json")
    *errors, last = json_lines(result.stdout)
    assert ["save the file as UTF-8" in one["error"] for one in errors] == [True, True]
    assert last["totals"] == [21, 21, 21]


def test_a_name_may_hold_the_replacement_character():
    assert replay(LINE.replace("č", "\ufffd")).exit_code == 0


@pytest.mark.parametrize(
    "text",
    [
        f"\ufeff{LINE}\n\ufeff{LINE}\x1a",
        f"```json\n{PRETTY}\n```\n```\n{LINE}\n```",
        LINE + LINE.replace("21", "21.0"),
    ],
)
def test_joined_files_code_fences_and_decimal_points_do_no_harm(text):
    assert replay(text, "--json").stdout == replay(LINE, "--json").stdout * 2


@pytest.mark.parametrize("whole", [LINE, PRETTY], ids=["one line", "many lines"])
def test_a_record_cut_off_anywhere_gives_one_error_and_spares_the_next(whole):
    for length in range(1, len(whole)):
        for following in (LINE, PRETTY):
            data = f"{whole[:length].rstrip()}\n{following}\n{LINE}".encode()
            assert read(data) == read(data, chunk_size=37) == ["error", RECORD, RECORD], whole[:length]


@pytest.mark.parametrize(
    ("broken", "words"),
    [
        ("hello\nthere", 'line 2: expecting value at "hello"'),
        (PRETTY.replace('"raub",', '"raub"'), "line 5: expecting ',' delimiter at"),
        (PRETTY.replace("21", "21,"), "trailing comma"),
        (LINE.replace('"', "'"), "JSON has no comments, single quotes"),
        (LINE.replace("21}", "21}}"), "extra data at"),
        ("// a game", "JSON has no comments"),
        ('{"format": 1, "deals": [', "the record that starts on line 2 stops before its end"),
        (LINE.replace('"start": 21', '"start": 21, "start": 11'), 'the key "start" is given twice'),
        (LINE.replace("21", "9" * 5000), "thousands of digits"),
        (f"[{LINE}]", "write several records one a line"),
        ("42", "must be a JSON object, not 42"),
        ("[" * 100_000, "64 deep"),
        ('{"a":\n' * 20_000, "64 deep"),
        ('{"game":[\n' * 100_000, "64 deep"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_json_gets_one_error_that_names_the_cause(broken, words):
    result = replay(f"{LINE}\n{broken}\n{LINE}\n", "--json")
    first, error, last = json_lines(result.stdout)
    assert words in error["error"]
    assert (result.exit_code, first, last["totals"]) == (1, last, [21, 21, 21])


@pytest.mark.parametrize(
    ("start", "filling", "errors"),
    [
        ('{"note": "', "x", 1),
        ('{"deals": [', "1,\n", 1),
        ("", "\0", 1),
        ("", "y\n", 2),
        ('oops\n{"a": "', "x", 2),
    ],
)
def test_reading_stops_where_a_stream_has_gone_on_too_long_without_a_record(start, filling, errors):
    def endless():
        yield f"{LINE}\n{start}"
        for _ in range(12):
            yield filling * (MAX_CHARACTERS // 10 // len(filling))
        pytest.fail("It read on.")

    first, *rest = (value for _, value in records_in(endless()))
    assert (first, len(rest)) == (RECORD, errors)
    assert "4,000,000 characters" in rest[-1].cause
    assert "the rest is not read" in rest[-1].cause


@pytest.mark.parametrize(("length", "answers"), [(MAX_CHARACTERS, 2), (MAX_CHARACTERS + 1, 1)])
def test_a_record_may_be_as_long_as_the_limit(length, answers):
    result = replay(LINE[:-1].ljust(length - 1) + "}\n" + LINE, "--json")
    assert (len(json_lines(result.stdout)), result.exit_code) == (answers, 2 - answers)


@pytest.mark.parametrize(("depth", "status"), [(MAX_DEPTH, 0), (MAX_DEPTH + 1, 1)])
def test_nesting_is_allowed_up_to_the_limit(depth, status):
    lists = "[" * (depth - 1) + "]" * (depth - 1)
    assert replay(f'{LINE[:-1]}, "note": {lists}}}').exit_code == status


@pytest.mark.parametrize(
    ("name", "status", "words"),
    [("missing", 2, "cannot read"), (".", 2, "cannot read"), ("empty", 1, "no record")],
)
def test_a_file_without_records_is_explained(tmp_path, name, status, words):
    (tmp_path / "empty").touch()
    result = CliRunner().invoke(main, ["replay", "--json", str(tmp_path / name)])
    assert result.exit_code == status
    assert words in result.output


def test_another_program_can_hold_a_conversation():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    turns = [
        ("{}", ["error"]),
        (LINE, ["finished"]),
        (PRETTY, ["finished"]),
        ("{oops\n", ["error"]),
        (LINE, ["finished"]),
        (f'\n{{"deals": [\n{LINE}\n', ["error", "finished"]),
    ]
    with (
        ThreadPoolExecutor(1) as reader,
        subprocess.Popen([*COMMAND, "replay", "--json", "-"], **pipes) as process,
    ):
        try:
            for said, keys in turns:
                process.stdin.write(said.encode())
                process.stdin.flush()
                for key in keys:
                    assert key in json.loads(reader.submit(process.stdout.readline).result(timeout=60))
        finally:
            process.stdin.close()
    assert process.returncode == 1


def test_a_closed_pipe_ends_the_command_quietly():
    command = [*COMMAND, "replay", str(EXAMPLES / "raub.jsonl")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_console_that_lacks_a_letter_still_gets_its_answer():
    environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
    done = subprocess.run(
        [*COMMAND, "replay", "-"], input=LINE.encode(), capture_output=True, env=environment
    )
    assert done.returncode == 0
    assert b"North ? (seat 0): play AH" in done.stdout


def test_replay_loads_neither_discord_nor_numpy():
    command = [sys.executable, "-X", "importtime", "-m", "bot", "replay", "-"]
    report = subprocess.run(command, input=LINE.encode(), capture_output=True, check=True).stderr.decode()
    loaded = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert loaded & {"click", "discord", "numpy"} == {"click"}


def played_record(name):
    states, secret = random_game(name, 0, deals=2)
    return json.dumps(write_record(states[-1], ["Seat"] * states[-1].players, secret))


def places(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from places(value[key])


SOUND = st.sampled_from([LINE, played_record("raub"), played_record("rikiki")])
WORDS = st.sampled_from(
    ["0", "1", "9", "-1", "²", "play", "bid", "exchange", "discard", "pass", "AH", "7♠", "10", "\ud800"]
)
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text()
    | st.lists(WORDS, max_size=4).map(" ".join),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=4,
)


@fuzz
@given(SOUND, st.data())
def test_a_record_with_any_part_replaced_or_removed_gets_exactly_one_answer(text, data):
    record = json.loads(text)
    holder, key = data.draw(st.sampled_from(list(places(record))))
    if data.draw(st.integers(0, 4)):
        holder[key] = data.draw(JSON)
    else:
        del holder[key]
    result = replay(json.dumps(record), "--json")
    (answer,) = json_lines(result.stdout)
    assert result.exit_code == ("error" in answer) == replay(json.dumps(record)).exit_code


@fuzz
@given(
    SOUND,
    st.integers(4, 300),
    st.integers(0, 9),
    st.binary(max_size=8) | st.text('{}[]",:\\\n 1', max_size=8).map(str.encode),
)
def test_damaged_bytes_never_cost_the_next_record_its_answer(text, at, removed, inserted):
    data = text.encode()
    result = replay(data[:at] + inserted + data[at + removed :] + b"\n" + LINE.encode(), "--json")
    *before, last = json_lines(result.stdout)
    assert before
    assert last == json.loads(replay(LINE, "--json").stdout)


@fuzz
@given(st.binary())
def test_any_bytes_at_all_get_only_errors(data):
    assert all("error" in answer for answer in json_lines(replay(data, "--json").stdout))
