"""Ninety-Nine's daily: three deals for three, once from each place at the table."""

from bot.engine.daily import DailyDeal
from bot.engine.house_rules import N_
from bot.games.ninety_nine.rules import PREMIUMS, NinetyNineRules

_WITH_TRUMPS = NinetyNineRules(first_trump="diamonds")

# A lost premium goes to the others, whose points do not count here, so Reveal would nearly always pay.
DEALS = tuple(
    DailyDeal(rules, players=3, dealer=dealer, barred_verbs=tuple(PREMIUMS))
    for rules, dealer in ((NinetyNineRules(), 2), (_WITH_TRUMPS, 0), (_WITH_TRUMPS, 1))
)
GOAL = N_("Bid with 3 cards, then take exactly that many tricks. The highest total is best.")
