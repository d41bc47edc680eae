"""Ninety-Nine for a newcomer: the pages of /rules, and a guided deal."""

from bot.engine.lesson import GuidedDeal, LessonStep
from bot.games.ninety_nine.rules import BONUSES, NEXT_TRUMPS, PACKS, NinetyNineRules
from bot.games.ninety_nine.words import premium_terms, suit_values
from bot.screens.teaching import (
    GameLesson,
    RulesPage,
    page_on_cards,
    page_on_tricks,
    what_a_bid_is,
    what_a_trick_is,
)
from bot.screens.wording import Wording
from bot.text.language import N_, Translator

_ACES_FIRST = N_("Take your three tricks while you have the lead: tap {card}.")
_ANY_LOSER = N_("That would lose too, but for this lesson tap {card}.")
_HANDS = (
    "AS JS 7S 6S AH QH 7H 6H 7C 6C AD 9D",
    "KS QS TS KH JH AC KC 8C KD QD JD 6D",
    "9S 8S TH 9H 8H QC JC TC 9C TD 8D 7D",
)
_LAST_TRICKS = (
    "1 play QD, 2 play JC, 0 play 7C, 1 play KS, 2 play QC, 0 play 6S, "
    "1 play QS, 2 play 9H, 0 play 7S, 1 play KH, 2 play TH, 0 play 6H"
)


class NinetyNineLesson(GameLesson[NinetyNineRules]):
    def pages(self, words: Wording, rules: NinetyNineRules) -> list[RulesPage]:
        return [
            _goal(words, rules),
            page_on_cards(words, PACKS[4]),
            page_on_tricks(words, rules.must_trump, rules.must_beat),
            _deals(words, rules),
            _bids(words),
            _points(words.t),
            _premiums(words.t),
        ]

    def guided_deal(self, words: Wording) -> GuidedDeal:
        t, card, aside = words.t, words.card, words.cards(["JS", "QH", "9D"])
        steps = [
            LessonStep(
                t(
                    "In Ninety-Nine you bid how many **tricks** you will take: "
                    "each player puts down a card, and the best one takes the trick."
                )
            ),
            LessonStep(
                t(
                    "Your three aces will win, so bid 3 by picking {cards}, whose suits add up to 3.",
                    cards=aside,
                ),
                move="bid JS QH 9D",
                otherwise=t("Pick {cards}, then tap **Bid 3**.", cards=aside),
            ),
            LessonStep(
                t(
                    "Those cards are out of play and every bid is secret; now take a trick with {card}.",
                    card=card("AS"),
                ),
                after=["1 bid KC 8C 6D", "2 bid 8D 7D 8S"],
                move="play AS",
                otherwise=t(_ACES_FIRST, card=card("AS")),
            ),
            LessonStep(
                t(
                    "The highest card of the suit led wins, and its player leads again: {card}.",
                    card=card("AH"),
                ),
                after=["1 play TS", "2 play 9S"],
                move="play AH",
                otherwise=t(_ACES_FIRST, card=card("AH")),
            ),
            LessonStep(
                t("One more trick makes your bid: {card}.", card=card("AD")),
                after=["1 play JH", "2 play 8H"],
                move="play AD",
                otherwise=t(_ACES_FIRST, card=card("AD")),
            ),
            LessonStep(
                t("A fourth trick would spoil it, so give the lead away with {card}.", card=card("6C")),
                after=["1 play JD", "2 play TD"],
                move="play 6C",
                otherwise=t(_ANY_LOSER, card=card("6C")),
            ),
            LessonStep(
                t(
                    "You have no {suit}, so any card will do: throw {card} away.",
                    suit=words.suit("D"),
                    card=card("7H"),
                ),
                after=["1 play AC", "2 play 9C", "1 play KD", "2 play TC"],
                move="play 7H",
                otherwise=t(_ANY_LOSER, card=card("7H")),
            ),
            LessonStep(t("Your last four cards are too low to win a trick, so let us skip to the end.")),
            LessonStep(
                t("Each trick scores 1, and as two players made their bids, each gets 20 more."),
                after=_LAST_TRICKS.split(", "),
            ),
        ]
        return GuidedDeal(NinetyNineRules(), 2, _HANDS, "", steps)


def _goal(words: Wording, rules: NinetyNineRules) -> RulesPage:
    t = words.t
    ending = {
        "hundred": t("The game ends with the deal in which someone reaches 100. The highest total wins."),
        "fixed": t("Three players play nine deals, and four play eight. The highest total wins."),
    }
    return RulesPage(
        t("The goal"),
        [
            t("A game by David Parlett for three or four players, each for themselves."),
            what_a_trick_is(words),
            what_a_bid_is(words),
            ending[rules.length],
        ],
    )


def _deals(words: Wording, rules: NinetyNineRules) -> RulesPage:
    t = words.t
    first = {
        "none": t("The first deal has no trumps."),
        "diamonds": t("In the first deal, diamonds are trumps."),
    }
    later = [
        f"**{made}**: {words.suit(suit) if suit else t('No trumps')}" for made, suit in enumerate(NEXT_TRUMPS)
    ]
    return RulesPage(
        t("The deals"),
        [
            t("Three players get 12 cards each, without the twos to fives. Four get 13.")
            + " "
            + t("The player after the dealer leads."),
            first[rules.first_trump]
            + " "
            + t("After that, trumps go by how many players made their last bid:"),
            "\n".join(later),
        ],
    )


def _bids(words: Wording) -> RulesPage:
    t = words.t
    return RulesPage(
        t("The bids"),
        [
            t(
                "You bid by laying **three cards** aside, face down. "
                "They are out of play, and their suits add up to your bid:"
            ),
            suit_values(words),
            f"{words.cards(['JS', 'QH', '9D'])} = 1 + 2 + 0 = **3**",
            t("Bids stay secret until the deal ends. With four players, three diamonds mean 0 or 10."),
        ],
    )


def _points(t: Translator) -> RulesPage:
    bonuses = [f"**{made}**: +{bonus}" for made, bonus in enumerate(BONUSES) if made]
    return RulesPage(
        t("Points"),
        [
            t("Each trick scores 1."),
            t("Taking exactly your bid earns a bonus, which goes by how many players did so:"),
            "\n".join(bonuses),
        ],
    )


def _premiums(t: Translator) -> RulesPage:
    return RulesPage(
        t("Premiums"),
        [
            t("Sure of your bid? Offer to show it before the first lead."),
            "\n".join(premium_terms(t)),
            t(
                "Only one offer stands: a reveal before a declaration, "
                "then whoever plays earlier in the first trick. The others are plain bids, and stay secret."
            ),
        ],
    )


LESSON = NinetyNineLesson()
