"""The two decorators that make a cog's method the handler of a command or of a tap."""

import functools
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord
from discord.ext import commands

from bot.delivery.reception import Reception
from bot.delivery.request import Request
from bot.screens.taps import Tap
from bot.text.language import N_

P = ParamSpec("P")
CogT = TypeVar("CogT", bound="AdutCog")
HandlerT = TypeVar("HandlerT", bound=Callable[[Any, Request, Tap], Coroutine[Any, Any, None]])

DEAD_BUTTON = N_("That button no longer works.")
# As a command's `extras`, these have /help name it under a heading. Any other command gets a line of its own.
AT_THE_TABLE, ABOUT_RESULTS, MORE = (
    {"heading": one} for one in (N_("At the table"), N_("Results"), N_("More"))
)
NO_CHOICE = N_("That is not one of the choices.")


@dataclass
class AdutCog(commands.Cog):
    """A subclass lists what it uses as further fields."""

    reception: Reception


def answered(
    handler: Callable[Concatenate[CogT, Request, P], Coroutine[Any, Any, None]],
) -> Callable[Concatenate[CogT, discord.Interaction, P], Coroutine[Any, Any, None]]:
    """Hands a slash command a Request, and sees to it that it is answered."""

    @functools.wraps(handler)
    async def command(
        cog: CogT, interaction: discord.Interaction, /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        await cog.reception.serve(interaction, lambda request: handler(cog, request, *args, **kwargs))

    return command


def on_tap(*actions: str) -> Callable[[HandlerT], HandlerT]:
    """Makes a method the handler of those actions. Posted buttons hold the names, so never drop one."""

    def mark(handler: HandlerT) -> HandlerT:
        handler.tap_actions = actions  # type: ignore[attr-defined]
        return handler

    return mark
