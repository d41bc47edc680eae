"""Reads the players that someone typed: names and mentions between commas."""

import re
from collections.abc import Sequence
from itertools import combinations
from typing import Any

from bot.engine.game import Game
from bot.tables.table import Seat
from bot.text.language import N_
from bot.text.names import are_alike, escaped_name, is_visible, plain_name
from bot.text.refusals import Refusal

_COMMA = re.compile("[,\N{FULLWIDTH COMMA}\N{IDEOGRAPHIC COMMA}\N{ARABIC COMMA}]")
_MENTION = re.compile(r"<@!?([0-9]{1,20})>")
_ROLE = re.compile(r"<@&[0-9]+>")
_TYPED_MENTION = re.compile(r"@(?!(everyone|here)\b)\w")
_LONGEST_NAME = 32


def read_players(game: Game[Any, Any], typed: str) -> list[int | str]:
    """Returns a user id for each mention, and each name as it was typed, in seating order."""
    players = [player for part in _COMMA.split(typed) for player in _players_in(part)]
    if len(players) not in game.players:
        raise Refusal(
            N_(
                "{game} takes {fewest} to {most} players, and you listed {count}. "
                "Give each one's name or @mention, with commas between."
            ),
            game=game.title,
            fewest=game.players[0],
            most=game.players[-1],
            count=len(players),
        )
    return players


def _players_in(part: str) -> Sequence[int | str]:
    """Discord puts a space after a mention, so people leave out the commas between those."""
    mentioned, name = [int(user_id) for user_id in _MENTION.findall(part)], _MENTION.sub("", part)
    if _ROLE.search(part):
        raise Refusal(N_("A role cannot play. Name or @mention each player."))
    if _TYPED_MENTION.match(name.strip()):
        # It looks like a mention, but that player could never confirm, and the game would not count for them.
        raise Refusal(
            N_("{name} is only text. Pick the person from Discord's list as you type, or leave out the @."),
            name=escaped_name(name),
        )
    if mentioned and is_visible(name):
        raise Refusal(N_("Put a comma between {name} and the @mention beside it."), name=escaped_name(name))
    if not (mentioned or is_visible(name)):
        raise Refusal(N_("One name is empty. Fill it in, or take out the spare comma."))
    return mentioned or [plain_name(name, _LONGEST_NAME)]


def require_distinct(seats: Sequence[Seat]) -> None:
    """Two members may share a name, since they cannot be asked to type another."""
    for one, other in combinations(seats, 2):
        are_members = one.user_id and other.user_id
        if one.user_id == other.user_id if are_members else are_alike(one.name, other.name):
            raise Refusal(
                N_("{name} is listed twice. List each player once, and add an initial if two share a name."),
                name=escaped_name(other.name),
            )
