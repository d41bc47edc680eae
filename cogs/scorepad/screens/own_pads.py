"""A person's pads, in /games and in a list of their own, to bring a buried one back or discard it."""

from collections.abc import Sequence

from bot.hooks import Opening
from bot.screens.layout import (
    Component,
    Layout,
    Part,
    Style,
    button,
    dotted,
    link,
    message_url,
    row,
    small,
    text,
    unboxed,
)
from bot.screens.taps import Tap
from bot.screens.wording import seat_names
from bot.text.language import Translator
from bot.text.names import escaped_name
from cogs.scorepad.model.pad import KEPT_DAYS, Pad

SURE = "sure"
_NAMES_SHOWN, _LONGEST_NAME = 3, 10


def among_my_games(t: Translator, pad: Pad, user_id: int, channel_id: int) -> Opening:
    if not pad.is_finished:
        state = _deal(t, pad)
    elif pad.members.get(user_id) in pad.unconfirmed:
        state = "**" + t("Confirm the result") + "**"
    else:
        state = t("Others still have to confirm")
    headline = dotted(t("Score pad"), pad.setup.game.title, _channel(pad))
    words = f"📝 {headline}\n{small(dotted(state, _players(t, pad)))}"
    return Opening(pad.place, words, _way_back(t, pad, channel_id), is_own=True)


def own_pads(t: Translator, pads: Sequence[Pad], channel_id: int) -> Layout:
    parts: list[Part] = []
    for pad in pads:
        discard = button(t("Discard"), Tap("pad_discard", pad.id))
        parts += [_summary(t, pad), row(_way_back(t, pad, channel_id), discard)]
    about = (
        small(t("An unfinished pad is deleted {days} days after its last answer.", days=KEPT_DAYS))
        if pads
        else t("You have no unfinished score pad here.")
    )
    return unboxed(text("### " + t("My score pads"), about), *parts)


def discarding(t: Translator, pad: Pad) -> Layout:
    return unboxed(
        text("### " + t("Discard this score pad?")),
        _summary(t, pad),
        row(
            button(t("Discard"), Tap("pad_discard", pad.id, choice=SURE), Style.danger),
            button(t("Keep it"), Tap("pad_list")),
        ),
    )


def _way_back(t: Translator, pad: Pad, channel_id: int) -> Component:
    """A pad is posted again only in its own channel, since others may have other readers."""
    if pad.place.channel_id == channel_id:
        return button(t("Continue"), Tap("pad_show", pad.id), Style.primary)
    return link(t("Continue"), message_url(pad.place.guild_id, pad.place.channel_id, pad.message_id))


def _summary(t: Translator, pad: Pad) -> Component | None:
    return text(dotted(f"**{pad.setup.game.title}**", _deal(t, pad), _channel(pad)), small(_players(t, pad)))


def _deal(t: Translator, pad: Pad) -> str:
    return t("Deal {number}", number=len(pad.position.match.results) + 1)


def _channel(pad: Pad) -> str | None:
    return None if pad.place.is_dm else f"<#{pad.place.channel_id}>"


def _players(t: Translator, pad: Pad) -> str:
    names = list(map(escaped_name, seat_names(t, pad.seats, _LONGEST_NAME)))
    return ", ".join(names[:_NAMES_SHOWN]) + ", …" * (len(names) > _NAMES_SHOWN)
