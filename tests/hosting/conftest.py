import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from bot.cli import main


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Away from the .env, the settings and the database of whoever runs the tests."""
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.upper().startswith(("ADUT_", "DISCORD_"))]:
        monkeypatch.delenv(name)


@pytest.fixture
def adut():
    """For the commands that use no network."""

    def invoke(command, *arguments, **settings):
        assert command != "run" or not settings.get("DISCORD_TOKEN")
        return CliRunner().invoke(main, [command, *map(str, arguments)], env=settings, catch_exceptions=False)

    return invoke


@pytest.fixture
def adut_beside():
    """The same as a process of its own, beside a bot that runs in this one."""

    def run(*arguments, **settings):
        command = [sys.executable, "-m", "bot", *arguments]
        return subprocess.run(command, env=os.environ | settings, capture_output=True, text=True)

    return run
