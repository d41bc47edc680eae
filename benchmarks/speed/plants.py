"""`adut run` with a tenth of its tables frozen, to show that the load test notices."""

import os
import sys
from typing import Any

from benchmarks.loopback.launch import point_at

_ONE_IN = 10


def _freeze_games() -> None:
    """Taps are answered as fast as ever, and change nothing."""
    from bot.services.tables import Tables

    real = Tables.change

    async def change(tables: Tables, table_id: int, /, *args: Any, **kwargs: Any) -> Any:
        return await real(tables, table_id, *args, **kwargs) if table_id % _ONE_IN else tables.get(table_id)

    Tables.change = change


def _freeze_public_tables() -> None:
    from bot.delivery.known import Known, Plan, Step
    from bot.delivery.policies import TablePolicy

    real = TablePolicy.plan

    def plan(policy: TablePolicy, known: Known) -> Plan:
        return real(policy, known) if policy.channel.table.id % _ONE_IN else Plan(Step.WAIT)

    TablePolicy.plan = plan


PLANTS = {"games": _freeze_games, "public tables": _freeze_public_tables}

if __name__ == "__main__":
    from bot.cli import main

    point_at(int(sys.argv[1]))
    PLANTS[os.environ["FREEZE"]]()
    main(["run"], prog_name="adut")
