from bot.games.raub.view import Phase
from tests.browser.scenes import deciding, position, scene


@scene
async def lobby(studio):
    await studio.lobby("rikiki", 2, 2, preset="oh_hell")
    rules, more = await studio.tap(studio.public(), "rules"), await studio.tap(studio.public(), "more")
    await studio.shoot(**{"lobby": studio.public(), "lobby-rules": rules, "lobby-more": more})


@scene
async def raub_phases(studio):
    for phase in (Phase.RAUB, Phase.ACCEPT, Phase.TURN_OR_REFA, Phase.FOLLOW, Phase.DISCARD):
        await position(studio, f"raub-{phase.name.lower()}", deciding(phase), "raub", 4)


@scene
async def raub_exchange(studio):
    await studio.lobby("raub", 4)
    await studio.play_until(lambda view: deciding(Phase.EXCHANGE)(view) and view.standing.deal_number > 2)
    await studio.tap(studio.panel(), "pick")
    await studio.shoot(**{"raub-exchange-panel": studio.panel(), "raub-exchange-table": studio.public()})


@scene
async def raub_moments(studio):
    await position(studio, "raub-muss", lambda view: view.muss and view.legal, "raub", 1, 3)
    await position(studio, "raub-refa", lambda view: view.refas, "raub", 2, verbs=("look", "pass", "refa"))


@scene
async def raub_trick(studio):
    def is_wanted(view):
        return view.duty and len(view.tricks) == 1 and len(view.trick) == 2 and view.standing.deal_number > 3

    await position(studio, "raub-trick", is_wanted, "raub", 4, pack="hungarian")
    await studio.shoot(**{"raub-scores": await studio.slash("scores")})


@scene
async def rikiki_bids(studio):
    await position(studio, "rikiki-forehead", lambda view: view.legal, "rikiki", 2, 2)
    await position(studio, "rikiki-bid", lambda view: view.hand_size == 6 and view.legal, "rikiki", 4)
    await position(studio, "rikiki-call", lambda view: view.hand_size == 5 and not view.bidding, "rikiki", 4)


@scene
async def rikiki_trick(studio):
    def is_wanted(view):
        is_bound = view.duty and view.duty.fault and len(view.duty.cards) > 1
        return is_bound and view.hand_size == 8 and len(view.tricks) == 2 and len(view.trick) == 3

    await position(studio, "rikiki-trick", is_wanted, "rikiki", 4)


@scene
async def rikiki_large(studio):
    def late(view):
        return view.standing.deal_number == 14 and view.duty and len(view.trick) == 5 and view.tricks

    await position(studio, "seven-players", late, "rikiki", 4, 3, series="down_up")
    await studio.shoot(**{"seven-players-scores": await studio.slash("scores")})
    await position(studio, "fifteen-bid", lambda view: view.legal, "rikiki", 1, 2, series="down")
    await position(studio, "fifteen-cards", lambda view: view.duty, "rikiki", 1, 2, series="down")
    await position(
        studio, "deal-30", lambda view: view.standing.deal_number == 30, "rikiki", 3, series="up_down"
    )
    await studio.shoot(**{"deal-30-scores": await studio.slash("scores")})


@scene
async def waiting(studio):
    await studio.lobby("rikiki", 3)
    await studio.play_until(lambda view: view.hand_size == 3 and view.duty and view.trick)
    await studio.env.advance_time(25)
    await studio.shoot(ping=studio.newest(), more=await studio.tap(studio.public(), "more"))
    await studio.tap(studio.public(), "hand")
    await studio.env.advance_time(70)
    await studio.shoot(**{"missed-panel": studio.panel(), "missed-table": studio.public()})
    await studio.slash("pause")
    await studio.env.advance_time(3)
    await studio.shoot(**{"pause-panel": studio.panel(), "pause-table": studio.public()})


@scene
async def final(studio):
    await studio.lobby("rikiki", 4, max_cards=8)
    await studio.play_until(lambda view: view.legal)
    await studio.play_out()
    await studio.shoot(**{"final-panel": studio.panel(), "final-table": studio.public()})
