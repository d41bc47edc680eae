"""Discord's message components, as the JSON that it takes."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from bot.ui.taps import Tap

Component = dict[str, Any]
Emoji = dict[str, str]

BUTTONS_A_ROW = 4  # Discord allows five, but five wrap on a phone.
OPTIONS_A_SELECT = 25


class Style(IntEnum):
    PRIMARY = 1
    PLAIN = 2
    GOOD = 3
    DANGER = 4
    LINK = 5


class Accent(IntEnum):
    FELT = 0x2E7D5B
    YOUR_TURN = 0xF0B232
    QUIET = 0x80848E


class Layout(NamedTuple):
    components: list[Component]
    files: tuple[tuple[str, bytes], ...] = ()
    pings: tuple[int, ...] = ()
    """The only users whom it may notify."""
    content: str | None = None
    """Makes it a classic message, whose text a phone's notification can show. Then only rows may follow."""


class Option(NamedTuple):
    value: str
    label: str
    chosen: bool = False


def card(*parts: Component | None, accent: Accent = Accent.FELT) -> Layout:
    """The usual message: one box, without the parts that are None."""
    return Layout([{"type": 17, "accent_color": int(accent), "components": [part for part in parts if part]}])


def notice(message: str, *buttons: Component) -> Layout:
    return Layout([{"type": 10, "content": message}, *rows(buttons)])


def text(*lines: str | None) -> Component | None:
    content = "\n".join(filter(None, lines))
    return {"type": 10, "content": content} if content else None


def small(line: str | None) -> str | None:
    return f"-# {line}" if line else None


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def divider() -> Component:
    return {"type": 14}


def picture(filename: str, description: str) -> Component:
    return {"type": 12, "items": [{"media": {"url": f"attachment://{filename}"}, "description": description}]}


def download(filename: str) -> Component:
    return {"type": 13, "file": {"url": f"attachment://{filename}"}}


def button(
    label: str, tap: Tap, style: Style = Style.PLAIN, *, emoji: Emoji | None = None, enabled: bool = True
) -> Component:
    made: Component = {"type": 2, "style": int(style), "label": label, "custom_id": str(tap)}
    if emoji:
        made["emoji"] = emoji
    if not enabled:
        made["disabled"] = True
    return made


def link(label: str, url: str) -> Component:
    return {"type": 2, "style": Style.LINK.value, "label": label, "url": url}


def row(*buttons: Component | None) -> Component | None:
    present = [one for one in buttons if one]
    return {"type": 1, "components": present} if present else None


def rows(buttons: Sequence[Component]) -> list[Component]:
    starts = range(0, len(buttons), BUTTONS_A_ROW)
    return [{"type": 1, "components": list(buttons[start : start + BUTTONS_A_ROW])} for start in starts]


def select(tap: Tap, options: Iterable[Option], placeholder: str = "", *, enabled: bool = True) -> Component:
    menu: Component = {
        "type": 3,
        "custom_id": str(tap),
        "options": [{"value": one.value, "label": one.label[:100], "default": one.chosen} for one in options],
        "disabled": not enabled,
    }
    if placeholder:
        menu["placeholder"] = placeholder
    return {"type": 1, "components": [menu]}


def channel_select(
    tap: Tap, chosen: Sequence[int], placeholder: str, kinds: Sequence[int], most: int
) -> Component:
    """It may be left empty. `kinds` are Discord's channel types."""
    menu: Component = {
        "type": 8,
        "custom_id": str(tap),
        "placeholder": placeholder,
        "channel_types": list(kinds),
        "min_values": 0,
        "max_values": most,
        "default_values": [{"id": str(channel_id), "type": "channel"} for channel_id in chosen],
    }
    return {"type": 1, "components": [menu]}


def relative_time(time: float) -> str:
    return f"<t:{int(time)}:R>"


def message_url(guild_id: int, channel_id: int, message_id: int = 0) -> str:
    return f"https://discord.com/channels/{guild_id}/{channel_id}" + (f"/{message_id}" if message_id else "")
