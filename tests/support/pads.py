"""Score pads: filled in as a person would, or made from their answers."""

import random
from dataclasses import replace

from bot.games.registry import GAMES
from bot.tables.table import Place, Seat, Setup
from cogs.scorepad.model.pad import UNDO, Pad, enter
from cogs.scorepad.screens.message import question_message, result_message, scores_page


def new_pad(game, names, language="en", **rules):
    """Everyone on it was mentioned, and the first opened it."""
    setup = Setup(GAMES[game], GAMES[game].rules_model(**rules), language=language)
    seats = tuple(Seat(True, user_id, name) for user_id, name in enumerate(names, 1))
    return Pad(2**62 - 1, Place(1, 2), setup, seats, scorer_id=1, opened_at=0, expires_at=1)


def entered(pad, *entries):
    for entry in entries:
        before, pad = pad, enter(pad, 0, 1, pad.step, str(entry))
        assert pad is not before, f"{entry} is not on offer for {pad.position.question}"
    return pad


def random_pads(pad, steps, seed=0):
    """Yields the pad after each answer, until it is finished."""
    rng = random.Random(seed)
    yield pad
    while not pad.is_finished and pad.step < steps:
        yield (pad := entered(pad, rng.choice(pad.position.question.answers)))


def listed(*players):
    return ", ".join(one if isinstance(one, str) else f"<@{one.id}>" for one in players)


def pads_in(club, channel=None):
    return [screen for screen in club.public(channel) if screen.doing("pad_scores")]


def answers_on(screen):
    return [one["label"] for one in screen.doing("pad_enter") if not one["custom_id"].endswith(UNDO)]


class OpenPad:
    """One pad's message, wherever it is."""

    def __init__(self, scorer, seen):
        self.scorer, self._seen = scorer, seen
        self._id = [one for one in seen() if one.doing("pad_scores")][-1].id

    @property
    def screen(self):
        return next(screen for screen in self._seen() if screen.id == self._id)

    async def tap(self, *labels, by=None):
        for label in labels:
            await (by or self.scorer).tap(str(label), self.screen)

    async def fill(self):
        """Taps the first answer until the game ends."""
        while answers := answers_on(self.screen):
            await self.tap(answers[0])


async def open_pad(scorer, game, *players, **options):
    await scorer.slash("scorepad", game=game, players=listed(*players), **options)
    return OpenPad(scorer, lambda: scorer.club.public(scorer.channel))


async def finished_raub(scorer, *players):
    """The first player robs or accepts each deal while all fold, and wins on 11 points in three deals."""
    pad = await open_pad(scorer, "raub", *players, preset="short")
    winner = players[0] if isinstance(players[0], str) else players[0].name
    for _ in range(3):
        await pad.tap("Ordinary", winner, *["Fold"] * (len(players) - 1))
    return pad


def layouts_of(words, pad, chart=None):
    """Returns its message and its Scores."""
    question = pad.position.question
    message = (
        question_message(words, pad, question)
        if question
        else result_message(words, pad, pad.as_table(0), chart)
    )
    return message, scores_page(words, pad, 1, 0)


def several(pad, count):
    return [replace(pad, id=pad.id - number) for number in range(count)]


async def at_once(backstage, screen, *taps):
    """Each tap is a person and a label, and all leave from that screen."""
    for person, label in taps:
        backstage.tap(person, screen.buttons[screen.labels.index(label)], screen)
    await person.club.env.settle()
