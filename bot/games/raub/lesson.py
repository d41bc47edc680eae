"""Raub for a newcomer: the pages of /rules, and a guided deal."""

from bot.engine.cards import PACK_32
from bot.engine.lesson import GuidedDeal, LessonStep
from bot.games.raub.rules import HAND_SIZE, RaubRules
from bot.games.raub.scoring import Role, score
from bot.screens.teaching import GameLesson, RulesPage, page_on_cards, page_on_tricks, what_a_trick_is
from bot.screens.wording import Wording
from bot.text.language import Translator
from bot.text.numbers import signed


class RaubLesson(GameLesson[RaubRules]):
    def pages(self, words: Wording, rules: RaubRules) -> list[RulesPage]:
        t = words.t
        return [
            _goal(words, rules),
            page_on_cards(words, PACK_32),
            page_on_tricks(words, must_trump=True, must_beat=rules.must_beat),
            _choosing_trumps(t),
            _raub_and_muss(words, rules),
            _before_the_play(t, rules),
            _points(t),
        ]

    def guided_deal(self, words: Wording) -> GuidedDeal:
        t, card, rules = words.t, words.card, RaubRules()
        _, rival, other = words.names
        hearts, clubs = words.suit("H"), words.suit("C")
        steps = [
            LessonStep(
                t(
                    "In Raub you race from {number} down to 0 by taking **tricks**: "
                    "each player puts down a card, and the best one takes the trick.",
                    number=rules.start,
                ),
                after=["2 look"],
            ),
            LessonStep(
                t(
                    "The turned card offers {suit} as **trumps**, which beat every other suit, "
                    "and you hold the two best: accept it.",
                    suit=hearts,
                ),
                move="accept",
                otherwise=t("Passing is for weak hands. Your two trumps are sure tricks."),
            ),
            LessonStep(
                t(
                    "{rival} stays in and {other} folds; now pick {cards} and exchange them for new cards.",
                    rival=rival,
                    other=other,
                    cards=words.cards(["7C", "8D"]),
                ),
                after=["1 follow", "2 fold"],
                move="exchange 7C 8D",
                otherwise=t(
                    "Both low cards would probably lose, and both trumps will win. Pick just the low two."
                ),
            ),
            LessonStep(
                t(
                    "Whoever accepts needs two tricks and plays first: start with {card}, the highest trump.",
                    card=card("AH"),
                ),
                after=["1 exchange"],
                move="play AH",
                otherwise=t("That is allowed, but start with the ace here: nothing can beat it."),
            ),
            LessonStep(
                t("You took the trick, so you start the next: try {card}.", card=card("KS")),
                after=["1 play 8H"],
                move="play KS",
                otherwise=t(
                    "Save your trump for later. Of your other cards, the king has the better chance."
                ),
            ),
            LessonStep(
                t("{rival} had to play the same suit, and takes the trick with the ace.", rival=rival),
                after=["1 play AS"],
            ),
            LessonStep(
                t("You have no {suit}, so you must play a trump, and it beats the king.", suit=clubs),
                after=["1 play KC"],
                move="play KH",
            ),
            LessonStep(
                t("You have the two tricks that you need; play your last card for a third."), move="play 9D"
            ),
            LessonStep(
                t(
                    "Each trick is a point off, so your three take you from {start} to {total}.",
                    start=rules.start,
                    total=rules.start + score(Role.DECLARER, 3),
                ),
                after=["1 play 7D"],
            ),
        ]
        return GuidedDeal(rules, 2, ["AH KH 7C 8D", "AS 8H KC 7D", "9S 7S 8C JD"], "TH KS 9D", steps)


def _goal(words: Wording, rules: RaubRules) -> RulesPage:
    t = words.t
    return RulesPage(
        t("The goal"),
        [
            t(
                "Two to four players, four cards each. All start on {number}; the first to reach 0 wins.",
                number=rules.start,
            ),
            what_a_trick_is(words),
            t(
                "Each trick takes a point off your total. But if you stay in a deal and take too few, "
                "points are added instead."
            ),
            t("If several reach 0 in one deal, the lowest total wins."),
        ],
    )


def _choosing_trumps(t: Translator) -> RulesPage:
    return RulesPage(
        t("Choosing trumps"),
        [
            t(
                "A card is turned up. In turn, each player **accepts** its suit as trumps or **passes**. "
                "Whoever accepts is the **declarer**."
            ),
            t("If all pass, a second card is turned. After that, the dealer may turn a third."),
            t(
                "If nobody accepts, it is a **Refa**: nobody scores, and the next deal that is accepted "
                "or robbed counts double."
            ),
        ],
    )


def _raub_and_muss(words: Wording, rules: RaubRules) -> RulesPage:
    t = words.t
    return RulesPage(
        t("Raub and Muss"),
        [
            t(
                "If the first card turned is a seven, such as {card}, it is a **Muss**: "
                "its suit is trumps, the dealer is declarer, and everyone must play.",
                card=words.card("7C"),
            ),
            t(
                "Any other first card, the dealer may rob before seeing their hand, and so become declarer: "
                "a **Raub**."
            )
            if rules.rob == "any"
            else t(
                "If it is an ace or a king, the dealer may rob it before seeing their hand, "
                "and so become declarer: a **Raub**."
            ),
            t("Either way, the dealer swaps one card for the turned one just before the play."),
        ],
    )


def _before_the_play(t: Translator, rules: RaubRules) -> RulesPage:
    return RulesPage(
        t("Stay in or fold"),
        [
            t(
                "Except in a Muss, each of the others now chooses: **stay in** "
                "against the declarer, or **fold**, which sits the deal out and scores 0."
            ),
            t("If all the rest have folded, the last one asked must stay in.")
            if rules.last_must_follow
            else t("If all fold, the declarer gets all four tricks without playing."),
            t(
                "Those still in may **exchange** up to four cards, while the pack lasts. "
                "Then the declarer leads."
            ),
        ],
    )


def _points(t: Translator) -> RulesPage:
    def points(role: Role, tricks: int, muss: bool = False) -> str:
        return signed(score(role, tricks, muss=muss))

    return RulesPage(
        t("Points"),
        [
            t(
                "With enough tricks, each is a point off: all four score {points}.",
                points=points(Role.DECLARER, HAND_SIZE),
            ),
            t(
                "The declarer needs **two**. Just one scores {one}, and none {none}.",
                one=points(Role.DECLARER, 1),
                none=points(Role.DECLARER, 0),
            ),
            t("Whoever stays in needs **one**. None scores {none}.", none=points(Role.FOLLOWER, 0)),
            t(
                "In a Muss everyone needs **one**. None scores {none}, and a Muss is never doubled.",
                none=points(Role.FOLLOWER, 0, muss=True),
            ),
        ],
    )


LESSON = RaubLesson()
