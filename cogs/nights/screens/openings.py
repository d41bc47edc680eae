"""Planned nights, as /games lists them."""

from collections.abc import Iterable

from bot.hooks import Opening
from bot.screens.layout import Style, button, dotted, message_url, small
from bot.screens.taps import Tap
from bot.text.language import Translator
from cogs.nights.model.night import Night, Stage
from cogs.nights.screens.words import title


def planned_nights(t: Translator, nights: Iterable[Night], guild_id: int, user_id: int) -> list[Opening]:
    planned = (one for one in nights if one.place.guild_id == guild_id and one.stage is Stage.SIGN_UP)
    return [_opening(t, night, user_id) for night in sorted(planned, key=lambda night: night.starts_at)]


def _opening(t: Translator, night: Night, user_id: int) -> Opening:
    is_in, url = night.entrant(user_id) is not None, message_url(*night.place[:2], night.message_id)
    headline = dotted(f"[{title(t, night)}]({url})", f"<#{night.place.channel_id}>")
    details = dotted(f"<t:{int(night.starts_at)}:f>", t("You are signed up.") if is_in else None)
    join = None if is_in else button(t("I'm in"), Tap("night_in", night.id), Style.primary)
    return Opening(night.place, f"📅 {headline}\n{small(details)}", join)
