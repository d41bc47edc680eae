"""The review of a daily, and its deals with all hands face up."""

from bot.engine.review import Review
from bot.screens.deal_sheet import pictured_deal
from bot.screens.layout import Layout, button, row, text, unboxed
from bot.screens.wording import Wording
from bot.text.language import Translator
from cogs.coach.screens import review_message
from cogs.daily.model.attempt import Daily
from cogs.daily.screens.taps import tap_for, title


def daily_review(words: Wording, daily: Daily, review: Review) -> Layout:
    message = review_message(words, tap_for(daily, "daily_deal"), review)
    every_deal = row(button(words.t("See all hands"), tap_for(daily, "daily_deal", 1, "all")))
    return unboxed(*message.components, every_deal)


def deal_page(t: Translator, daily: Daily, number: int, png: bytes | None) -> Layout:
    deals = len(daily.deals)
    heading = text(f"### {title(t, daily.game)}", t("Deal {number} of {deals}", number=number, deals=deals))
    return pictured_deal(t, heading, tap_for(daily, "daily_deal_turn", number), deals, png)
