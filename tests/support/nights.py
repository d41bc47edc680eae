"""A card night in the club, as its people see it."""

import random
import re
from collections import Counter
from types import SimpleNamespace

from bot.demo.samples import move_for_anyone
from bot.tables.endings import end
from bot.tables.table import Ending
from cogs.nights import service as nights

MINUTE, HOUR, DAY = 60, 3600, 86400


def first_deal_only(table, now):
    """Quicker than a whole game, and has no chart to draw."""
    rng = random.Random(0)
    while not table.match.results:
        table = move_for_anyone(table, now, rng)
    return end(table, now, Ending.TIME_UP)


class Evening:
    def __init__(self, club, backstage, monkeypatch):
        # A night's id decides its draw.
        monkeypatch.setattr(nights, "secrets", SimpleNamespace(randbelow=random.Random(1).randrange))
        self.club = club
        self.backstage = backstage
        self.organiser = club.person("Organiser")
        self.people = []
        self.pings = Counter()
        """How often each person was notified in the channel, by messages since deleted too."""
        backstage.intercept(self._count_pings)

    def _count_pings(self, method, path, body, proceed):
        answer = proceed()
        if method == "POST" and path.endswith(f"/{self.club.channel.id}/messages"):
            self.pings.update(map(int, (body or {}).get("allowed_mentions", {}).get("users", [])))
        return answer

    @property
    def now(self):
        return self.club.env.now().timestamp()

    def messages(self):
        """Each night's own, oldest first."""
        boxed = (one for one in self.club.public() if not one.message.content)
        return [one for one in boxed if re.fullmatch("### .* night", one.first_line)]

    @property
    def message(self):
        return self.messages()[-1]

    def calls(self, channel=None):
        return [one for one in self.club.public(channel) if "Go to the night" in one.labels]

    def newcomer(self):
        self.people.append(self.club.person(f"Player {len(self.people) + 1}"))
        return self.people[-1]

    async def plan(self, people=0, game="rikiki", when="in 1 hour", **options):
        await self.organiser.slash("night", game=game, when=when, **options)
        await self.all_tap("I'm in", [self.newcomer() for _ in range(people)])

    async def all_tap(self, label, people=None):
        message = self.message
        for person in self.people if people is None else people:
            await person.tap(label, message)

    async def begin(self, people, **options):
        await self.plan(people, **options)
        await self.club.wait(HOUR)
        await self.all_tap("I'm here")
        if people < 2:
            await self.club.wait(5 * MINUTE)

    async def manage(self, *labels, by=None):
        by = by or self.organiser
        result = await by.tap("Manage", self.message)
        for label in labels:
            result = await by.tap(label, by.last)
        return result

    async def move(self, when, *labels):
        await self.organiser.member.submit_modal(await self.manage("Move"), {"when": when})
        for label in labels:
            await self.organiser.tap(label, self.organiser.last)

    def points(self, screen=None):
        """By name, as the night's message or another screen lists them."""
        text = (screen or self.message).text.replace("\N{NO-BREAK SPACE}", " ")
        rows = re.findall(r"(Player \d+)\S*(?: \(you\))? · (\d*)(½?) point", text)
        return {name: int(whole or 0) + len(half) / 2 for name, whole, half in rows}

    def tables(self):
        """The open ones, in the order of their threads."""
        found = (self.club.services.tables.in_channel(thread.id) for thread in self.club.channel.threads)
        return [table for table in found if table]

    def thread_of(self, table):
        return next(thread for thread in self.club.channel.threads if thread.id == table.place.channel_id)

    def seated_at(self, table):
        """Its people, in its thread."""
        return [one.at(self.thread_of(table)) for one in self.people if table.seat_of(one.id) is not None]

    def seats(self):
        return Counter(seat.user_id for table in self.tables() for seat in table.seats if seat.is_person)

    async def finish(self, tables=None):
        for table in self.tables() if tables is None else tables:
            with self.club.as_the_bot():
                await self.club.services.tables.change(table.id, first_deal_only)
        await self.club.env.settle()
