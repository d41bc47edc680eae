"""The bot's process: starting it, and killing it at a known kind of moment."""

import asyncio
import contextlib
import os
import signal
import sys
import time
from collections import Counter
from collections.abc import AsyncIterator
from pathlib import Path

from tests.loopback.launch import environment
from tests.loopback.server import Server

# SQLite locks this byte of the -shm file from BEGIN IMMEDIATE until COMMIT returns.
_WAL_WRITE_LOCK = 120
_AIM_SECONDS = 1.5
_FREEZE_SECONDS = 0.01


class BotProcess:
    def __init__(self, nursery: asyncio.subprocess.Process, server: Server, database: Path) -> None:
        self._nursery = nursery
        self._server = server
        self._shared_memory = database.with_name(database.name + "-shm")
        self.pid = 0
        self.kills: Counter[str] = Counter()

    async def start(self) -> None:
        assert self._nursery.stdin
        self._nursery.stdin.write(b"\n")
        self.pid = await self._next_number()

    async def kill(self, *, aim_at_commit: bool) -> None:
        """It is frozen first, so that what it was doing can be seen from outside."""
        until = time.monotonic() + _AIM_SECONDS * aim_at_commit
        while True:
            await self._freeze(until)
            is_sending = self._server.unacknowledged > 0
            await asyncio.sleep(_FREEZE_SECONDS)
            is_committing = self._is_committing()
            if is_committing or time.monotonic() >= until:
                break
            os.kill(self.pid, signal.SIGCONT)
        self.kills.update({"all": 1, "mid-commit": int(is_committing), "mid-send": int(is_sending)})
        if (code := await self.stop(signal.SIGKILL)) != -signal.SIGKILL:
            raise RuntimeError(f"the bot ended by itself, with code {code}")

    async def stop(self, how: signal.Signals) -> int:
        with contextlib.suppress(ProcessLookupError):
            os.kill(self.pid, how)
        code, self.pid = await self._next_number(), 0
        return code

    async def _freeze(self, latest: float) -> None:
        while time.monotonic() < latest and not self._is_committing():  # noqa: ASYNC110 - another process
            await asyncio.sleep(0.001)
        os.kill(self.pid, signal.SIGSTOP)

    def _is_committing(self) -> bool:
        """Closing the file drops this process's own locks on it, so no other thread may be reading."""
        try:
            with self._shared_memory.open("r+b", buffering=0) as file:
                file.seek(_WAL_WRITE_LOCK)
                os.lockf(file.fileno(), os.F_TEST, 1)
        except FileNotFoundError:
            return False
        except (BlockingIOError, PermissionError):
            return True
        return False

    async def _next_number(self) -> int:
        assert self._nursery.stdout
        return int(await self._nursery.stdout.readline())


@contextlib.asynccontextmanager
async def bot_process(
    server: Server, database: Path, log: Path, pace: float, plant: str
) -> AsyncIterator[BotProcess]:
    with log.open("ab") as output:
        nursery = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "tests.soak.nursery", str(server.port), plant),
            # A process with threads cannot safely fork.
            env=environment(database, ADUT_PACE_SECONDS=str(pace), OPENBLAS_NUM_THREADS="1"),
            cwd=database.parent,
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=output,
        )
    process = BotProcess(nursery, server, database)
    try:
        yield process
    finally:
        if process.pid:
            await process.stop(signal.SIGKILL)
        await nursery.communicate(b"")
