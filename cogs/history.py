"""/history."""

from cogs.base import AdutCog


class History(AdutCog):
    pass
