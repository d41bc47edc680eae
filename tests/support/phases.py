"""Steering a game, by its buttons, into each phase that the rules have."""

PHASES = [
    *(
        ("raub", phase)
        for phase in ("raub", "accept", "turn_or_refa", "follow", "exchange", "discard", "play")
    ),
    *(("rikiki", phase) for phase in ("forehead", "bid", "play")),
]


def stored(club, channel=None):
    """For knowing where a game stands. Moves still go through the buttons."""
    return club.services.tables.in_channel((channel or club.channel).id)


def moves_made(club, channel=None):
    return sum(len(deal.moves) for deal in stored(club, channel).match.log)


def phase_of(club):
    view = stored(club).match.view(None)
    if view.game == "raub":
        return view.phase.value
    return "play" if not view.bidding else "forehead" if view.forehead else "bid"


async def say(person, *verbs):
    """Taps the first of these moves that is on offer, or else any."""
    panel = person.panel
    moves = panel.enabled("move")
    liked = [move for verb in verbs for move in moves if move["custom_id"].split(":")[-1].startswith(verb)]
    await person.press((liked or moves)[0], panel)


async def reach(club, people, phase):
    verbs = ("look", "pass") if phase in ("accept", "turn_or_refa") else ("raub", "follow")
    for _ in range(200):
        if phase_of(club) == phase:
            return
        await say(club.on_turn(people), *verbs)
    raise AssertionError(f"never reached {phase}")


async def reach_one_mover(club, people):
    """Rikiki's second deal, bids in: one person is to lead, with two cards to choose from."""
    await reach(club, people, "play")
    mover = club.on_turn(people)
    return mover, [person for person in people if person is not mover]


async def choose_dms(person):
    await person.slash("me")
    await person.tap("Hand by DM", person.last)
    person.reads_dms = True
