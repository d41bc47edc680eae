from tests.browser.scenes import scene


@scene
async def history(studio):
    await studio.lobby("raub", 3, preset="short")
    await studio.play_until(lambda view: view.legal)
    await studio.play_out()
    review = await studio.tap(studio.public(), "review")
    await studio.shoot(review=review, history=await studio.slash("history"))
