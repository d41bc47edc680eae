"""What `adut doctor`'s sample messages are made of. A feature's `samples.py` adds its own."""

from collections.abc import Iterator
from datetime import UTC, datetime

from bot.calendar import Week
from bot.screens.layout import Layout
from bot.store.rankings import Ranking, Row

Samples = Iterator[tuple[str, Layout]]
"""Each message comes with what it is, and mentions nobody but the bot itself."""

# This is above the id of any table or night, so a tap on a sample changes nothing.
SAMPLE_ID = 2**62
# A running bot knows a weekly post by its week, and must not take the sample for one that it owes.
SAMPLE_WEEK = Week.at(datetime(2001, 1, 1, tzinfo=UTC).timestamp())
SAMPLE_NAMES = [f"Sample {letter}" for letter in "ABCDEFGH"]
SAMPLE_RANKING = Ranking(
    [Row(at, at, name, 4 - at, 3, 3 - at) for at, name in enumerate(SAMPLE_NAMES[:3], 1)], [], 3
)
