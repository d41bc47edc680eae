"""Starts `adut run` once for each line on standard input, and prints its pid and then its exit code.

The imports are done once and each bot is forked from here, or most of a soak would be spent importing.
"""

import importlib
import os
import sys

from tests.loopback.launch import point_at

if __name__ == "__main__":
    from bot.cli import main
    from tests.soak.plants import PLANTS

    importlib.import_module("bot.hosting.process")
    point_at(int(sys.argv[1]))
    if plant := sys.argv[2]:
        PLANTS[plant]()
    for _ in sys.stdin:
        pid = os.fork()
        if pid == 0:
            os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
            main(["run"], prog_name="adut")
        print(pid, flush=True)
        print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), flush=True)
