"""`adut run`, which makes a full garbage collection whenever it gets SIGUSR1."""

import gc
import signal
import sys

from tests.loopback.launch import point_at

if __name__ == "__main__":
    from bot.cli import main

    point_at(int(sys.argv[1]))
    signal.signal(signal.SIGUSR1, lambda *_: gc.collect())
    main(["run"], prog_name="adut")
