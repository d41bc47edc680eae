"""Par for the daily. It is worked out once, while the day's first player plays."""

import asyncio
import logging
from dataclasses import dataclass, field

from bot.clock import Clock
from bot.store.database import Database, StoreUnavailable
from bot.workers import Worker, WorkerFailed
from cogs.daily.model.attempt import Daily, Scores, par
from cogs.daily.store import attempts

log = logging.getLogger(__name__)


@dataclass
class Pars:
    """A worker that is late leaves par for the next who asks. No weaker player ever stands in for it."""

    _database: Database
    _clock: Clock
    _worker: Worker
    _known: dict[Daily, Scores] = field(default_factory=dict)
    _under_way: dict[Daily, asyncio.Task[None]] = field(default_factory=dict)

    def prepare(self, daily: Daily) -> None:
        if not (daily in self._known or daily in self._under_way or self._clock.stopped):
            self._under_way[daily] = asyncio.create_task(self._clock.run(self._work_out(daily)))

    async def of(self, daily: Daily) -> Scores | None:
        self.prepare(daily)
        if task := self._under_way.get(daily):
            await asyncio.shield(task)
        return self._known.get(daily)

    async def _work_out(self, daily: Daily) -> None:
        try:
            scores = await self._database.read(attempts.par, daily)
            if scores is None:
                # The worker gets one deal at a time, so that hints and pictures get in between.
                scores = tuple([await self._worker.run(par, daily, at) for at in range(len(daily.deals))])
                await self._database.write(attempts.save_par, daily, scores)
            self._known[daily] = scores
        except (WorkerFailed, StoreUnavailable) as error:
            log.warning("Par for the daily of %s is put off (%r)", daily.game.name, error)
        finally:
            del self._under_way[daily]
