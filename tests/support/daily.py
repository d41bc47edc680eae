"""Playing the daily as a person does."""

import hashlib
import itertools
import random
from types import SimpleNamespace

from bot.engine.daily import deals_of
from cogs.daily.service import playing as daily
from tests.support.league import rows_on


def seed_days(patch, deals=None):
    """The same cards every time. With `deals`, a daily has only that many, which is quicker."""
    days = itertools.count()

    def token_bytes(size):
        return hashlib.sha256(f"day {next(days)}".encode()).digest()[:size]

    patch.setattr(daily, "secrets", SimpleNamespace(token_bytes=token_bytes))
    patch.setattr(daily, "deals_of", lambda game: deals_of(game)[:deals])


def daily_of(person):
    """Their newest panel or result."""
    screens = person.dms() if person.reads_dms else person.private()
    return [screen for screen in screens if screen.doing("daily_refresh")][-1]


async def open_daily(person, game="rikiki"):
    options = {"game": game} if game else {}
    await (person.user.slash("daily", **options) if person.reads_dms else person.slash("daily", **options))
    return daily_of(person)


async def step(person, rng=None):
    """A random move, or without `rng` the first on offer."""
    screen = daily_of(person)
    while not (moves := screen.enabled("daily_move")):
        await person.press(screen.enabled("daily_pick")[len(picks_on(screen))], screen)
        screen = daily_of(person)
    await person.press(rng.choice(moves) if rng else moves[0], screen)
    return daily_of(person)


def picks_on(screen):
    return screen.doing("daily_pick")[0]["custom_id"].split()[1:]


async def finish(person, seed=None):
    """Returns every screen that they see, and last the result with its sheet."""
    rng, screens = seed and random.Random(seed), [daily_of(person)]
    while "Your turn" in screens[-1].text:
        screens.append(await step(person, rng))
    if "Points by deal" in screens[-1].labels:
        await person.tap("Points by deal", screens[-1])
        screens[-1] = daily_of(person)
    return screens


async def play_daily(person, game="rikiki", seed=None):
    await open_daily(person, game)
    return (await finish(person, seed))[-1]


def figure(text):
    return float(text.replace("−", "-"))


def sheet_on(result):
    """Its columns by their headings, each with the sum last."""
    heads, *rows = (line.split() for line in result.text.split("```")[1].strip().splitlines())
    return {head: [figure(row[at]) for row in rows] for at, head in enumerate(heads) if at}


def total_on(result):
    return sheet_on(result)["You"][-1]


def board_on(screen):
    """Each name's place and score."""
    return {name: (place, score) for place, name, score in rows_on(screen)}
