"""What every screen is built from: discord.py's components, in the few shapes that Adut uses."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, Self

import discord
from discord import ui

from bot.screens.taps import Tap, parse_tap
from bot.text.language import Translator
from bot.text.refusals import Refusal

Component = ui.Item[Any]
Part = Component | list[Component] | None
"""A screen is put together from parts. None stands for a part that is left out."""
Style = discord.ButtonStyle

BLANK = "\N{BRAILLE PATTERN BLANK}"
"""This is an empty space that Discord neither trims from a line nor refuses as a label."""
OPTIONS_A_SELECT = 25
SHARED_ROWS_KEPT = 2048
# These are in dp, as Discord's Android app lays buttons out on a phone that is 360 wide.
_ROW_WIDTH, _BUTTON_GAP, _NARROWEST_BUTTON = 284, 8, 52
_BUTTON_PADDING, _LETTER_WIDTH, _EMOJI_BESIDE_LABEL = 32, 7.5, 28
_LIST_NUMBER = re.compile(r"^(\d+)\.(?=\s)")


class Accent(IntEnum):
    FELT = 0x2E7D5B
    YOUR_TURN = 0xF0B232
    QUIET = 0x80848E


class Layout(NamedTuple):
    components: Sequence[Component]
    files: tuple[tuple[str, bytes], ...] = ()
    pings: tuple[int, ...] = ()
    """These are the only users whom it may notify."""
    content: str | None = None
    """With content it is a classic message, whose text a phone's notification shows. Only buttons follow."""
    role_pings: tuple[int, ...] = ()
    pings_everyone: bool = False
    is_silent: bool = False
    """Its pings leave a mark in Discord, but no phone rings."""

    def view(self) -> ui.View | ui.LayoutView:
        view = ui.LayoutView(timeout=None) if self.content is None else ui.View(timeout=None)
        if self.content is not None:
            for number, abreast in enumerate(_abreast(self.components)):
                for one in abreast:
                    one.row = number
        for component in self.components:
            view.add_item(component)
        # One listener answers every tap. A view that is left running would be kept for good.
        view.stop()
        return view

    def fingerprint(self) -> str:
        """Returns a string that is equal for layouts that look the same. It spares the garbage collector."""
        return "\n".join(
            [self.content or "", *(name for name, _ in self.files), *map(_look, self.components)]
        )

    def without_pictures(self) -> Self | None:
        """Returns the layout without pictures, or None if it has none. Its own boxes are changed in place."""
        parts = [part for part in self.components if not isinstance(part, ui.MediaGallery)]
        boxes = [part for part in parts if isinstance(part, ui.Container)]
        boxed = [(box, one) for box in boxes for one in box.children if isinstance(one, ui.MediaGallery)]
        for box, gallery in boxed:
            box.remove_item(gallery)
        has_lost_any = boxed or len(parts) < len(self.components)
        return self._replace(components=parts, files=()) if has_lost_any else None

    def take_apart(self) -> None:
        """Call this once it is sent.

        Components point to their parents, and collecting such cycles is slow.
        """
        for part in self.components:
            _take_apart(part)


class _SharedRow(ui.ActionRow[Any]):
    """Stands in many messages at once, so nothing may change it or take it apart."""

    @cached_property
    def look(self) -> str:
        return "".join(map(_look, self.children))


def _take_apart(part: Component) -> None:
    if isinstance(part, _SharedRow):
        return
    if isinstance(part, ui.Container):
        for child in part.children:
            _take_apart(child)
    if isinstance(part, ui.ActionRow | ui.Container):
        part.clear_items()
    if part.view:
        part.view.clear_items()


def _look(part: Component) -> str:
    if isinstance(part, ui.Button):
        return f"[{part.label}|{part.custom_id or part.url}|{part.style.value}|{part.emoji}|{part.disabled}]"
    if isinstance(part, ui.TextDisplay):
        return part.content
    if isinstance(part, _SharedRow):
        return part.look
    if isinstance(part, ui.Select):
        return f"[{part.custom_id}|{part.options}]"
    children = "\n".join(map(_look, getattr(part, "children", ())))
    return f"<{part.type.value}|{getattr(part, 'accent_colour', '')}|{children}>"


def taps_in(components: Iterable[object]) -> Iterator[Tap]:
    """Yields the taps that a message in Discord offers."""
    for component in components:
        if tap := parse_tap(getattr(component, "custom_id", None) or ""):
            yield tap
        yield from taps_in(getattr(component, "children", ()))


def card(*parts: Part, accent: Accent = Accent.FELT) -> Layout:
    """Returns a message in a box. The buttons at its end stand below the box, where a phone has more room."""
    inside, below = _flattened(parts), list[Component]()
    while inside and isinstance(inside[-1], ui.ActionRow):
        below.insert(0, inside.pop())
    return Layout([ui.Container(*inside, accent_colour=int(accent)), *below])


def unboxed(*parts: Part) -> Layout:
    """Returns a message without a box, which on a phone would take a sixth of each line."""
    return Layout(_flattened(parts))


def _flattened(parts: Iterable[Part]) -> list[Component]:
    return [one for part in parts if part for one in (part if isinstance(part, list) else [part])]


def notice(message: str, *buttons: Component) -> Layout:
    return Layout([ui.TextDisplay(message), *row(*buttons)])


def refused(t: Translator, refusal: Refusal) -> Layout:
    offers = (
        button(t(offer.label), Tap(offer.action, offer.target, choice=offer.choice), Style.primary)
        for offer in refusal.offers
    )
    return notice(refusal.words(t), *offers)


def text(*lines: str | None) -> Component | None:
    content = "\n".join(filter(None, lines))
    return ui.TextDisplay(content) if content else None


def small(line: str | None) -> str | None:
    """Makes a line small, and keeps a date such as "25. 12." from beginning a numbered list."""
    if not line:
        return None
    return "-# " + (_LIST_NUMBER.sub(r"\1\\.", line) if line[0].isdigit() else line)


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def divider() -> Component:
    return ui.Separator()


def picture(filename: str, description: str) -> Component:
    return ui.MediaGallery(discord.MediaGalleryItem(f"attachment://{filename}", description=description))


def download(filename: str) -> Component:
    return ui.File(f"attachment://{filename}")


def button(
    label: str,
    tap: Tap,
    style: Style = Style.secondary,
    *,
    emoji: discord.PartialEmoji | None = None,
    enabled: bool = True,
) -> Component:
    return ui.Button(label=label or None, custom_id=str(tap), style=style, emoji=emoji, disabled=not enabled)


shared_button = lru_cache(maxsize=64)(button)
"""A button that is the same at every table is built once. Nothing may change it."""


def link(label: str, url: str) -> Component:
    return ui.Button(label=label, url=url)


def row(*buttons: Component | None) -> list[Component]:
    """Returns the buttons side by side, in as many rows as keep a phone from wrapping any."""
    return [ui.ActionRow(*abreast) for abreast in _abreast(filter(None, buttons))]


def shared_row(*buttons: Component) -> list[Component]:
    """Returns what `row` does, for a caller that keeps it to put in many messages."""
    return [_SharedRow(*abreast) for abreast in _abreast(buttons)]


def _abreast(buttons: Iterable[Component]) -> list[list[Component]]:
    lines: list[list[Component]] = []
    room = 0.0
    for one in buttons:
        width = _width(one)
        if width > room:
            lines.append([])
            room = _ROW_WIDTH
        lines[-1].append(one)
        room -= width + _BUTTON_GAP
    return lines


def _width(one: Component) -> float:
    assert isinstance(one, ui.Button)
    if not one.label:
        return _NARROWEST_BUTTON
    letters = len(one.label.replace("\N{VARIATION SELECTOR-15}", "").replace("\N{VARIATION SELECTOR-16}", ""))
    return max(
        _NARROWEST_BUTTON, _BUTTON_PADDING + letters * _LETTER_WIDTH + _EMOJI_BESIDE_LABEL * bool(one.emoji)
    )


def option(value: str, label: str, chosen: bool = False, about: str | None = None) -> discord.SelectOption:
    return discord.SelectOption(
        value=value, label=label[:100], default=chosen, description=about and about[:100]
    )


def select(
    tap: Tap, options: Iterable[discord.SelectOption], placeholder: str = "", *, enabled: bool = True
) -> Component:
    return ui.ActionRow(
        ui.Select(
            custom_id=str(tap), options=list(options), placeholder=placeholder or None, disabled=not enabled
        )
    )


def channel_select(
    tap: Tap, chosen: Sequence[int], placeholder: str, kinds: list[discord.ChannelType], most: int
) -> Component:
    """Returns a menu of channels, which may be left empty."""
    menu: Component = ui.ChannelSelect(
        custom_id=str(tap),
        placeholder=placeholder,
        channel_types=kinds,
        min_values=0,
        required=False,
        max_values=most,
        default_values=[discord.Object(channel_id) for channel_id in chosen],
    )
    return ui.ActionRow(menu)


def message_url(guild_id: int, channel_id: int, message_id: int = 0) -> str:
    channel = f"https://discord.com/channels/{guild_id if guild_id > 0 else '@me'}/{channel_id}"
    return f"{channel}/{message_id}" if message_id else channel
