"""Ninety-Nine for a newcomer: the pages of /rules, and a guided game."""

from bot.engine.lesson import GuidedGame, LessonStep, SetCards
from bot.games.ninety_nine.rules import NEXT_TRUMPS, PACKS, PREMIUMS, TARGET, NinetyNineRules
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
_BONUSES = N_(
    "An exact bid adds a **bonus**: 30 points if only one player is exact, 20 each if two are, "
    "and 10 each if three are."
)
_FIRST_DEAL = SetCards(
    [
        "AS JS 7S 6S AH QH 7H 6H 7C 6C AD 9D",
        "KS QS TS KH JH AC KC 8C KD QD JD 6D",
        "9S 8S TH 9H 8H QC JC TC 9C TD 8D 7D",
    ]
)
_SECOND_DEAL = SetCards(
    [
        "QS JS AH KH 8C 7C 6C KD 9D 8D 7D 6D",
        "AS KS TS 9S QH JH TH AC KC QC AD QD",
        "8S 7S 6S 9H 8H 7H 6H JC TC 9C JD TD",
    ]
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
            _showing(words.t),
        ]

    def guided_game(self, words: Wording) -> GuidedGame:
        target = words.t(
            "A real game goes on until someone has **{target} points** at the end of a deal. "
            "Then the highest total wins.",
            target=TARGET,
        )
        steps = [*_without_trumps(words), *_with_trumps(words), LessonStep(target)]
        return GuidedGame(NinetyNineRules(), 2, steps)


def _without_trumps(words: Wording) -> list[LessonStep]:
    t, card, aside = words.t, words.card, words.cards(["JS", "QH", "9D"])
    return [
        LessonStep(f"{what_a_trick_is(words)} {what_a_bid_is(words)}", deals=_FIRST_DEAL),
        LessonStep(
            t(
                "You bid by laying three cards aside. Their suits add up to your bid:\n{values}\n"
                "Your three aces will win, so pick {cards} and bid 3.",
                values=suit_values(words),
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
            after="1 bid KC 8C 6D, 2 bid 8D 7D 8S",
            move="play AS",
            otherwise=t(_ACES_FIRST, card=card("AS")),
        ),
        LessonStep(
            t("The highest card of the suit led wins, and its player leads again: {card}.", card=card("AH")),
            after="1 play TS, 2 play 9S",
            move="play AH",
            otherwise=t(_ACES_FIRST, card=card("AH")),
        ),
        LessonStep(
            t("One more trick makes your bid: {card}.", card=card("AD")),
            after="1 play JH, 2 play 8H",
            move="play AD",
            otherwise=t(_ACES_FIRST, card=card("AD")),
        ),
        LessonStep(
            t("A fourth trick would spoil it, so give the lead away with {card}.", card=card("6C")),
            after="1 play JD, 2 play TD",
            move="play 6C",
            otherwise=t(_ANY_LOSER, card=card("6C")),
        ),
        LessonStep(
            t("I played your low cards for you, and they all lost.") + " " + t(_BONUSES),
            after="1 play AC, 2 play 9C, 1 play KD, 2 play TC, 0 play 7H, 1 play QD, 2 play JC, 0 play 7C, "
            "1 play KS, 2 play QC, 0 play 6S, 1 play QS, 2 play 9H, 0 play 7S, "
            "1 play KH, 2 play TH, 0 play 6H",
        ),
    ]


def _with_trumps(words: Wording) -> list[LessonStep]:
    t, card, aside = words.t, words.card, words.cards(["KD", "QS", "JS"])
    return [
        LessonStep(
            t(
                "Now there are **trumps**, which beat every other suit. They go by how many players were "
                "exact in the last deal: two were, and {suit} count 2 in a bid.",
                suit=words.suit("H"),
            ),
            deals=_SECOND_DEAL,
        ),
        LessonStep(
            t(
                "Sure of your bid? **Declare** shows it to everyone, for {declare} points more. **Reveal** "
                "shows your hand too, for {reveal}. If you miss, each opponent gets those points.",
                **PREMIUMS,
            )
        ),
        LessonStep(
            t(
                "Your two top trumps are sure tricks. Pick {cards}, which add up to 2, and tap **Declare**.",
                cards=aside,
            ),
            move="declare KD QS JS",
            otherwise=t("Pick {cards}, then tap **Declare**.", cards=aside),
        ),
        LessonStep(
            t(
                "You must follow suit if you can, but in this game **trumping is optional**. "
                "Throw away {card}, which might win a trick too many.",
                card=card("9D"),
            ),
            after="1 bid TS 9S QH, 2 bid 8S 9H 8H, 1 play AS, 2 play 6S",
            move="play 9D",
            otherwise=t("That is allowed, but for this lesson tap {card}.", card=card("9D")),
        ),
        LessonStep(
            t("This time use a trump: {card} beats the king that was led.", card=card("KH")),
            after="1 play KS, 2 play 7S",
            move="play KH",
            otherwise=t("That is allowed, but for this lesson tap {card}.", card=card("KH")),
        ),
        LessonStep(
            t(
                "I played the rest for you. You get 2 points for your tricks, "
                "30 as the only exact player, and 30 for Declare."
            ),
            after="0 play AH, 1 play TH, 2 play 6H, 0 play 6C, 1 play AC, 2 play 9C, "
            "1 play KC, 2 play TC, 0 play 7C, 1 play QC, 2 play JC, 0 play 8C, "
            "1 play AD, 2 play TD, 0 play 6D, 1 play QD, 2 play JD, 0 play 7D, "
            "1 play JH, 2 play 7H, 0 play 8D",
        ),
    ]


def _goal(words: Wording, rules: NinetyNineRules) -> RulesPage:
    t = words.t
    ending = {
        "hundred": t(
            "The game ends with the deal in which someone reaches 100 points. The highest total wins."
        ),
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
        t.plural("{count} player", "{count} players", made)
        + f": {words.suit(suit) if suit else t('No trumps')}"
        for made, suit in enumerate(NEXT_TRUMPS)
    ]
    return RulesPage(
        t("The deals"),
        [
            t("Three players get 12 cards each, without the twos to fives. Four get 13.")
            + " "
            + t("The player after the dealer leads."),
            first[rules.first_trump]
            + " "
            + t("After that, trumps go by how many were exact in the last deal:"),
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
    return RulesPage(
        t("Points"),
        [
            t("Each trick scores 1 point."),
            t(_BONUSES),
            t("If four players are all exact, there is no bonus."),
        ],
    )


def _showing(t: Translator) -> RulesPage:
    return RulesPage(
        t("Declare and Reveal"),
        [
            t("Sure of your bid? You may show it before the first lead."),
            "\n".join(premium_terms(t)),
            t(
                "Only one player may do so in a deal. Reveal comes before Declare, and then whoever plays "
                "earlier in the first trick. The others' bids stay secret."
            ),
        ],
    )


LESSON = NinetyNineLesson()
