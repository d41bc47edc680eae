"""Rikiki for a newcomer: the pages of /rules, and a guided game."""

from bot.engine.lesson import GuidedGame, LessonStep, SetCards
from bot.games.rikiki.game import RIKIKI
from bot.games.rikiki.rules import SCORING_IN_WORDS, RikikiRules
from bot.screens.teaching import (
    GameLesson,
    RulesPage,
    page_on_cards,
    page_on_tricks,
    what_a_bid_is,
    what_a_trick_is,
)
from bot.screens.wording import Wording, change_in_words
from bot.text.language import Translator


class RikikiLesson(GameLesson[RikikiRules]):
    is_simplest = True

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

    def guided_game(self, words: Wording) -> GuidedGame:
        whole_game = words.t(
            "A real game goes on until the pack allows no larger hands: {deals} deals for four players. "
            "Then the **highest** total wins.",
            deals=len(RikikiRules().hand_sizes(4)),
        )
        steps = [*_one_card(words), *_two_cards(words), *_three_cards(words), LessonStep(whole_game)]
        return GuidedGame(RikikiRules(max_cards=3), 1, steps)


def _one_card(words: Wording) -> list[LessonStep]:
    t = words.t
    return [
        LessonStep(
            f"{what_a_trick_is(words)} {what_a_bid_is(words)}", deals=SetCards(["KS", "AH", "9S"], "8H")
        ),
        LessonStep(
            t(
                "The first card is held **on the forehead**, where only the others see it. **Trumps** beat "
                "every other suit and {name} has the highest, so tap **No**, which bids 0.",
                name=words.names[1],
            ),
            move="bid 0",
            otherwise=t("No card beats the ace of trumps, so yours cannot win."),
        ),
        LessonStep(
            t("You were right.") + " " + t(SCORING_IN_WORDS["rikiki"]),
            after="1 bid 1, 2 bid 0, 2 play 9S, 0 play KS, 1 play AH",
        ),
    ]


def _two_cards(words: Wording) -> list[LessonStep]:
    t, ace = words.t, words.card("AC")
    return [
        LessonStep(
            t(
                "Hands **grow** by one card each deal, and from now on you see your own. "
                "You hold the two highest trumps, so bid 2."
            ),
            deals=SetCards(["AC KC", "7C AD", "8S JD"], "9C"),
            move="bid 2",
            otherwise=t("Both cards are sure to win, and a trick too many is a miss as well."),
        ),
        LessonStep(
            t(
                "Bids are **secret** until everyone has made one, and are then shown together. "
                "You play first: tap {card}.",
                card=ace,
            ),
            after="1 bid 1, 2 bid 0",
            move="play AC",
            otherwise=t("That would win too, but for this lesson tap {card}.", card=ace),
        ),
        LessonStep(
            t(
                "Your other trump won too, so your bid was exact. {name} missed by one trick, "
                "and loses 2 points.",
                name=words.names[1],
            ),
            after="1 play 7C, 2 play 8S, 0 play KC, 1 play AD, 2 play JD",
        ),
    ]


def _three_cards(words: Wording) -> list[LessonStep]:
    t, card = words.t, words.card
    return [
        LessonStep(
            t("Only {card}, the highest trump, is a sure trick this time: bid 1.", card=card("AH")),
            deals=SetCards(["AH JS 7S", "TS KC AD", "KS 9S 8C"], "8H"),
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
            after="1 bid 2, 2 bid 0, 1 play TS, 2 play 9S",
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
            t("You have no {suit}, so you must play a trump, and it beats the king.", suit=words.suit("C")),
            after="1 play KC, 2 play 8C",
            move="play AH",
        ),
        LessonStep(
            t("That is the one trick that you bid; play your last card, and hope that it loses."),
            move="play JS",
        ),
        LessonStep(
            t("Exact again! That was this lesson's last deal, and you have the most points: you win!"),
            after="1 play AD, 2 play KS",
        ),
    ]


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
        "up": t("Hands grow by one card each deal, from one card to the largest hand."),
        "down": t("Hands shrink by one card each deal, from the largest hand to one card."),
        "up_down": t("Hands grow from one card to the largest, which is played twice, and shrink again."),
        "down_up": t("Hands shrink from the largest to one card, which is played twice, and grow again."),
    }
    return RulesPage(
        t("The deals"),
        [
            series[rules.series],
            t(
                "The largest hand has as many cards as the pack allows, but at most {number}.",
                number=rules.top_hand(RIKIKI.players[0]),
            ),
            t("After dealing, a card is turned up, and its suit is trumps.")
            + " "
            + (
                t("If no card is left, there are no trumps.")
                if rules.top_hand_trump
                else t("Only the longest deal has no trumps.")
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
    examples = [
        t(
            "Bid {bid}, take {taken}: **{points}**",
            bid=bid,
            taken=taken,
            points=change_in_words(t, rules.score(bid, taken)),
        )
        for bid, taken in ((0, 0), (2, 2), (2, 3), (2, 0))
    ]
    return RulesPage(t("Points"), [t(SCORING_IN_WORDS[rules.scoring]), "\n".join(examples)])


LESSON = RikikiLesson()
