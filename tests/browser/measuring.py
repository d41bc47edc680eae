"""Screens drawn in Chromium at a phone's width, and their sizes there."""

import re

from bot.delivery.api import for_sending
from tests.browser.studio import PHONE
from tests.support.screens import walk

SMALL_TABLE_HEIGHT, MOST_HEIGHT = 540, 680
_HEIGHT = "message => message.querySelector('.message-components').offsetHeight"
_AT_ONCE = 40


def estimate(layout):
    """Counts lines roughly, only to choose which screens to measure."""
    parts = list(walk(layout.view().to_components()))
    lines = (
        re.sub(r"<:\w+:\d+>|<t:.*?>", "xxx", line)
        for part in parts
        for line in part.get("content", "").splitlines()
    )
    return sum(1 + len(line) // 36 for line in lines) + 2 * sum(part["type"] == 1 for part in parts)


async def drawn(studio, layouts):
    """They take the place of those drawn before, since the page shows only so many messages."""
    # Not through the bot's budget of requests, which would wait for time to move.
    channel = studio.services.get_channel(studio.channel.id)
    with studio.env.time_context():
        for old in studio.channel.history():
            await channel.get_partial_message(old.id).delete()
        ids = [(await channel.send(**for_sending(layout))).id for layout in layouts]
    await studio.shoot()
    return [studio.pages[PHONE].locator(f'.channel-message[data-message-id="{one}"]') for one in ids]


async def too_tall(studio, limited):
    """Of (layout, limit, is_ephemeral), the heights that pass their limit, with all that Discord adds."""
    frames, found = {}, {}
    for is_ephemeral, command in ((True, "rules"), (False, "raub")):
        answer = await studio.slash(command)
        await studio.shoot()
        sample = studio.pages[PHONE].locator(f'.channel-message[data-message-id="{answer.id}"]')
        frames[is_ephemeral] = (await sample.bounding_box())["height"] - await sample.evaluate(_HEIGHT)
    await studio.close_table()
    for start in range(0, len(limited), _AT_ONCE):
        batch = limited[start : start + _AT_ONCE]
        messages = await drawn(studio, [layout for layout, _, _ in batch])
        for message, (_, limit, is_ephemeral) in zip(messages, batch, strict=True):
            if (height := frames[is_ephemeral] + await message.evaluate(_HEIGHT)) > limit:
                found[await message.inner_text()] = f"{height} > {limit}"
    return found
