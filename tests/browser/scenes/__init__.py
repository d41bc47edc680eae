"""Each scene poses the Studio and calls `shoot`. Every module in this folder is found by itself."""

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
