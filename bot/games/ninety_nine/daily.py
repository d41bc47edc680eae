"""Ninety-Nine's daily: three deals for three, once from each place at the table."""

from bot.engine.daily import DailyDeal
from bot.games.ninety_nine.rules import NinetyNineRules

_WITH_TRUMPS = NinetyNineRules(first_trump="diamonds")

DEALS = (
    DailyDeal(NinetyNineRules(), players=3, dealer=2),
    DailyDeal(_WITH_TRUMPS, players=3, dealer=0),
    DailyDeal(_WITH_TRUMPS, players=3, dealer=1),
)
