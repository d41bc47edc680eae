import os
import re
import traceback
from pathlib import Path

import pytest

from bot.settings import BadSetting, Settings, misspelt_names, without_token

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
        'DISCORD_TOKEN="Bot {}"',
        "export DISCORD_TOKEN={}",
        "  DISCORD_TOKEN = {}  ",
        "discord_token={} # from the Portal",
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


@pytest.mark.parametrize("form", [" {} ", '"{}"', "{} # a remark", "'{}'\t# a remark\r", "{}\n"])
def test_what_docker_and_systemd_leave_around_a_value_is_dropped(form):
    plain = {
        "DISCORD_TOKEN": TOKEN,
        "ADUT_BACKUPS_KEPT": "3",
        "ADUT_HEALTH_PORT": "80",
        "ADUT_HEALTH_HOST": "::",
    }
    os.environ |= {name: form.format(value) for name, value in plain.items()}
    got = Settings()
    assert (read()[0], got.backups_kept, got.health_port, got.health_host) == (TOKEN, 3, 80, "::")


@pytest.mark.parametrize("nothing", ["", " ", '""', "\r"])
def test_an_empty_variable_does_not_hide_the_file(saved, nothing):
    saved(PLAIN)
    os.environ |= {field.alias: nothing for field in Settings.model_fields.values()}
    assert read() == (TOKEN, "čaša.db", 0.5)


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("adut.db # in /data", "a comment"),
        ('"adut.db" # the games', "a comment"),
        (f"adut.db DISCORD_TOKEN={TOKEN}", "another setting"),
        *((f"{start}/adut.db", "a variable") for start in ("$STATE_DIRECTORY", "${DATA}", "%S", "%DATA%")),
    ],
)
def test_a_path_that_was_passed_on_unread_is_refused_unless_it_exists(value, cause):
    os.environ["ADUT_DATABASE"] = value
    assert re.match(f"ADUT_DATABASE holds .*{cause}", complaint())
    meant = Path(value.strip('"'))
    meant.parent.mkdir(exist_ok=True)
    meant.touch()
    assert Settings().database == meant


@pytest.mark.parametrize(
    ("value", "advice"), [("/run/secrets/token", "in DISCORD_TOKEN_FILE"), ("${TOKEN}", "and nothing else")]
)
def test_what_only_stands_for_a_token_is_refused(value, advice):
    os.environ["DISCORD_TOKEN"] = value
    assert advice in complaint()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("form", ["{}", "{}\n", '"{}" \r\n\r\n', "# Adut\n{}\n"])
def test_the_token_may_come_from_a_file(saved, tmp_path, form, encoding):
    Path("token").write_bytes(form.format(TOKEN).encode(encoding))
    saved("DISCORD_TOKEN=")
    os.environ |= {
        "CREDENTIALS_DIRECTORY": str(tmp_path),
        "DISCORD_TOKEN_FILE": '"$CREDENTIALS_DIRECTORY/token"',
    }
    assert read()[0] == TOKEN
    assert misspelt_names() == []


@pytest.mark.parametrize(
    ("path", "text", "cause"),
    [
        (TOKEN, "", "cannot be read"),
        (".", "", "cannot be read"),
        ("token", "\n", "is empty"),
        ("token", f"DISCORD_TOKEN={TOKEN}", "holds something besides"),
        ("token", f"{TOKEN}\n{TOKEN}", "holds something besides"),
    ],
)
def test_a_token_file_that_will_not_do_stops_only_what_needs_a_token(path, text, cause):
    Path("token").write_text(text)
    os.environ |= {"DISCORD_TOKEN_FILE": path, "ADUT_DATABASE": "games.db"}
    assert complaint().startswith(f"The file that DISCORD_TOKEN_FILE names {cause}")
    assert without_token().database == Path("games.db")


def test_two_tokens_are_refused_unless_they_agree(saved):
    Path("token").write_text(TOKEN)
    saved(f"DISCORD_TOKEN_FILE=token\nDISCORD_TOKEN={TOKEN}")
    assert read()[0] == TOKEN
    os.environ["DISCORD_TOKEN"] = "another"
    assert "give different tokens; unset one" in complaint()


def test_a_line_that_powershell_appended_in_another_encoding_is_named(saved):
    Path(".env").write_bytes(b"ADUT_PACE_SECONDS=2\n" + f"DISCORD_TOKEN={TOKEN}\r\n".encode("utf-16-le"))
    assert complaint() == "Line 2 of .env has unreadable letters; save the file as UTF-8."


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
        f"DISCORD_TOKEN=DISCORD_TOKEN={TOKEN}",
        *(f"ADUT_BACKUPS_KEPT={value}" for value in ("-1", "a week", "1.5")),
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


def test_a_decimal_comma_is_understood(saved):
    saved("ADUT_PACE_SECONDS=0,75")
    assert Settings().pace_seconds == 0.75
