import os
import re
import traceback
from pathlib import Path

import pytest

from bot.settings import BadSetting, Settings, misspelt_names

TOKEN = "made-up.for.these_tests-and-quite-long"
PLAIN = f"DISCORD_TOKEN={TOKEN}\nADUT_DATABASE=čaša.db\nADUT_PACE_SECONDS=0.5\n"
EXAMPLE = Path(__file__).parents[1] / ".env.example"


@pytest.fixture(autouse=True)
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", {"HOME": "/home/north", "USERPROFILE": "/home/north"})

    def save(text, encoding="utf-8"):
        Path(".env").write_bytes(text.encode(encoding))

    return save


def read():
    settings = Settings()
    return settings.token.get_secret_value(), str(settings.database), settings.pace_seconds


def complaint():
    with pytest.raises(BadSetting) as caught:
        Settings()
    assert TOKEN not in "".join(traceback.format_exception(caught.value))
    return str(caught.value)


def test_nothing_needs_to_be_set():
    assert read() == ("", "adut.db", 1.5)
    assert (Settings().health_port, Settings().health_host) == (None, "127.0.0.1")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_is_read_however_it_was_saved(saved, encoding, newline):
    saved(PLAIN.replace("\n", newline), encoding)
    assert read() == (TOKEN, "čaša.db", 0.5)


@pytest.mark.parametrize(
    "line",
    [
        'DISCORD_TOKEN="{}"',
        "DISCORD_TOKEN='{}'",
        "DISCORD_TOKEN=“{}”",
        "DISCORD_TOKEN=<{}>",
        "export DISCORD_TOKEN={}",
        "  DISCORD_TOKEN = {}  ",
        "discord_token={} # from the Portal",
        "DISCORD_TOKEN=Bot {}",
        'DISCORD_TOKEN="Bot {}"',
        "DISCORD_TOKEN={}\u200b",
        "DISCORD_TOKEN={}\nDISCORD_TOKEN=",
    ],
)
def test_a_token_is_found_however_it_was_pasted(saved, line):
    saved(line.format(TOKEN))
    assert read()[0] == TOKEN


def test_quotes_that_docker_leaves_in_the_environment_are_dropped():
    os.environ |= {"DISCORD_TOKEN": f'"{TOKEN}"\r', "ADUT_PACE_SECONDS": "'2'"}
    assert read() == (TOKEN, "adut.db", 2)


def test_a_line_that_powershell_appended_is_read(saved):
    Path(".env").write_bytes(b"ADUT_PACE_SECONDS=2\n" + f"DISCORD_TOKEN={TOKEN}\r\n".encode("utf-16-le"))
    assert read() == (TOKEN, "adut.db", 2)


def test_arguments_win_over_the_environment_and_that_over_the_file(saved):
    saved(PLAIN)
    os.environ |= {"ADUT_PACE_SECONDS": "2", "DISCORD_TOKEN": ""}
    assert read() == (TOKEN, "čaša.db", 2)
    assert Settings(ADUT_PACE_SECONDS=3).pace_seconds == Settings(pace_seconds=3).pace_seconds == 3
    assert Settings(_env_file=None).database == Path("adut.db")


def test_other_programs_variables_are_not_taken_for_ours():
    os.environ |= {"TOKEN": "theirs", "DATABASE": "theirs"}
    assert read() == ("", "adut.db", 1.5)
    assert misspelt_names() == []


def test_an_empty_value_means_the_default(saved):
    saved('ADUT_DATABASE=\nADUT_PACE_SECONDS=""\nADUT_HEALTH_PORT= \n')
    assert Settings() == Settings(_env_file=None)


def test_a_decimal_comma_is_understood(saved):
    saved("ADUT_PACE_SECONDS=0,75")
    assert Settings().pace_seconds == 0.75


@pytest.mark.parametrize("quote", ["", '"', "'"])
def test_backslashes_in_a_path_are_no_escapes(saved, quote):
    saved(rf"ADUT_DATABASE={quote}C:\adut\new games\table.db{quote}")
    assert read()[1] == r"C:\adut\new games\table.db"


@pytest.mark.parametrize("home", ["~", "$HOME", "${HOME}"])
def test_a_path_may_start_at_home(saved, home):
    saved(f"ADUT_DATABASE={home}/adut.db")
    assert Settings().database == Path("/home/north/adut.db")


@pytest.mark.parametrize(
    "line",
    [
        *(f"ADUT_PACE_SECONDS={value}" for value in ("fast", "-1", "11", "nan", "1,500", TOKEN)),
        *(f"ADUT_HEALTH_PORT={value}" for value in ("0", "70000", "80.5")),
        *(f"ADUT_HEALTH_HOST={value}" for value in ("localhost:80", "http://localhost", "a..b")),
        *(f"ADUT_DATABASE={value}" for value in (":memory:", "sqlite:///adut.db", ".")),
        f"DISCORD_TOKEN={TOKEN} ADUT_PACE_SECONDS=1",
        f"DISCORD_TOKEN={TOKEN}…",
    ],
)
def test_a_bad_value_is_named_with_what_would_do(saved, line):
    saved(line)
    assert re.fullmatch(rf"{line.partition('=')[0]} cannot be .+; make it .+\.", complaint())


@pytest.mark.parametrize(
    "line", ["{}", "DISCORD_TOKEN: {}", 'DISCORD_TOKEN="{}', "set DISCORD_TOKEN={}", "$env:DISCORD_TOKEN={}"]
)
def test_a_line_that_sets_nothing_is_refused_by_its_number(saved, line):
    saved(f"# Adut\n\n{line.format(TOKEN)}\n")
    assert complaint().startswith("Line 3 of .env is not of the form NAME=value")


def test_an_old_code_page_is_refused_only_where_it_matters(saved):
    saved(f"# čaša\nDISCORD_TOKEN={TOKEN}", "cp1250")
    assert read()[0] == TOKEN
    saved(PLAIN, "cp1250")
    assert complaint() == "Line 2 of .env has unreadable letters; save the file as UTF-8."


def test_a_path_that_the_locale_cannot_spell_is_refused(saved, monkeypatch):
    saved(PLAIN)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsencode", lambda path: str(path).encode("ascii"))
        with pytest.raises(BadSetting, match="set PYTHONUTF8=1"):
            Settings()


def test_misspelt_names_are_pointed_out(saved):
    saved("ADUT_DATABSE=x.db\nDISCORD_BOT_TOKEN=x\nADUT_COLOUR=red\nEDITOR=vi")
    colour, database, token = misspelt_names()
    assert colour.startswith("ADUT_COLOUR is not a setting")
    assert database == "ADUT_DATABSE is not a setting and is ignored; did you mean ADUT_DATABASE?"
    assert token.endswith("did you mean DISCORD_TOKEN?")


def test_the_token_stays_out_of_a_printed_setting(saved):
    saved(PLAIN)
    assert TOKEN not in f"{Settings()} {Settings()!r}"


def test_the_example_file_and_the_manual_name_every_setting(saved):
    names = {field.alias for field in Settings.model_fields.values()}
    assert set(re.findall(r"(\w+)=", EXAMPLE.read_text())) == names
    manual = (EXAMPLE.parent / "docs" / "hosting.md").read_text(encoding="utf-8")
    assert set(re.findall(r"^\| `((?:ADUT|DISCORD)_\w+)` \|", manual, re.MULTILINE)) == names
    saved(EXAMPLE.read_text().replace("# ADUT_", "ADUT_"))
    assert Settings(health_port=None) == Settings(_env_file=None)
