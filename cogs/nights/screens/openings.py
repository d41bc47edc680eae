"""The nights that can be joined, as /games lists them."""

from collections.abc import Iterable

from bot.hooks import Opening
from bot.screens.layout import dotted, message_url, small
from bot.text.language import Translator
from cogs.nights.model.night import Night, Stage
from cogs.nights.screens.words import here_button, in_button, round_title, title


def planned_nights(t: Translator, nights: Iterable[Night], guild_id: int, user_id: int) -> list[Opening]:
    planned = (one for one in nights if one.place.guild_id == guild_id and _can_be_joined(one))
    return [_opening(t, night, user_id) for night in sorted(planned, key=lambda night: night.starts_at)]


def _can_be_joined(night: Night) -> bool:
    return not (night.outcome or (night.is_in_play and night.is_last_round))


def _opening(t: Translator, night: Night, user_id: int) -> Opening:
    entrant, url = night.entrant(user_id), message_url(*night.place[:2], night.message_id)
    headline = dotted(f"[{title(t, night)}]({url})", f"<#{night.place.channel_id}>")
    if night.stage is Stage.SIGN_UP:
        details = dotted(f"<t:{int(night.starts_at)}:f>", t("You are signed up.") if entrant else None)
        join = None if entrant else in_button(t, night)
    else:
        details = round_title(t, night) if night.rounds else t("It is starting now.")
        join = None if entrant and entrant.is_here else here_button(t, night)
    return Opening(night.place, f"📅 {headline}\n{small(details)}", join)
