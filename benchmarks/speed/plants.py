"""`adut run` with a fault planted in it, to show that the load test notices."""

import asyncio
import itertools
import os
import sys
from typing import Any

from tests.loopback.launch import point_at

# The bot is imported only where it is patched: workers import this module again, and their memory counts.

_ONE_IN = 10
_LATE_SECONDS = 4


def _freeze_games() -> None:
    """Taps are answered as fast as ever, and change nothing."""
    from bot.services.tables import Tables

    real = Tables.change

    async def change(tables: Tables, table_id: int, /, *args: Any, **kwargs: Any) -> Any:
        return await real(tables, table_id, *args, **kwargs) if table_id % _ONE_IN else tables.get(table_id)

    Tables.change = change


def _freeze_public_tables() -> None:
    from bot.delivery.plans import Action, MessageState, Plan
    from bot.delivery.policies import TablePolicy

    real = TablePolicy.plan

    def plan(policy: TablePolicy, known: MessageState) -> Plan:
        return real(policy, known) if policy.channel.table.id % _ONE_IN else Plan(Action.WAIT)

    TablePolicy.plan = plan


def _delay_turns() -> None:
    from bot.delivery.budget import JobQueue, Urgency

    real, count = JobQueue.offer, itertools.count(1)

    def offer(queue: JobQueue, job: Any, urgency: Urgency) -> None:
        is_late = urgency is Urgency.TURN and next(count) % _ONE_IN == 0
        asyncio.get_running_loop().call_later(_LATE_SECONDS * is_late, real, queue, job, urgency)

    JobQueue.offer = offer


PLANTS = {
    "frozen games": _freeze_games,
    "frozen public tables": _freeze_public_tables,
    "late turns": _delay_turns,
}

if __name__ == "__main__":
    from bot.cli import main

    point_at(int(sys.argv[1]))
    PLANTS[os.environ["PLANT"]]()
    main(["run"], prog_name="adut")
