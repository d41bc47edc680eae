"""`python -m tests.loopback.launch PORT` is `adut run`, talking to 127.0.0.1 instead of Discord."""

import asyncio
import os
import sys
from pathlib import Path

THIS_CHECKOUT = Path(__file__).parents[2]


def point_at(port: int) -> None:
    # Worker processes import this module again as they start, and have no use for these.
    import discord.gateway
    import discord.http
    import yarl

    secure = "s" * ("LOOPBACK_TLS" in os.environ)
    discord.http.Route.BASE = f"http{secure}://127.0.0.1:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws{secure}://127.0.0.1:{port}/gateway")


def environment(database: Path, **settings: str) -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("ADUT_")}
    ours = {"DISCORD_TOKEN": "loopback", "ADUT_DATABASE": str(database), "PYTHONPATH": str(THIS_CHECKOUT)}
    return inherited | ours | settings


async def start_bot(
    port: int,
    database: Path,
    log: Path,
    launcher: str = __file__,
    checkout: Path = THIS_CHECKOUT,
    **settings: str,
) -> asyncio.subprocess.Process:
    """Appends its output to `log`. It runs in the database's folder, away from any real .env."""
    with log.open("ab") as output:
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", launcher, str(port)),
            env=environment(database, PYTHONPATH=str(checkout), **settings),
            cwd=database.parent,
            stdout=output,
            stderr=output,
        )


if __name__ == "__main__":
    from bot.cli import main

    point_at(int(sys.argv[1]))
    main(["run"], prog_name="adut")
