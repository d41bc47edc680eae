from bot.games.registry import GAMES
from bot.text.language import translator
from cogs.setup.screens.hello import hello
from tests.browser.measuring import drawn
from tests.browser.scenes import position, scene
from tests.support.lessons import buttons_asked_for, guided_game


@scene
async def guides(studio):
    first = await studio.slash("help")
    behind = {
        f"help-{name}": await studio.tap(first, f"help_{name}") for name in ("play", "learn", "commands")
    }
    await studio.shoot(help=first, me=await studio.slash("me"), **behind)
    await drawn(studio, [hello(translator(), GAMES)])
    await studio.shoot(greeting=studio.newest())


@scene
async def rules(studio):
    for game in GAMES:
        page = await studio.slash("rules", game=game)
        for number in range(len(page.selects[0]["options"])):
            await studio.north.select(page.message, [str(number)], custom_id=page.selects[0]["custom_id"])
            await studio.shoot(**{f"rules-{game}-{number + 1}": page})


@scene
async def lessons(studio):
    for name, game in GAMES.items():
        # So many taps in no time at all would be refused as a flood.
        await studio.env.advance_time(60)
        await studio.tap(await studio.slash("rules", game=name), "learn")
        for number, step in enumerate(guided_game(game).steps, 1):
            await studio.shoot(**{f"lesson-{name}-{number:02}": studio.newest()})
            for button in buttons_asked_for(studio.newest, game, step):
                await studio.north.click(studio.newest().message, custom_id=button["custom_id"])


@scene
async def hungarian(studio):
    def holds_three_eights(view):
        return view.duty and not view.tricks and [card[0] for card in view.hand].count("8") >= 3

    await position(
        studio, "hungarian", holds_three_eights, "rikiki", 4, pack="hungarian", max_cards=4, series="down"
    )
