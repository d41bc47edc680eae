"""Following a guided game."""

from bot.engine.notation import parse_move
from bot.screens.faces import Faces
from bot.screens.taps import parse_tap
from bot.tables.table import Seat
from bot.text.language import translator
from cogs.learning.screens.lesson import Lesson

NORTH = Seat(True, 1, "North")


def guided_game(game):
    return Lesson(translator("en"), Faces(), game, "french", NORTH).script


def choice_of(button):
    return parse_tap(button["custom_id"]).choice.split(" ", 2)[-1]


def buttons_asked_for(read, game, step):
    """Tap each before taking the next. `read()` gives the lesson's message."""
    if not step.move:
        yield from read().enabled("learn_step")
        return
    move = parse_move(game, step.move)
    for card in move.cards if read().doing("learn_pick") else ():
        yield next(one for one in read().enabled("learn_pick") if choice_of(one).startswith(card))
    yield next(one for one in read().enabled("learn_move") if choice_of(one) == str(move))
