"""Settings, from the environment or a .env file, however an editor or a shell saved it."""

import difflib
import io
import json
import os
import re
from pathlib import Path

from dotenv.parser import parse_stream
from pydantic import BaseModel, ConfigDict, Field, SecretStr, ValidationError, field_validator

ENV_FILE = Path(".env")
# Docker and cmd.exe leave quotes in a value, and word processors curl them.
_WRAPPING = " \t\r\n\u00a0\u200b\ufeff\"'“”„‘’"
# Anything longer might be a token on the wrong line.
_LONGEST_ECHO = 20


class BadSetting(ValueError):
    """Its message is one sentence that says what to do, and never holds the token."""


class Settings(BaseModel):
    """Arguments win over the environment, and that over the file. An empty value counts as none."""

    model_config = ConfigDict(frozen=True, hide_input_in_errors=True)

    token: SecretStr = Field(
        default=SecretStr(""),
        alias="DISCORD_TOKEN",
        description="the token from the Developer Portal's Bot page, with nothing else on its line",
    )
    database: Path = Field(
        default=Path("adut.db"), alias="ADUT_DATABASE", description="the path of a file, such as adut.db"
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

    def __init__(self, _env_file: Path | str | None = ENV_FILE, **values: object) -> None:
        names = {field: info.alias for field, info in Settings.model_fields.items()}
        given = _given(_env_file) | {names.get(key) or key: value for key, value in values.items()}
        try:
            super().__init__(**given)
        except ValidationError as error:
            name = str(error.errors()[0]["loc"][0])
            raise BadSetting(_complaint(name, str(given[name]))) from None
        try:
            os.fsencode(self.database)
        except UnicodeError:
            raise BadSetting("ADUT_DATABASE has letters that this locale lacks; set PYTHONUTF8=1.") from None

    @field_validator("token", mode="before")
    @classmethod
    def _bare_token(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        token = re.sub(r"(?i)^bot\s+", "", value).strip(_WRAPPING + "<>`")
        if not re.fullmatch(r"[!-~]*", token):
            raise ValueError
        return token

    @field_validator("database")
    @classmethod
    def _file_path(cls, path: Path) -> Path:
        # SQLite would keep ":memory:" nowhere, and a URL would become a folder of that name.
        if re.match(r":memory:|[a-z+]{4,}:", str(path)) or not path.name or not str(path).isprintable():
            raise ValueError
        return Path(os.path.expanduser(os.path.expandvars(path)))  # noqa: PTH111 - pathlib's raises

    @field_validator("pace_seconds", mode="before")
    @classmethod
    def _decimal_comma(cls, value: object) -> object:
        """With three digits after it, a comma may as well mark thousands."""
        return re.sub(r"^(\d*),(\d\d?)$", r"\1.\2", value) if isinstance(value, str) else value


_EXPECTED = {str(info.alias): info.description for info in Settings.model_fields.values()}


def misspelt_names(env_file: Path | None = ENV_FILE) -> list[str]:
    """A sentence for each. They are no errors, since Kubernetes, for one, makes up ADUT_ names of its own."""
    sentences = []
    for name in sorted(_given(env_file).keys() - _EXPECTED.keys()):
        ours = name.startswith("ADUT_")
        if meant := difflib.get_close_matches(name, _EXPECTED, 1, 0.7 if ours else 0.85):
            sentences.append(f"{name} is not a setting and is ignored; did you mean {meant[0]}?")
        elif ours and name.isidentifier():
            sentences.append(f"{name} is not a setting and is ignored; Adut reads {', '.join(_EXPECTED)}.")
    return sentences


def _complaint(name: str, value: str) -> str:
    may_echo = name != "DISCORD_TOKEN" and len(value) <= _LONGEST_ECHO
    return f"{name} cannot be {repr(value) if may_echo else 'what it is now'}; make it {_EXPECTED[name]}."


def _given(env_file: Path | str | None) -> dict[str, object]:
    pairs = [*(_read(Path(env_file)) if env_file else ()), *os.environ.items()]
    return {name.upper(): bare for name, value in pairs if (bare := value.strip(_WRAPPING))}


def _read(path: Path) -> list[tuple[str, str]]:
    try:
        # A folder of that name is somebody's virtual environment.
        data = b"" if path.is_dir() else path.read_bytes()
    except FileNotFoundError:
        return []
    except OSError as error:
        raise BadSetting(f"{path} cannot be read ({error.strerror}); let this user read it.") from None
    # No setting needs an escape, and the \a and \n in "C:\adut\new.db" are none, so the parser sees no \.
    text = _decoded(data).replace("\\", "\0")
    pairs = []
    for key, value, original, is_broken in parse_stream(io.StringIO(text, newline=None)):
        number = original.line + original.string.removesuffix(original.string.lstrip()).count("\n")
        if is_broken or (key and (value is None or not re.fullmatch(r"[\w.-]+", key))):
            raise BadSetting(
                f"Line {number} of {path} is not of the form NAME=value; mend it, or start it with a #."
            )
        if key and value:
            if "\ufffd" in value and key.upper() in _EXPECTED:
                raise BadSetting(f"Line {number} of {path} has unreadable letters; save the file as UTF-8.")
            pairs.append((key, value.replace("\0", "\\")))
    return pairs


def _decoded(data: bytes) -> str:
    """PowerShell writes UTF-16. An old code page is not guessed at: that could name the wrong database."""
    text = data.decode(json.detect_encoding(data), "replace")
    # What joining files leaves behind: byte-order marks, Ctrl-Z, and the zeros of PowerShell's >>.
    return re.sub("[\ufeff\x1a\0]", "", text)
