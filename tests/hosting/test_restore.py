import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.store import schema
from bot.store.lock import sole_use_of
from tests.support.store import another_program, release_files, start_on

DATABASE, COPY, KEPT = Path("adut.db"), Path("copy.db"), Path("adut.db.replaced-1.bak")


@pytest.fixture
def backed_up(adut):
    start_on(DATABASE)
    run(DATABASE, "INSERT INTO meta VALUES ('age', 'old')")
    adut("backup", COPY)
    run(DATABASE, "UPDATE meta SET value = 'new'")


def run(path, statement):
    with another_program(path) as db:
        return db.execute(statement).fetchone()


def age(path):
    return run(path, "SELECT value FROM meta")[0]


def miscount_free_pages(path):
    with path.open("r+b") as file:
        file.seek(36)
        file.write(b"\0\0\0\x63")


def contents():
    found = (path for path in Path().iterdir() if not path.name.endswith((".lock", "-shm")))
    return {path.name: path.read_bytes() for path in found}


def refusal(adut, source):
    before, result = contents(), adut("restore", source)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert contents() == before
    return result.stderr


async def test_a_game_goes_on_from_where_it_was_restored(club, adut_beside):
    people = await club.game("raub", 3, start=5)
    (backed_up,) = club.services.tables.all()
    copy = adut_beside("backup").stdout.strip()
    await club.on_turn(people).move()
    assert "Adut is running on" in adut_beside("restore", copy).stderr

    def restore():
        release_files()
        adut_beside("restore", copy).check_returncode()

    await club.restart(meanwhile=restore)

    assert club.services.tables.find(backed_up.id).match == backed_up.match
    for person in people:
        await person.look()
    await club.play(people)
    assert club.table().is_final


def test_what_is_replaced_is_kept_and_can_be_restored_in_turn(backed_up, adut):
    copy = COPY.read_bytes()
    COPY.chmod(0o644)
    assert f"kept as {KEPT.resolve()}." in adut("restore", COPY).stdout
    assert (age(DATABASE), age(KEPT), COPY.read_bytes()) == ("old", "new", copy)
    assert os.name != "posix" or DATABASE.stat().st_mode & 0o777 == 0o600
    adut("restore", KEPT)
    assert (age(DATABASE), age(KEPT), age("adut.db.replaced-2.bak")) == ("new", "new", "old")
    assert len(contents()) == 4


@pytest.mark.parametrize("is_lost", [False, True])
def test_the_log_that_a_crash_left_is_kept_and_not_applied_to_the_copy(backed_up, adut, tmp_path, is_lost):
    with another_program(DATABASE) as db:
        db.execute("UPDATE meta SET value = 'in the log'")
        crashed = shutil.copytree(tmp_path, tmp_path / "crashed") / "adut.db"
    if is_lost:
        crashed.unlink()
    assert adut("restore", COPY, ADUT_DATABASE=str(crashed)).exit_code == 0
    assert age(crashed) == "old"
    if is_lost:
        assert b"in the log" in (crashed.parent / f"{KEPT}-wal").read_bytes()
    else:
        assert age(crashed.parent / KEPT) == "in the log"


def test_a_ruined_database_is_replaced_and_kept_as_it_is(backed_up, adut):
    DATABASE.write_bytes(b"ruined" * 999)
    assert adut("restore", COPY).exit_code == 0
    assert (age(DATABASE), KEPT.read_bytes()) == ("old", b"ruined" * 999)


@pytest.mark.parametrize("left", [b"ruined" * 999, b"", None], ids=["ruined", "emptied", "lost"])
def test_it_says_when_it_cannot_read_who_has_deleted_their_data(backed_up, adut, left):
    assert "could not be read" not in adut("restore", COPY).stdout
    DATABASE.unlink()
    if left is not None:
        DATABASE.write_bytes(left)
    assert "deletions could not be read" in adut("restore", COPY).stdout


def test_on_a_new_machine_it_needs_no_token_and_takes_standard_input(backed_up):
    settings = {"ADUT_DATABASE": "new/adut.db", "DISCORD_TOKEN_FILE": "not-yet"}
    result = CliRunner().invoke(main, ["restore", "-"], input=COPY.read_bytes(), env=settings)
    assert result.output.endswith("adut.db is restored.\n")
    assert age("new/adut.db") == "old"
    assert not list(Path("new").glob(".*"))


def test_a_database_of_an_earlier_release_is_restored_and_then_upgraded(adut):
    shutil.copy(Path(__file__).parents[1] / "releases" / "1.0.0" / "adut.sqlite", COPY)
    adut("restore", COPY)
    start_on(DATABASE)
    assert run(DATABASE, "PRAGMA user_version") == (len(schema.migrations()),)
    assert run(DATABASE, "SELECT count(*) FROM games") == run(COPY, "SELECT count(*) FROM games") != (0,)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda: COPY.unlink(), "cannot be read (No such file"),
        (lambda: COPY.write_bytes(b""), "is empty"),
        (lambda: COPY.write_text("These are notes. " * 99), "(file is not a database)"),
        (lambda: COPY.write_bytes(COPY.read_bytes()[:-4096]), "is no sound backup"),
        (lambda: run(COPY, "PRAGMA user_version = 999"), "was written by a newer Adut"),
        (lambda: run(COPY, "PRAGMA application_id = 7"), "is another program's database"),
        (lambda: miscount_free_pages(COPY), "is damaged"),
    ],
)
def test_an_unfit_copy_changes_nothing(backed_up, adut, spoil, cause):
    spoil()
    assert cause in refusal(adut, COPY)


def test_neither_the_database_itself_nor_one_in_use_is_replaced(backed_up, adut):
    assert "is the database itself" in refusal(adut, DATABASE)
    with sole_use_of(DATABASE, ""):
        assert "Adut is running on adut.db; stop it first" in refusal(adut, COPY)
    with another_program(DATABASE) as db:
        db.execute("SELECT * FROM meta").fetchall()
        assert "close the program that holds it open" in adut("restore", COPY).stderr


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="Only root can give a file away")
def test_restored_by_root_it_stays_the_bots(backed_up, adut):
    os.chown(DATABASE, 10001, 10001)
    adut("restore", COPY)
    assert (age(DATABASE), DATABASE.stat().st_uid) == ("old", 10001)
