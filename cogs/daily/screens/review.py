"""The review of a daily, and its deals with all hands face up."""

from bot.engine.review import Review
from bot.screens.layout import Layout, Style, button, card, picture, row, text, unboxed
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
    deals, filename, turn = len(daily.deals), f"deal-{number}.png", tap_for(daily, "daily_deal_turn")
    layout = card(
        text(f"### {title(t, daily.game)}", t("Deal {number} of {deals}", number=number, deals=deals)),
        picture(filename, t("Deal {number}, with all hands face up", number=number))
        if png
        else text("⚠️ " + t("The picture could not be drawn. Try again in a moment.")),
        row(
            button(t("Previous"), turn._replace(number=number - 1), enabled=number > 1),
            button(t("Next"), turn._replace(number=number + 1), Style.primary, enabled=number < deals),
            None if png else button(t("Try again"), turn._replace(number=number)),
        ),
    )
    return layout._replace(files=((filename, png),)) if png else layout
