from bot.games.registry import GAMES
from tests.browser.scenes import position, scene
from tests.support.lessons import buttons_asked_for, guided_deal


@scene
async def guides(studio):
    await studio.shoot(help=await studio.slash("help"), me=await studio.slash("me"))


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
        await studio.tap(await studio.slash("rules", game=name), "learn")
        for number, step in enumerate(guided_deal(game).steps, 1):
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
