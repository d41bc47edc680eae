"""The rules, /help, the lessons and Hungarian cards, measured at a phone's width."""

from bot.games.registry import GAMES
from bot.screens.layout import Layout, button, row
from bot.screens.taps import Tap
from bot.screens.wording import Wording
from bot.text.language import LANGUAGES, translator
from cogs.learning.screens.help import command_list, help_screen
from cogs.learning.screens.lesson import Lesson
from cogs.learning.screens.rules import rules_page, rules_pages
from cogs.setup.screens.hello import hello
from tests.browser.measuring import MOST_HEIGHT, drawn, estimate, too_tall
from tests.support.lessons import NORTH


def pages(t, faces, game):
    """Under each house rule alone, and under the last value of all at once."""
    choices = game.rules_model.choices()
    last = {key: list(one.labels)[-1] for key, one in choices.items()}
    alone = [{key: value} for key, one in choices.items() for value in list(one.labels)[:4]]
    for changes in (last, *alone):
        rules = game.rules_model(**changes)
        words = Wording(t, faces, rules.shown_pack)
        for number in range(len(rules_pages(words, game, rules))):
            yield rules_page(words, GAMES, game, rules, number)


def steps(t, faces, game):
    lesson = Lesson(t, faces, game, "french", NORTH)
    return [lesson.step(number, warning=step.otherwise) for number, step in enumerate(lesson.script.steps)]


async def test_the_longest_guides_and_the_widest_cards_fit_a_phone(studio):
    faces = studio.services.faces
    commands = {command.name: command for command in studio.services.tree.get_commands()}
    longest = []
    for t in map(translator, LANGUAGES):
        longest += [command_list(t, GAMES, commands), help_screen(t, GAMES), hello(t, GAMES)]
        for game in GAMES.values():
            longest.append(max(pages(t, faces, game), key=estimate))
            longest += sorted(steps(t, faces, game), key=estimate)[-3:]
    assert await too_tall(studio, [(layout, MOST_HEIGHT, True) for layout in longest]) == {}

    eights = [(faces.on_button(f"8{suit}", "hungarian"), Tap("blank", choice=suit)) for suit in "CDHS"]
    cards = Layout(row(*(button(label, tap, emoji=emoji) for (label, emoji), tap in eights)))
    (four_cards,) = await drawn(studio, [cards])
    tops = [(await one.bounding_box())["y"] for one in await four_cards.locator(".component-button").all()]
    assert tops == [tops[0]] * 4
