from tests.browser.scenes import scene


@scene
async def history(studio):
    await studio.lobby("raub", 3, preset="short")
    await studio.play_until(lambda view: view.legal)
    await studio.play_out()
    review = await studio.tap(studio.public(), "review")
    await studio.shoot(review=review, history=await studio.slash("history"))


@scene
async def coach_hint(studio):
    for name, is_wanted in (("bid", lambda view: view.legal), ("card", _has_a_choice_of_cards)):
        await studio.lobby("rikiki", 1, 3, max_cards=8, series="down")
        await studio.play_until(is_wanted)
        await studio.tap(studio.panel(), "hint")
        await studio.shoot(**{f"hint-{name}": studio.panel()})


def _has_a_choice_of_cards(view):
    return view.tricks and view.trick and len(view.legal) > 1
