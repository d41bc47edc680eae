"""`adut demo` in a process of its own."""

import asyncio
import os
import re
import sys
from contextlib import asynccontextmanager
from types import SimpleNamespace

_PATIENCE_SECONDS = 120


@asynccontextmanager
async def demo_process(folder, *options, **environment):
    """Runs in `folder`, and keeps its temporary files there. It must end well and log nothing."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "demo", "--no-browser", *options),
        cwd=folder,
        env={**os.environ, "TMPDIR": str(folder), **environment},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            while not (address := re.search(r"http://\S+", (await process.stdout.readline()).decode())):
                assert not process.stdout.at_eof(), await process.stderr.read()
        yield SimpleNamespace(url=address[0], process=process)
        if process.returncode is None:
            process.terminate()
        _, complaints = await asyncio.wait_for(process.communicate(), _PATIENCE_SECONDS)
        assert (process.returncode, complaints.decode()) == (0, "")
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
