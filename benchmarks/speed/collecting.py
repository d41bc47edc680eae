"""`adut run`, which makes a full garbage collection whenever it gets SIGUSR1."""

import gc
import signal
import sys

from tests.loopback.launch import point_at

KEPT = "Blocks of memory in use:"


def _collect(*_: object) -> None:
    gc.collect()
    print(KEPT, sys.getallocatedblocks(), flush=True)


if __name__ == "__main__":
    from bot.cli import main

    point_at(int(sys.argv[1]))
    signal.signal(signal.SIGUSR1, _collect)
    main(["run"], prog_name="adut")
