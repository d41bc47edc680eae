"""Hint and Review."""

from cogs.base import AdutCog


class Coach(AdutCog):
    pass
