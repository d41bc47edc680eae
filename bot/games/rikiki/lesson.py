"""Rikiki for a newcomer: the pages of /rules, and a guided deal."""

from bot.engine.lesson import GuidedDeal, LessonStep
from bot.games.rikiki.game import RIKIKI
from bot.games.rikiki.rules import RikikiRules
from bot.screens.teaching import (
    GameLesson,
    RulesPage,
    page_on_cards,
    page_on_tricks,
    what_a_bid_is,
    what_a_trick_is,
)
from bot.screens.wording import Wording
from bot.text.language import Translator
from bot.text.numbers import signed


class RikikiLesson(GameLesson[RikikiRules]):
    def pages(self, words: Wording, rules: RikikiRules) -> list[RulesPage]:
        t = words.t
        return [
            _goal(words),
            page_on_cards(words, rules.cards),
            page_on_tricks(words, rules.must_trump, rules.must_beat),
            _deals(t, rules),
            _bids(t, rules),
            _points(t, rules),
        ]

    def guided_deal(self, words: Wording) -> GuidedDeal:
        t, card, rules = words.t, words.card, RikikiRules(series="down", max_cards=3)
        steps = [
            LessonStep(
                t(
                    "In Rikiki you say how many **tricks** you will take: "
                    "each player puts down a card, and the best one takes the trick."
                )
            ),
            LessonStep(
                t(
                    "**Trumps** beat every other suit, and {card} is the highest, "
                    "so bid 1 for that sure trick.",
                    card=card("AH"),
                ),
                move="bid 1",
                otherwise=t(
                    "The ace is sure to take a trick, and your other cards can probably lose. That makes one."
                ),
            ),
            LessonStep(
                t(
                    "You must play {suit}, like the first card, and you want only one trick: "
                    "stay low with {card}.",
                    suit=words.suit("S"),
                    card=card("7S"),
                ),
                after=["1 bid 2", "2 bid 0", "1 play TS", "2 play 9S"],
                move="play 7S",
                otherwise=t("That would take this trick, and your ace will take another: one too many."),
            ),
            LessonStep(
                t(
                    "{name} takes the trick with the highest card of that suit, and starts the next.",
                    name=words.names[1],
                )
            ),
            LessonStep(
                t(
                    "You have no {suit}, so you must play a trump, and it beats the king.",
                    suit=words.suit("C"),
                ),
                after=["1 play KC", "2 play 8C"],
                move="play AH",
            ),
            LessonStep(
                t("That is the one trick that you bid; play your last card, and hope that it loses."),
                move="play JS",
            ),
            LessonStep(
                t(
                    "Exactly your bid scores 10, and 2 for each trick, "
                    "while each trick too many or too few costs 2."
                ),
                after=["1 play AD", "2 play KS"],
            ),
        ]
        return GuidedDeal(rules, 0, ["AH JS 7S", "TS KC AD", "KS 9S 8C"], "8H", steps)


def _goal(words: Wording) -> RulesPage:
    t = words.t
    return RulesPage(
        t("The goal"),
        [
            t("Three to seven players, each for themselves."),
            what_a_trick_is(words),
            what_a_bid_is(words),
            t("After the last deal, the highest total wins."),
        ],
    )


def _deals(t: Translator, rules: RikikiRules) -> RulesPage:
    series = {
        "up": t("Hands grow by one card each deal, from one card to the top hand."),
        "down": t("Hands shrink by one card each deal, from the top hand to one card."),
        "up_down": t("Hands grow from one card to the top hand, which is played twice, and shrink again."),
        "down_up": t("Hands shrink from the top hand to one card, which is played twice, and grow again."),
    }
    return RulesPage(
        t("The deals"),
        [
            series[rules.series],
            t(
                "The top hand has as many cards as the pack allows, but at most {number}.",
                number=rules.top_hand(RIKIKI.players[0]),
            ),
            t("After dealing, a card is turned up, and its suit is trumps.")
            + " "
            + (
                t("If no card is left, there are no trumps.")
                if rules.top_hand_trump
                else t("Only the top hand has no trumps.")
            ),
            t("The player after the dealer leads."),
        ],
    )


def _bids(t: Translator, rules: RikikiRules) -> RulesPage:
    bidding = {
        "secret": t("Everyone bids in secret. At the call of “Rikiki!” all bids are shown together."),
        "in_turn": t("Everyone bids openly, in turn."),
        "hook": t(
            "Everyone bids openly, in turn. The dealer is last, and may not make the bids add up to "
            "the number of tricks. So somebody must miss."
        ),
    }
    forehead = None
    if rules.forehead == "always":
        forehead = t("Every one-card deal is played **on the forehead**: you see every card but your own.")
    elif rules.forehead == "first" and rules.hand_sizes(RIKIKI.players[0])[0] == 1:
        forehead = t("The first deal is played **on the forehead**: you see every card but your own.")
    return RulesPage(
        t("The bids"),
        [
            t("Before the play, you bid anything from no tricks to all of them."),
            bidding[rules.bidding],
            forehead,
        ],
    )


def _points(t: Translator, rules: RikikiRules) -> RulesPage:
    scoring = {
        "rikiki": t(
            "Exactly your bid scores 10, and 2 for each trick, while each trick too many or too few costs 2."
        ),
        "oh_hell": t("Each trick scores 1, and exactly your bid scores 10 more."),
        "exact_only": t("Exactly your bid scores 10, and 1 for each trick. A miss scores 0."),
    }
    examples = [
        t(
            "Bid {bid}, take {taken}: **{points}**",
            bid=bid,
            taken=taken,
            points=signed(rules.score(bid, taken)),
        )
        for bid, taken in ((0, 0), (2, 2), (2, 3), (2, 0))
    ]
    return RulesPage(t("Points"), [scoring[rules.scoring], "\n".join(examples)])


LESSON = RikikiLesson()
