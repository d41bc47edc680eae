"""Reads the settings from the environment and from a .env file."""

import difflib
import io
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from dotenv.parser import parse_stream
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.decoding import UNREADABLE, decoded

ENV_FILE = Path(".env")
# Docker and cmd.exe leave quotes in a value, and word processors curl them.
_WRAPPING = " \t\r\n\u00a0\u200b\ufeff\"'“”„‘’"
_TOKEN = re.compile(r"[\w.-]*", re.ASCII)
# Anything longer might be a token on the wrong line.
_LONGEST_ECHO = 20
# Docker and systemd pass a comment, a second setting or a variable on as it was typed.
_LEFT_IN_A_PATH = re.compile(r"\s#|^#\s|\s(ADUT|DISCORD)_\w+=|\$[{A-Za-z_]|^%[A-Za-z]$|%\w+%|^~")


class BadSetting(ValueError):
    """Its message is one sentence that says what to do, and never holds the token."""


class Settings(BaseSettings):
    """Arguments win over the environment, and that over the file. An empty value counts as none."""

    model_config = SettingsConfigDict(frozen=True, hide_input_in_errors=True, extra="ignore")

    token: SecretStr = Field(
        default=SecretStr(""),
        alias="DISCORD_TOKEN",
        description="the Portal's bot token and nothing else (a path goes in DISCORD_TOKEN_FILE)",
    )
    token_file: Path | None = Field(
        default=None,
        alias="DISCORD_TOKEN_FILE",
        repr=False,
        description="the path of a file that holds the token",
    )
    database: Path = Field(
        default=Path("adut.db"), alias="ADUT_DATABASE", description="the path of a file, such as adut.db"
    )
    backups_kept: int = Field(
        default=7,
        ge=0,
        alias="ADUT_BACKUPS_KEPT",
        description="a whole number, such as 7, or 0 for no backups",
    )
    pace_seconds: float = Field(
        default=1.5, ge=0, le=10, alias="ADUT_PACE_SECONDS", description="a number from 0 to 10, such as 1.5"
    )
    health_port: int | None = Field(
        default=None, ge=1, le=65535, alias="ADUT_HEALTH_PORT", description="a port from 1 to 65535, or empty"
    )
    health_host: str = Field(
        default="127.0.0.1",
        pattern=r"^([\w-]{1,63}(\.[\w-]{1,63})*|[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*)$",
        alias="ADUT_HEALTH_HOST",
        description="an address with no port, such as 127.0.0.1",
    )

    def __init__(self, _env_file: Path | str | None = ENV_FILE, **values: Any) -> None:
        # Populating by name would also take other programs' TOKEN and DATABASE from the environment.
        names = {field: info.alias for field, info in Settings.model_fields.items()}
        given = _given(_env_file) | {names.get(key) or key: value for key, value in values.items()}
        try:
            super().__init__(**{name: given[name] for name in given.keys() & _EXPECTED.keys()})
        except ValidationError as error:
            first = error.errors()[0]
            if isinstance(cause := first.get("ctx", {}).get("error"), BadSetting):
                raise cause from None
            name, value = str(first["loc"][0]), str(first["input"])
            shown = "what it is now" if "TOKEN" in name or len(value) > _LONGEST_ECHO else repr(value)
            raise BadSetting(f"{name} cannot be {shown}; make it {_EXPECTED[name]}.") from None

    @model_validator(mode="before")
    @classmethod
    def _with_token_from_file(cls, given: dict[str, object]) -> dict[str, object]:
        values = {name: one for name, one in given.items() if not isinstance(one, str) or _bare(name, one)}
        if path := values.get("DISCORD_TOKEN_FILE"):
            filed = _token_in(_expanded(str(path)))
            if values.setdefault("DISCORD_TOKEN", filed) != filed:
                raise BadSetting("DISCORD_TOKEN and DISCORD_TOKEN_FILE give different tokens; unset one.")
        return values

    @field_validator("token")
    @classmethod
    def _only_a_token(cls, token: SecretStr) -> SecretStr:
        if not _TOKEN.fullmatch(token.get_secret_value()):
            raise ValueError
        return token

    @field_validator("database")
    @classmethod
    def _file_path(cls, path: Path) -> Path:
        # SQLite would keep ":memory:" nowhere, and a URL would become a folder of that name.
        if re.match(r":memory:|[a-z+]{4,}:", str(path)) or not path.name or not str(path).isprintable():
            raise ValueError
        path = _expanded(str(path))
        try:
            os.fsencode(path)
        except UnicodeError:
            raise BadSetting("ADUT_DATABASE has letters that this locale lacks; set PYTHONUTF8=1.") from None
        # An empty database would be made under the mistaken name. What exists already is surely meant.
        if any(_LEFT_IN_A_PATH.search(at.name) and not os.path.lexists(at) for at in (path, *path.parents)):
            raise BadSetting(
                "ADUT_DATABASE holds a comment, another setting or a variable that has no value here; "
                "write the path out, alone on its line."
            )
        return path


_EXPECTED = {str(info.alias): info.description for info in Settings.model_fields.values()}


def misspelt_names() -> list[str]:
    """Returns a warning for each unknown name. None is an error, since Kubernetes makes up ADUT_ names."""
    sentences = []
    for name in sorted(_given(ENV_FILE).keys() - _EXPECTED.keys()):
        ours = name.startswith("ADUT_")
        if meant := difflib.get_close_matches(name, _EXPECTED, 1, 0.7 if ours else 0.85):
            sentences.append(f"{name} is not a setting and is ignored; did you mean {meant[0]}?")
        elif ours and name.isidentifier():
            sentences.append(f"{name} is not a setting and is ignored; Adut reads {', '.join(_EXPECTED)}.")
    return sentences


def without_token() -> Settings:
    """A command that never logs in may be run by somebody who cannot read the token's file."""
    return Settings(token="", token_file="")


def _given(env_file: Path | str | None) -> dict[str, Any]:
    """Merges the file and the environment, leaving out the empty values, which must hide no others."""
    pairs = [*(_lines_of(Path(env_file)) if env_file else ()), *os.environ.items()]
    return {name.upper(): bare for name, value in pairs if (bare := _bare(name.upper(), value))}


def _bare(name: str, value: str) -> str:
    """Docker and systemd leave a comment in a value. Only a path could have a # of its own."""
    is_path = name in ("ADUT_DATABASE", "DISCORD_TOKEN_FILE")
    value = (value if is_path else re.sub(r"(^|\s)#.*", "", value)).strip(_WRAPPING)
    if name == "DISCORD_TOKEN":
        return re.sub(r"(?i)^bot\s+", "", value).strip("<>`")
    # With three digits after it, a comma may as well mark thousands.
    return re.sub(r"^(\d*),(\d\d?)$", r"\1.\2", value) if name == "ADUT_PACE_SECONDS" else value


def _expanded(path: str) -> Path:
    return Path(os.path.expanduser(os.path.expandvars(path)))  # noqa: PTH111 - pathlib's raises


def _text_of(path: Path, name: str) -> str:
    try:
        return "".join(decoded([path.read_bytes()]))
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", "set PYTHONUTF8=1")
        raise BadSetting(f"{name} cannot be read ({cause}); check its path and its rights.") from None


def _token_in(path: Path) -> str:
    """No message shows the path, which may be the token, pasted on the wrong line."""
    the_file = "The file that DISCORD_TOKEN_FILE names"
    token = _bare("DISCORD_TOKEN", _text_of(path, the_file))
    if not token or not _TOKEN.fullmatch(token):
        fault = "holds something besides a token" if token else "is empty"
        raise BadSetting(f"{the_file} {fault}; put only the token from the Portal's Bot page in it.")
    return token


def _lines_of(path: Path) -> Iterator[tuple[str, str]]:
    """Uses dotenv's parser, because its reader takes one encoding and skips a line that it cannot parse."""
    # A folder of that name is somebody's virtual environment.
    text = _text_of(path, str(path)) if path.exists() and not path.is_dir() else ""
    # NUL hides each backslash from the parser, which would see escapes in a quoted Windows path.
    text = text.translate(str.maketrans({"\\": "\0", "\0": UNREADABLE, "\ufeff": None, "\x1a": None}))
    for key, value, original, is_broken in parse_stream(io.StringIO(text)):
        number = original.line + original.string.removesuffix(original.string.lstrip()).count("\n")
        if UNREADABLE in (original.string if is_broken else f"{key}{value}"):
            raise BadSetting(f"Line {number} of {path} has unreadable letters; save the file as UTF-8.")
        if is_broken or (key and (value is None or not re.fullmatch(r"[\w.-]+", key))):
            raise BadSetting(
                f"Line {number} of {path} is not of the form NAME=value; mend it, or start it with a #."
            )
        if key and value:
            yield key, value.replace("\0", "\\")
