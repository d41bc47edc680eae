"""Where a feature adds its part to something that it does not own. Its `setup` appends to these lists."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from bot.calendar import Week
from bot.clock import Work
from bot.delivery.request import Request
from bot.engine.game import Game
from bot.screens.layout import Component
from bot.screens.rankings import Winners
from bot.screens.table import LobbyButtons
from bot.screens.taps import Tap
from bot.store.rankings import Venue
from bot.tables.table import Place, Table
from bot.text.language import Translator


class SetupSection(NamedTuple):
    """This is a feature's part of /setup."""

    buttons: Sequence[Component]
    lines: Sequence[str | None] = ()
    posts_in: int | None = None
    """/setup checks the bot's permissions in this channel too."""


class StatsSection(NamedTuple):
    """This is a feature's page of /stats, which a button opens."""

    key: str
    """It goes into that button, so it is short and never changes."""
    title: str
    lines: Sequence[str | None]


class OwnSetting(NamedTuple):
    """This is a feature's setting for the asker, as /me and /games show it."""

    line: str
    button: Component


class Opening(NamedTuple):
    """This is something that /games lists, for those who can see its channel."""

    place: Place
    words: str
    button: Component | None
    """One tap on it joins. Someone who has joined already gets none."""
    is_own: bool = False
    """It stands among the asker's own games, and its button takes them back to it."""


class WeekPart(NamedTuple):
    """This is a feature's part of one weekly post. Its venues and language serve if no game was played."""

    venues: list[Venue]
    language: str
    winners: Callable[[Translator], list[Winners]]
    """Each becomes a line among the week's winners."""


class WeekSection(Protocol):
    async def week_to_post(self, guild_id: int, first: Week, last_due: Week) -> int | None:
        """From `first` on, returns the latest week with a result that is due, or else the next one."""

    async def part(self, guild_id: int, week: Week) -> WeekPart | None: ...

    async def standing(self, t: Translator, guild_id: int, week: Week, user_id: int) -> list[str]:
        """Returns a line from `own_standing` for each board of that week that has the person, and a key."""


@dataclass
class Hooks:
    on_start: list[Callable[[], Awaitable[None]]] = field(default_factory=list)
    """These run once the database is open, before the first tap."""
    before_erasing: list[Callable[[int], Awaitable[None]]] = field(default_factory=list)
    """These take a person out of what is held in memory, which would otherwise store them again."""
    on_result: list[Callable[[int], Work]] = field(default_factory=list)
    """These hear of each server that has gained a result other than a table's."""
    on_void: list[Callable[[Table], Awaitable[None]]] = field(default_factory=list)
    """These correct their own message about a voided game. They may raise Blocked or PutOff."""
    final_notes: list[Callable[[Table], Awaitable[str | None]]] = field(default_factory=list)
    board_buttons: list[Callable[[Translator, Game[Any, Any]], Component]] = field(default_factory=list)
    setup_sections: list[Callable[[Request], Awaitable[SetupSection]]] = field(default_factory=list)
    stats_sections: list[Callable[[Request, int], Awaitable[StatsSection | None]]] = field(
        default_factory=list
    )
    """These take the user id of whoever /stats is about, and return None if they have nothing on them."""
    own_settings: list[Callable[[Request, Tap], Awaitable[OwnSetting]]] = field(default_factory=list)
    """These are asked only in a server, and are given the tap that leads back to the page."""
    lobby_buttons: list[LobbyButtons] = field(default_factory=list)
    openings: list[Callable[[Request], Awaitable[Iterable[Opening]]]] = field(default_factory=list)
    week_sections: list[WeekSection] = field(default_factory=list)

    async def settings_of(self, request: Request, back: Tap) -> list[OwnSetting]:
        return [] if request.in_dm else [await setting(request, back) for setting in self.own_settings]
