"""Finds out who the mentioned players are."""

import asyncio
from collections.abc import Sequence
from functools import partial

from bot.delivery.api import Api
from bot.delivery.failures import Failure, Undelivered
from bot.delivery.request import Request
from bot.tables.real_cards import known_by_name
from bot.tables.table import Seat
from bot.text.language import N_
from bot.text.names import escaped_name, is_visible
from bot.text.refusals import Refusal


async def seats_for(api: Api, request: Request, players: Sequence[int | str]) -> tuple[Seat, ...]:
    return tuple(await asyncio.gather(*(_seat(api, request, player) for player in players)))


async def _seat(api: Api, request: Request, player: int | str) -> Seat:
    if isinstance(player, str):
        return known_by_name(player)
    if player == request.user_id:
        return Seat(True, player, request.person.name)
    if (guild := request.interaction.guild) is None:
        raise Refusal(N_("In a DM you can @mention only yourself. Type the others' names."))
    try:
        # The bot keeps no list of members.
        member = await api.limited(partial(guild.fetch_member, player))
    except Undelivered as error:
        if error.failure is Failure.UNSURE:
            raise Refusal(N_("Discord did not answer. Try again in a moment.")) from error
        raise Refusal(
            N_("{mention} is not in this server. Type their name instead."), mention=f"<@{player}>"
        ) from error
    name = member.display_name if is_visible(member.display_name) else member.name
    if member.bot:
        raise Refusal(N_("{name} is a bot, and cannot play. List only people."), name=escaped_name(name))
    return Seat(True, player, name)
