from bot.games.registry import GAMES
from tests.browser.scenes import position, scene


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
async def hungarian(studio):
    def holds_three_eights(view):
        return view.duty and not view.tricks and [card[0] for card in view.hand].count("8") >= 3

    await position(
        studio, "hungarian", holds_three_eights, "rikiki", 4, pack="hungarian", max_cards=4, series="down"
    )
