from tests.browser.scenes import scene
from tests.support.pads import listed


async def _open(studio, game, *players, **options):
    """Returns a way to see the pad."""
    await studio.slash("scorepad", game=game, players=listed(*players), **options)
    opened = next(one.id for one in studio.screens() if one.doing("pad_scores"))
    return lambda: next(one for one in studio.screens() if one.id == opened)


async def _enter(studio, pad, *entries):
    for entry in entries:
        (button,) = (one for one in pad().doing("pad_enter") if one["custom_id"].endswith(f":{entry}"))
        await studio.north.click(pad().message, custom_id=button["custom_id"])


@scene
async def scorepad_rikiki(studio):
    north, east, *_ = studio.people
    pad = await _open(studio, "rikiki", north, east, "Grandma", "Emir", preset="quick")
    await studio.shoot(**{"pad-rikiki-first": pad()})
    await _enter(studio, pad, 1, 0, 0, 1, 1, 0, 1, 1, 0, 0, 1, 1)
    await studio.shoot(**{"pad-rikiki-result": pad()})
    await _enter(studio, pad, 1, 2, 0, 1, 1)
    await studio.shoot(**{"pad-rikiki-tricks": pad()})
    await studio.shoot(**{"pad-scores": await studio.tap(pad(), "pad_scores")})
    await _enter(studio, pad, 2, 1, 1, 2, 0, 1, 1, 2, 2, 1, 1, 1, 2, 1, 0)
    await studio.tap(pad(), "pad_confirm")
    await studio.shoot(**{"pad-confirming": pad()})
    await studio.tap(pad(), "pad_confirm", east)
    history = await studio.slash("history")
    await studio.shoot(**{"pad-counted": pad(), "pad-history": history})
    opener = next(part["accessory"] for part in history.components if "accessory" in part)
    await north.click(history.message, custom_id=opener["custom_id"])
    await studio.shoot(**{"pad-history-game": studio.newest()})


@scene
async def scorepad_raub(studio):
    pad = await _open(studio, "raub", "Ana", "Boris", "Csaba")
    await _enter(studio, pad, "raub", 1, "fold", "refa")
    await studio.shoot(**{"pad-raub-kind": pad()})
    await _enter(studio, pad, "accepted")
    await studio.shoot(**{"pad-raub-declarer": pad()})
    await _enter(studio, pad, 1, 1)
    await studio.shoot(**{"pad-raub-tricks": pad()})


@scene
async def scorepad_ninety_nine(studio):
    pad = await _open(studio, "ninety_nine", "Ana", "Boris", "Csaba", "Dora")
    await _enter(studio, pad, 3, 2, 4, 0, 3, 3, 4)
    await studio.shoot(**{"pad-ninety-nine-premium": pad()})
    await _enter(studio, pad, "declare", 1)
    await studio.shoot(**{"pad-ninety-nine-result": pad()})
    await _open(studio, "raub", "Ana", "Boris")
    await studio.shoot(**{"pad-own": await studio.tap(studio.newest(), "pad_list")})
    await studio.shoot(**{"pad-games": await studio.slash("games")})
