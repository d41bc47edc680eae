"""Raub for a newcomer: the pages of /rules, and a guided game."""

from bot.engine.cards import PACK_32
from bot.engine.lesson import GuidedGame, LessonStep, SetCards
from bot.games.raub.rules import RaubRules
from bot.games.raub.scoring import Role, score
from bot.screens.teaching import GameLesson, RulesPage, page_on_cards, page_on_tricks, what_a_trick_is
from bot.screens.wording import Wording
from bot.text.language import Translator

_LESSON_RULES = RaubRules(start=8)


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

    def guided_game(self, words: Wording) -> GuidedGame:
        rare_deals = words.t(
            "If the first card turned is a seven, it is a **Muss**: its suit is trumps, and nobody may fold."
            "\n\nIf nobody accepts any turned card, it is a **Refa**: nobody scores, and a later deal "
            "counts double."
        )
        steps = [*_accepting(words), *_robbing(words), *_staying_in(words), LessonStep(rare_deals)]
        return GuidedGame(_LESSON_RULES, 2, steps)


def _accepting(words: Wording) -> list[LessonStep]:
    t, card, (_, rival, other) = words.t, words.card, words.names
    return [
        LessonStep(
            what_a_trick_is(words)
            + " "
            + t(
                "In Raub each trick takes a point off, and the **lowest** total wins: "
                "you race to 0, usually from {usual} points and here from {start}.",
                usual=RaubRules().start,
                start=_LESSON_RULES.start,
            ),
            deals=SetCards(["AH KH 7C 8D", "AS 8H KC 7D", "9S 7S 8C JD"], "TH KS 9D"),
            after="2 look",
        ),
        LessonStep(
            t(
                "The turned card offers {suit} as **trumps**, which beat every other suit, "
                "and you hold the two best: accept it.",
                suit=words.suit("H"),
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
            after="1 follow, 2 fold",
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
            after="1 exchange",
            move="play AH",
            otherwise=t("That is allowed, but start with the ace here: nothing can beat it."),
        ),
        LessonStep(
            t("You took the trick, so you start the next: try {card}.", card=card("KS")),
            after="1 play 8H",
            move="play KS",
            otherwise=t("Save your trump for later. Of your other cards, the king has the better chance."),
        ),
        LessonStep(
            t("{rival} had to play the same suit, and takes the trick with the ace.", rival=rival),
            after="1 play AS",
        ),
        LessonStep(
            t("You have no {suit}, so you must play a trump, and it beats the king.", suit=words.suit("C")),
            after="1 play KC",
            move="play KH",
        ),
        LessonStep(
            t("You have the two tricks that you need; play your last card for a third."), move="play 9D"
        ),
        LessonStep(
            t(
                "Your three tricks take 3 points off. Too few would have added **penalty points**: "
                "{one} for only one trick, and {none} for none.",
                one=score(Role.DECLARER, 1),
                none=score(Role.DECLARER, 0),
            ),
            after="1 play 7D",
        ),
    ]


def _robbing(words: Wording) -> list[LessonStep]:
    t = words.t
    return [
        LessonStep(
            t(
                "As the dealer you may **rob** before you see your hand: you accept the turned card's suit, "
                "and get that card too. An ace is worth the risk, so tap **Raub**."
            ),
            deals=SetCards(["KD QD AC 7S", "8D QC 9H 8S", "7H 8C TS JH"], "AD"),
            move="raub",
            otherwise=t("Looking first is safer, but then you cannot get the ace."),
        ),
        LessonStep(
            t(
                "After the exchange, which we skip, you give up one card for the ace. "
                "Tap your weakest, {card}.",
                card=words.card("7S"),
            ),
            after="1 follow, 2 fold, 1 exchange, 0 exchange",
            move="discard 7S",
            otherwise=t("That card should take a trick. The seven is unlikely to."),
        ),
        LessonStep(
            t(
                "I played your four winning cards for you. {rival} stayed in and took no trick, "
                "which adds {none} penalty points.",
                rival=words.names[1],
                none=score(Role.FOLLOWER, 0),
            ),
            after="0 play AD, 1 play 8D, 0 play KD, 1 play 8S, 0 play QD, 1 play 9H, 0 play AC, 1 play QC",
        ),
    ]


def _staying_in(words: Wording) -> list[LessonStep]:
    t = words.t
    return [
        LessonStep(
            t(
                "When someone else chooses trumps, you **stay in** and need one trick, or **fold** and sit "
                "the deal out. Fold a weak hand, but with the highest trump, stay in."
            ),
            deals=SetCards(["AC 8H 7D 9S", "QS JD TH 8D", "KC 9C AH KS"], "TC"),
            after="1 look, 2 accept",
            move="follow",
            otherwise=t("Folding costs nothing, but your ace is sure to take the one trick that you need."),
        ),
        LessonStep(
            t(
                "I played the rest for you, and your ace took its trick. "
                "You are the first to reach 0: you win!"
            ),
            after="1 fold, 2 exchange, 0 exchange, 2 play AH, 0 play 8H, 2 play KC, 0 play AC, "
            "0 play 9S, 2 play KS, 2 play 9C, 0 play 7D",
        ),
    ]


def _goal(words: Wording, rules: RaubRules) -> RulesPage:
    t = words.t
    return RulesPage(
        t("The goal"),
        [
            t(
                "Two to four players, four cards each. All start on {number} points; "
                "the first to reach 0 wins.",
                number=rules.start,
            ),
            what_a_trick_is(words),
            t(
                "Each trick takes a point off your total. But if you stay in a deal and take too few, "
                "you add **penalty points** instead."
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
                "Whoever accepts has chosen trumps, and is called the declarer."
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
                "its suit is trumps, nobody may fold, and the dealer leads.",
                card=words.card("7C"),
            ),
            t(
                "Any other first card, the dealer may rob before seeing their hand, and so choose trumps: "
                "a **Raub**. Or they **look first**."
            )
            if rules.rob == "any"
            else t(
                "If it is an ace or a king, the dealer may rob it before seeing their hand, "
                "and so choose trumps: a **Raub**. Or they **look first**."
            ),
            t("In a Muss or a Raub, the dealer gives up a card for the turned one just before the play."),
        ],
    )


def _before_the_play(t: Translator, rules: RaubRules) -> RulesPage:
    return RulesPage(
        t("Stay in or fold"),
        [
            t(
                "Except in a Muss, each of the others now chooses: **stay in** and play, "
                "or **fold**, which sits the deal out and costs nothing."
            ),
            t("If all the rest have folded, the last one asked must stay in.")
            if rules.last_must_follow
            else t("If all fold, whoever chose trumps gets all four tricks without playing."),
            t(
                "Those still in may **exchange** up to four cards, while the pack lasts. "
                "Then whoever chose trumps leads."
            ),
        ],
    )


def _points(t: Translator) -> RulesPage:
    return RulesPage(
        t("Points"),
        [
            t("With enough tricks, each takes 1 point off your total."),
            t(
                "Whoever chose trumps needs **2 tricks**. Taking only 1 adds {one} penalty points, "
                "and taking none adds {none}.",
                one=score(Role.DECLARER, 1),
                none=score(Role.DECLARER, 0),
            ),
            t(
                "Whoever stays in needs **1 trick**. Taking none adds {none} penalty points.",
                none=score(Role.FOLLOWER, 0),
            ),
            t(
                "In a Muss everyone needs **1 trick**. Taking none adds {none} penalty points, "
                "and a Muss is never doubled.",
                none=score(Role.FOLLOWER, 0, muss=True),
            ),
        ],
    )


LESSON = RaubLesson()
