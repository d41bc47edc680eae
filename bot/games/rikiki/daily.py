"""Rikiki's daily: five to eight cards for four, once from each place at the table."""

from bot.engine.daily import DailyDeal
from bot.engine.house_rules import N_
from bot.games.rikiki.rules import RikikiRules

# Hands that go down begin with the largest.
DEALS = tuple(
    DailyDeal(RikikiRules(series="down", max_cards=cards), players=4, dealer=dealer)
    for cards, dealer in ((5, 3), (6, 0), (7, 1), (8, 2))
)
GOAL = N_("Take exactly as many tricks as you bid. The highest total is best.")
