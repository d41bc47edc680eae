"""A simulated server with the real bot in it, and people who use only commands and what they can see."""

import random
from contextlib import asynccontextmanager

from bot.app import create_bot
from bot.demo.backstage import close_bot
from bot.settings import Settings
from tests.support import backstage
from tests.support.screens import Screen

NAMES = ["North", "East", "South", "West", "Fifth", "Sixth", "Seventh", "Eighth"]


@asynccontextmanager
async def open_club(database, pace=0, shards=1):
    settings = Settings(_env_file=None, ADUT_DATABASE=database, ADUT_PACE_SECONDS=pace)
    # Near timers are waited for in real time: that must not take in the pace, nor a ping.
    async with backstage.simulating(create_bot(settings), shards, near=pace / 2 if pace else 10) as env:
        club = Club(env, settings)
        await env.settle()
        yield club
    assert env.errors == []


class Club:
    def __init__(self, env, settings):
        self.env = env
        self.settings = settings
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("cards")
        self.people = []
        self.random = random.Random(1)

    @property
    def services(self):
        return self.env.bot

    def person(self, name=None, *, roles=(), guild=None, channel=None):
        user = self.env.create_user(f"user{len(self.people)}")
        name = name or NAMES[len(self.people)]
        member = (guild or self.guild).add_member(user, nick=name, roles=roles)
        self.people.append(Person(self, user, member, name, channel or self.channel))
        return self.people[-1]

    def nights(self):
        return self.services.get_cog("NightsCog").nights.all()

    def as_the_bot(self):
        return backstage.as_the_bot(self.env)

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def restart(self, downtime=0, meanwhile=lambda: None):
        await close_bot(self.env)
        await self.wait(downtime)
        meanwhile()
        await self.start_bot()

    async def start_bot(self):
        with self.env.time_context():
            bot = create_bot(self.settings)
        await self.env.restart_bot(bot)

    def public(self, channel=None):
        """What the bot has said for all to see, oldest first."""
        messages = (channel or self.channel).history()
        return [Screen(one) for one in messages if one.author.bot and not one.flags.ephemeral]

    def table(self, channel=None):
        return [screen for screen in self.public(channel) if screen.doing("more", "review")][-1]

    def pings(self, channel=None):
        return [screen for screen in self.public(channel) if screen.message.content and screen.doing("hand")]

    async def lobby(self, game, people, computers=0, **options):
        """`people` is how many new ones, or a list. The first is host."""
        if isinstance(people, int):
            people = [self.person() for _ in range(people)]
        host = people[0]
        await host.slash(game, **options)
        for person in people[1:]:
            await person.press(person.table.doing("join")[0], person.table)
        for _ in range(computers):
            await host.press(host.table.doing("add_computer")[0], host.table)
        return people

    async def game(self, game, people, computers=0, **options):
        people = await self.lobby(game, people, computers, **options)
        host = people[0]
        await host.press(host.table.doing("start")[0], host.table)
        return people

    def on_turn(self, people):
        return next((person for person in people if person.can_move), None)

    async def play(self, people, until=lambda: False, moves=3000):
        """Plays until the game ends, or `until()` is true. Returns whether it was."""
        for _ in range(moves):
            if until():
                return True
            mover = self.on_turn(people)
            if mover is None:
                if people[0].table.is_final:
                    return False
                for person in people:
                    await person.look()
                mover = self.on_turn(people)
                assert mover, f"nobody can move:\n{people[0].table}"
            await mover.move()
        raise AssertionError("the game did not end")


class Person:
    def __init__(self, club, user, member, name, channel):
        self.club = club
        self.user = user
        self.member = member
        self.id = user.id
        self.name = name
        self.channel = channel
        self.reads_dms = False

    def __repr__(self):
        return self.name

    def at(self, channel):
        """The same person in another channel."""
        return Person(self.club, self.user, self.member, self.name, channel)

    @property
    def table(self):
        return self.club.table(self.channel)

    def private(self):
        return [Screen(one) for one in self.channel.history(viewer=self.member) if one.flags.ephemeral]

    def dms(self):
        return [Screen(one) for one in self.user.dm_channel.history(viewer=self.user)]

    @property
    def last(self):
        """Their newest private message."""
        return self.private()[-1]

    def panels(self):
        return [screen for screen in (self.dms() if self.reads_dms else self.private()) if screen.is_panel]

    @property
    def panel(self):
        return next(reversed(self.panels()), None)

    @property
    def can_move(self):
        return bool((panel := self.panel) and (panel.enabled("move") or panel.must_pick))

    async def slash(self, name, **options):
        result = await self.member.slash(self.channel, name, **options)
        assert result.acknowledged
        return result

    async def press(self, button, screen):
        result = await self._actor(screen).click(screen.message, custom_id=button["custom_id"])
        assert result.acknowledged
        return result

    async def tap(self, label, screen=None):
        """On the given screen, or else on the table message."""
        screen = screen or self.table
        assert label in screen.labels, screen
        return await self.press(screen.buttons[screen.labels.index(label)], screen)

    async def choose(self, label, screen=None):
        """Picks the option with that label, in whichever menu of their newest private message has it."""
        screen = screen or self.last
        for menu in screen.selects:
            for option in menu["options"]:
                if option["label"] == label:
                    select = self._actor(screen).select
                    result = await select(screen.message, [option["value"]], custom_id=menu["custom_id"])
                    assert result.acknowledged
                    return result
        raise AssertionError(f"no option {label!r} in {screen.selects}")

    async def leave(self):
        await self.slash("leave")
        await self._confirm("leave")

    async def end(self):
        """Votes to end the game, or ends it if they may."""
        await self.slash("end")
        await self._confirm("vote", "close")

    async def _confirm(self, *actions):
        for button in self.last.doing(*actions):
            if button["custom_id"].endswith(":sure"):
                await self.press(button, self.last)

    async def look(self):
        if panel := self.panel:
            await self.press(panel.doing("refresh")[0], panel)
        else:
            await self.press(self.table.doing("hand")[0], self.table)

    async def move(self):
        """Any move on offer. In Raub, players who follow too often never finish, so most fold."""
        rng, panel = self.club.random, self.panel
        if not panel.must_pick and (picks := panel.enabled("pick")) and rng.random() < 0.5:
            await self.press(rng.choice(picks), panel)
            panel = self.panel
        while panel.must_pick:
            await self.press(rng.choice(panel.unpicked), panel)
            panel = self.panel
        moves = panel.enabled("move")
        folds = [move for move in moves if move["custom_id"].endswith(":fold")]
        await self.press(rng.choice(folds if folds and rng.random() < 0.6 else moves), panel)

    def _actor(self, screen):
        return self.user if screen.message.channel.id == self.user.dm_channel.id else self.member
