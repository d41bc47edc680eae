"""A finished daily's deals, with all hands face up."""

from bot.screens.deal_sheet import pictured_deal
from bot.screens.layout import Layout, text
from bot.text.language import Translator
from cogs.daily.model.attempt import Daily
from cogs.daily.screens.taps import tap_for, title


def deal_page(t: Translator, daily: Daily, number: int, png: bytes | None) -> Layout:
    deals = len(daily.deals)
    heading = text(f"### {title(t, daily.game)}", t("Deal {number} of {deals}", number=number, deals=deals))
    return pictured_deal(t, heading, tap_for(daily, "daily_deal_turn", number), deals, png)
