"""Settings, from the environment or a .env file, however an editor or a shell saved it."""

import difflib
import io
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from dotenv.parser import parse_stream
from pydantic import (
    Field,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import (
    BaseSettings,
    EnvSettingsSource,
    InitSettingsSource,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

from bot.decoding import decoded

ENV_FILE = Path(".env")
# Docker and cmd.exe leave quotes in a value, and word processors curl them.
_WRAPPING = " \t\r\n\u00a0\u200b\ufeff\"'“”„‘’"
# Joining files leaves the first three behind. A backslash is hidden, or it would be taken for an escape.
_FOR_THE_PARSER = str.maketrans("\\", "\0", "\ufeff\x1a\0")
# Anything longer might be a token on the wrong line.
_LONGEST_ECHO = 20
_SECRETS = ("DISCORD_TOKEN", "DISCORD_TOKEN_FILE")
_PATHS = ("ADUT_DATABASE", "DISCORD_TOKEN_FILE")
# What Docker and systemd pass on as it was typed.
_LEFT_IN_A_PATH = {
    r"\s#|^#\s": "a comment; put that on a line of its own",
    r"\s(ADUT|DISCORD)_\w+=": "another setting; give each a line of its own",
    r"\$[{A-Za-z_]|^%[A-Za-z]$|%\w+%|^~": "a variable that has no value here; write the path out",
}


class BadSetting(ValueError):
    """Its message is one sentence that says what to do, and never holds the token."""


class _EnvFile(InitSettingsSource):
    """The library's own reader takes one encoding, and sees escapes in a quoted Windows path."""

    def __call__(self) -> dict[str, Any]:
        path = self.current_state["env_file"]
        return dict(_read(Path(path))) if path else {}


class _Environment(EnvSettingsSource):
    """The library's own would let a space, or a pair of quotes, hide the file's value."""

    def __call__(self) -> dict[str, Any]:
        return {name: value for name, value in super().__call__().items() if _bare(name, value)}


class Settings(BaseSettings):
    """Arguments win over the environment, and that over the file. An empty value counts as none."""

    model_config = SettingsConfigDict(frozen=True, hide_input_in_errors=True, extra="ignore")

    token: SecretStr = Field(
        default=SecretStr(""),
        alias="DISCORD_TOKEN",
        description="the token from the Developer Portal's Bot page, with nothing else on its line",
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
        try:
            super().__init__(
                env_file=_env_file, **{names.get(key) or key: value for key, value in values.items()}
            )
        except ValidationError as error:
            first = error.errors()[0]
            if isinstance(cause := first.get("ctx", {}).get("error"), BadSetting):
                raise cause from None
            raise BadSetting(_complaint(str(first["loc"][0]), str(first["input"]))) from None

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return init_settings, _Environment(settings_cls), _EnvFile(settings_cls, {})

    @model_validator(mode="before")
    @classmethod
    def _unwrapped(cls, given: dict[str, object]) -> dict[str, object]:
        bare = {
            name: _bare(name, value) if isinstance(value, str) else value for name, value in given.items()
        }
        values = {name: value for name, value in bare.items() if value != ""}
        if path := values.get("DISCORD_TOKEN_FILE"):
            filed = _token_in(_expanded(str(path)))
            if cls._bare_token(values.setdefault("DISCORD_TOKEN", filed)) != filed:
                raise BadSetting(
                    "DISCORD_TOKEN and DISCORD_TOKEN_FILE give different tokens; unset one of them."
                )
        return values

    @field_validator("token", mode="before")
    @classmethod
    def _bare_token(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        token = re.sub(r"(?i)^bot\s+", "", value).strip(_WRAPPING + "<>`")
        if re.match(r"[.~]*/|[A-Za-z]:\\", token):
            raise BadSetting(
                "DISCORD_TOKEN holds a path; name the token's file in DISCORD_TOKEN_FILE instead."
            )
        if token.startswith(("$", "%")):
            raise BadSetting(
                "DISCORD_TOKEN holds a variable that nothing filled in; give it the token itself."
            )
        if not re.fullmatch(r"[!-~]*", token) or re.match(r"[A-Za-z_]+=", token):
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
        for name in (part.name for part in (path, *path.parents) if not os.path.lexists(part)):
            for pattern, words in _LEFT_IN_A_PATH.items():
                if re.search(pattern, name):
                    raise BadSetting(f"ADUT_DATABASE holds {words}.")
        return path

    @field_validator("pace_seconds", mode="before")
    @classmethod
    def _decimal_comma(cls, value: object) -> object:
        """With three digits after it, a comma may as well mark thousands."""
        return re.sub(r"^(\d*),(\d\d?)$", r"\1.\2", value) if isinstance(value, str) else value


_EXPECTED = {str(info.alias): info.description for info in Settings.model_fields.values()}


def misspelt_names() -> list[str]:
    """A sentence for each. They are no errors, since Kubernetes, for one, makes up ADUT_ names of its own."""
    sentences = []
    for name in sorted({*dict(_read(ENV_FILE)), *map(str.upper, os.environ)} - _EXPECTED.keys()):
        ours = name.startswith("ADUT_")
        if meant := difflib.get_close_matches(name, _EXPECTED, 1, 0.7 if ours else 0.85):
            sentences.append(f"{name} is not a setting and is ignored; did you mean {meant[0]}?")
        elif ours and name.isidentifier():
            sentences.append(f"{name} is not a setting and is ignored; Adut reads {', '.join(_EXPECTED)}.")
    return sentences


def without_token() -> Settings:
    """For what never logs in, and may well be run by somebody who cannot read the token's file."""
    return Settings(token="", token_file="")


def _bare(name: str, value: str) -> str:
    """Docker and systemd leave a comment in a value. Only a path could have a # of its own."""
    return (value if name in _PATHS else re.sub(r"(^|\s)#.*", "", value)).strip(_WRAPPING)


def _expanded(path: str) -> Path:
    return Path(os.path.expanduser(os.path.expandvars(path)))  # noqa: PTH111 - pathlib's raises


def _token_in(path: Path) -> str:
    """No message shows the path, which may be the token, pasted on the wrong line."""
    the_file = "The file that DISCORD_TOKEN_FILE names"
    try:
        text = "".join(decoded([path.read_bytes()], "replace"))
    except (OSError, UnicodeError) as error:
        raise BadSetting(
            f"{the_file} cannot be read ({getattr(error, 'strerror', 'set PYTHONUTF8=1')}); "
            "give the path of a file that this user may read."
        ) from None
    try:
        token = Settings._bare_token(_bare("DISCORD_TOKEN", text.translate(_FOR_THE_PARSER)))
    except ValueError:
        raise BadSetting(f"{the_file} holds something besides a token; leave only the token in it.") from None
    if not token:
        raise BadSetting(f"{the_file} is empty; put the token from the Developer Portal's Bot page in it.")
    return str(token)


def _complaint(name: str, value: str) -> str:
    may_echo = name not in _SECRETS and len(value) <= _LONGEST_ECHO
    return f"{name} cannot be {repr(value) if may_echo else 'what it is now'}; make it {_EXPECTED[name]}."


def _read(path: Path) -> Iterator[tuple[str, str]]:
    try:
        # A folder of that name is somebody's virtual environment.
        data = path.read_bytes() if path.exists() and not path.is_dir() else b""
    except OSError as error:
        raise BadSetting(f"{path} cannot be read ({error.strerror}); let this user read it.") from None
    # An old code page is not guessed at, since that could name the wrong database.
    text = "".join(decoded([data], "replace")).translate(_FOR_THE_PARSER)
    for key, value, original, is_broken in parse_stream(io.StringIO(text)):
        number = original.line + original.string.removesuffix(original.string.lstrip()).count("\n")
        if is_broken or (key and (value is None or not re.fullmatch(r"[\w.-]+", key))):
            raise BadSetting(
                f"Line {number} of {path} is not of the form NAME=value; mend it, or start it with a #."
            )
        if key and value and _bare(key.upper(), value):
            if "\ufffd" in value and key.upper() in _EXPECTED:
                raise BadSetting(f"Line {number} of {path} has unreadable letters; save the file as UTF-8.")
            yield key.upper(), value.replace("\0", "\\")
