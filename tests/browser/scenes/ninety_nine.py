from tests.browser.scenes import position, scene


async def pick(studio, cards):
    for _ in range(cards):
        panel = studio.panel()
        await studio.north.click(panel.message, custom_id=panel.unpicked[-1]["custom_id"])


@scene
async def ninety_nine_bids(studio):
    await studio.lobby("ninety-nine", 3)
    await studio.play_until(lambda view: view.legal)
    await pick(studio, 2)
    await studio.shoot(**{"ninety-nine-picking": studio.panel(), "ninety-nine-bids-table": studio.public()})

    await studio.lobby("ninety-nine", 4, length="fixed")
    await studio.play_until(
        lambda view: view.standing.results and view.legal and len(view.to_move) > 1, ("declare",)
    )
    await pick(studio, 3)
    await studio.shoot(**{"ninety-nine-picked": studio.panel(), "ninety-nine-result-table": studio.public()})
    await studio.tap(studio.panel(), "move")
    await studio.shoot(**{"ninety-nine-bid-in": studio.panel()})
    await studio.shoot(**{"ninety-nine-scores": await studio.slash("scores")})


@scene
async def ninety_nine_reveal(studio):
    def is_wanted(view):
        return view.duty and view.trick and len(view.tricks) == 1 and view.premium.seat != view.seat

    await position(studio, "ninety-nine-reveal", is_wanted, "ninety-nine", 4, verbs=("reveal",))
