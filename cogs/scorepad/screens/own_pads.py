"""A person's unfinished pads, from which they bring a buried one back or discard it."""

from collections.abc import Sequence

from bot.screens.layout import Component, Layout, Part, Style, button, dotted, row, small, text, unboxed
from bot.screens.taps import Tap
from bot.screens.wording import seat_names
from bot.text.language import Translator
from bot.text.names import escaped_name
from cogs.scorepad.model.pad import KEPT_DAYS, Pad

SURE = "sure"
_NAMES_SHOWN, _LONGEST_NAME = 3, 10


def own_pads(t: Translator, pads: Sequence[Pad], channel_id: int) -> Layout:
    """A pad can be shown again only in its own channel, since others may have other readers."""
    parts: list[Part] = []
    for pad in pads:
        show = button(t("Show again"), Tap("pad_show", pad.id), Style.primary)
        discard = button(t("Discard"), Tap("pad_discard", pad.id))
        parts += [_summary(t, pad), row(show if pad.place.channel_id == channel_id else None, discard)]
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


def _summary(t: Translator, pad: Pad) -> Component | None:
    names = list(map(escaped_name, seat_names(t, pad.seats, _LONGEST_NAME)))
    deal = t("Deal {number}", number=len(pad.position.match.results) + 1)
    return text(
        dotted(
            f"**{pad.setup.game.title}**", deal, None if pad.place.is_dm else f"<#{pad.place.channel_id}>"
        ),
        small(", ".join(names[:_NAMES_SHOWN]) + ", …" * (len(names) > _NAMES_SHOWN)),
    )
