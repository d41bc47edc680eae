"""Raub's daily: six deals for three, so each place at the table comes twice."""

from bot.engine.daily import DailyDeal
from bot.engine.house_rules import N_
from bot.games.raub.rules import RaubRules

DEALS = tuple(DailyDeal(RaubRules(), players=3, dealer=dealer) for dealer in (2, 0, 1) * 2)
GOAL = N_("Take tricks to lower your points. The lowest total is best.")
