"""Starting a bot on one core, and reading its CPU and memory from Linux's /proc."""

import asyncio
import contextlib
import os
import time
from collections.abc import AsyncIterator
from pathlib import Path

from benchmarks.speed.crowd import Crowd
from bot.delivery.emoji import emoji_name
from bot.screens.art import face_files
from tests.loopback.launch import start_bot
from tests.loopback.server import Server
from tests.loopback.tls import certify

LATENCY = 0.1
_BOT_CORE, *_OTHER_CORES = sorted(os.sched_getaffinity(0))


class Running:
    def __init__(self, server: Server, pid: int, log: Path) -> None:
        self.server = server
        self.pid = pid
        self.log = log
        self.startup_seconds = 0.0
        self._proc = Path(f"/proc/{pid}")

    def cpu_seconds(self) -> float:
        """Of all its threads. Its workers are left out."""
        fields = (self._proc / "stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def megabytes(self, kind: str = "VmRSS") -> float:
        return _megabytes(self._proc, kind)

    def workers_megabytes(self) -> float:
        return sum(_megabytes(Path(f"/proc/{pid}"), "VmHWM") for pid in self._children())

    def logged(self, words: str) -> list[str]:
        return [line for line in self.log.read_text().splitlines() if words in line]

    async def keep_workers_off_its_core(self) -> None:
        while True:
            with contextlib.suppress(OSError):
                for pid in self._children():
                    os.sched_setaffinity(pid, _OTHER_CORES or [_BOT_CORE])
            await asyncio.sleep(0.1)

    def _children(self) -> list[int]:
        return [int(pid) for task in self._proc.glob("task/*/children") for pid in task.read_text().split()]


def _megabytes(proc: Path, kind: str) -> float:
    line = next(line for line in (proc / "status").read_text().splitlines() if line.startswith(kind))
    return int(line.split()[1]) * 1024 / 1e6


@contextlib.asynccontextmanager
async def running(
    crowd: Crowd, database: Path, start=start_bot, latency: float = LATENCY, **settings
) -> AsyncIterator[Running]:
    crowd.emoji = [
        {"name": emoji_name(key, png), "id": crowd.snowflake()} for key, png in face_files().items()
    ]
    log = database.with_suffix(".log")
    log.write_text("")
    tls, trust = certify(database.parent)
    async with Server(crowd, latency=latency, tls=tls) as server:
        crowd.dispatch = server.gateway.dispatch
        began = time.monotonic()
        # The child inherits the one core; this process then moves to the others.
        os.sched_setaffinity(0, [_BOT_CORE])
        process = await start(server.port, database, log, **trust, **settings)
        os.sched_setaffinity(0, _OTHER_CORES or [_BOT_CORE])
        bot = Running(server, process.pid, log)
        moving = asyncio.create_task(bot.keep_workers_off_its_core())
        try:
            while "is ready" not in log.read_text():
                if process.returncode is not None or time.monotonic() - began > 120:
                    raise RuntimeError(f"the bot did not start:\n{log.read_text()}")
                await asyncio.sleep(0.02)
            bot.startup_seconds = time.monotonic() - began
            yield bot
        finally:
            moving.cancel()
            if process.returncode is None:
                process.terminate()
            await process.wait()
