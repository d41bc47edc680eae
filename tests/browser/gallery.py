"""Photographs every screen of the real bot on the simulator, at 390 px and at desktop width.

    python -m tests.browser.gallery FOLDER                  every scene, as NAME-390.png and NAME-900.png
    python -m tests.browser.gallery FOLDER league history   only the scenes whose names start so
    python -m tests.browser.gallery FOLDER --language de --width 390
    python -m tests.browser.gallery FOLDER --plain          cards as text, as before the emoji are uploaded

To add a screen, write a function under @scene that poses the Studio and calls `shoot`.
"""

import asyncio
import traceback
from pathlib import Path

import click
import simcord

from bot.games.raub.view import Phase
from bot.text.language import LANGUAGES
from tests.browser.chromium import MISSING, find_chromium
from tests.browser.studio import DESKTOP, PHONE, open_studio

SCENES = {}


def scene(pose):
    SCENES[pose.__name__] = pose
    return pose


async def position(studio, name, is_wanted, game, people, computers=0, verbs=(), **options):
    await studio.lobby(game, people, computers, **options)
    await studio.play_until(is_wanted, verbs)
    await studio.shoot(**{f"{name}-panel": studio.panel(), f"{name}-table": studio.public()})


def deciding(phase):
    return lambda view: view.phase is phase and view.legal


@scene
async def league(studio):
    *_, post, hello = studio.screens()
    await studio.shoot(**{"hello": hello, "weekly-post": post})
    board = await studio.slash("leaderboard")
    sample = next(user for user in studio.env.backend.users.values() if user.name == "Sample A")
    stats = await studio.slash("stats", member=simcord.UserHandle(studio.env, sample))
    await studio.shoot(leaderboard=board, stats=stats, setup=await studio.slash("setup"))


@scene
async def guides(studio):
    screens = {f"rules-{game}": await studio.slash("rules", game=game) for game in ("raub", "rikiki")}
    await studio.shoot(**screens, help=await studio.slash("help"), me=await studio.slash("me"))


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


@scene
async def history(studio):
    await studio.lobby("raub", 3, preset="short")
    await studio.play_until(lambda view: view.legal)
    await studio.play_out()
    review = await studio.tap(studio.public(), "review")
    await studio.shoot(review=review, history=await studio.slash("history"))


async def photograph(folder, wanted, language, widths, plain):
    failed = []
    async with open_studio(folder, language, widths) as studio:
        if plain:
            studio.services.faces.use({})
        for name in wanted:
            try:
                await SCENES[name](studio)
            except Exception:  # noqa: BLE001 - the other scenes are still worth having
                traceback.print_exc()
                failed.append(name)
    return failed


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.argument("scenes", nargs=-1)
@click.option("--language", type=click.Choice(list(LANGUAGES)), default="en")
@click.option("--width", "widths", type=int, multiple=True, default=(PHONE, DESKTOP))
@click.option("--plain", is_flag=True)
def main(folder, scenes, language, widths, plain):
    wanted = [name for name in SCENES if name.startswith(scenes or "")]
    if not wanted:
        raise click.UsageError(f"The scenes are: {', '.join(SCENES)}.")
    if not find_chromium():
        raise click.ClickException(MISSING)
    folder.mkdir(parents=True, exist_ok=True)
    if failed := asyncio.run(photograph(folder, wanted, language, widths, plain)):
        raise click.ClickException(f"These scenes failed: {', '.join(failed)}.")


if __name__ == "__main__":
    main()
