from bot.games.cards import Hand, suit_of
from bot.games.moves import Event, Move
from bot.games.raub.rules import HAND_SIZE, RaubRules
from bot.games.raub.scoring import RaubResult, Role, score
from bot.games.raub.view import Phase, RaubView
from bot.text.language import N_, Translator
from bot.ui.games.base import Choice, GameLayout, lesson_on_tricks
from bot.ui.layout import Style, dotted, small
from bot.ui.pen import Pen, packed, signed

_LABELS = {
    "raub": "Raub",
    "look": N_("Look at my hand"),
    "accept": N_("Accept"),
    "pass": N_("Pass"),
    "turn": N_("Turn a third card"),
    "refa": "Refa",
    "follow": N_("Follow"),
    "fold": N_("Fold"),
}
_PROMPTS = {
    Phase.RAUB: N_("Your turn: rob {card} blind, or look?"),
    Phase.ACCEPT: N_("Your turn: accept {card} as trumps?"),
    Phase.TURN_OR_REFA: N_("Your turn: a third card, or Refa?"),
    Phase.FOLLOW: N_("Your turn: follow or fold?"),
    Phase.EXCHANGE: N_("Your turn: pick cards to exchange"),
    Phase.DISCARD: N_("Your turn: discard a card for {card}"),
}
_EVENTS = {
    "turned": N_("{card} is turned."),
    "raub": N_("{name} robs {card}."),
    "look": N_("{name} looks."),
    "accept": N_("{name} accepts {card}."),
    "pass": N_("{name} passes."),
    "follow": N_("{name} follows."),
    "fold": N_("{name} folds."),
    "discard": N_("{name} takes {card}."),
}
_ROLES = {Role.DECLARER: N_("declarer"), Role.FOLLOWER: N_("follows"), Role.FOLDED: N_("folded")}
_CROWN = "👑"
_BEFORE_TRUMPS = (Phase.RAUB, Phase.ACCEPT, Phase.TURN_OR_REFA)


class RaubLayout(GameLayout[RaubView, RaubResult]):
    def deal_title(self, pen: Pen, view: RaubView) -> str:
        how = "Muss" if view.muss else pen.t("robbed blind") if view.robbed else None
        return dotted(pen.t("Deal {number}", number=view.standing.deal_number), how)

    def facts(self, pen: Pen, view: RaubView) -> list[str | None]:
        t, card = pen.t, pen.card(view.turned[-1])
        refused = view.turned[:-1]
        if view.trumps:
            headline = t("Trumps: **{suit}**, from {card}", suit=pen.suit(view.trumps), card=card)
        elif view.phase in (Phase.RAUB, Phase.ACCEPT):
            headline = t(
                "Turned: {card}, offering **{suit}**", card=card, suit=pen.suit(suit_of(view.turned[-1]))
            )
        else:
            headline, refused = "", view.turned
        stakes = dotted(
            t("**Counts double**") if view.doubled else None,
            t.plural("{count} Refa waits", "{count} Refas wait", view.refas) if view.refas else None,
        )
        details = [
            t("Refused: {cards}", cards=pen.cards(refused)) if refused else None,
            t("Stock: {number}", number=view.stock_size),
            f"{_CROWN} {t(_ROLES[Role.DECLARER])}" if view.phase is Phase.PLAY else None,
        ]
        return [headline, stakes, packed(details, small=True), _exchanges(pen, view)]

    def moment(self, pen: Pen, view: RaubView) -> str | None:
        if view.trick or view.tricks:
            return None
        t, name, card = pen.t, pen.names[view.dealer], pen.card(view.turned[0])
        if view.muss:
            return "## ⚡ Muss!\n" + t(
                "A seven is turned: {name} declares, and everyone must play.", name=name
            )
        if view.robbed:
            return "## 💰 Raub!\n" + t("{name} robs {card} without looking.", name=name, card=card)
        if view.phase in _BEFORE_TRUMPS and Event("thrown_in") in view.standing.previous_events:
            return "## 🔁 Refa!\n" + t("Nobody wanted the last deal. The next one declared counts double.")
        return None

    def seat_status(self, pen: Pen, view: RaubView, seat: int) -> str | None:
        t, role, exchanged = pen.t, view.roles[seat], view.exchanged[seat]
        if role is None:
            return t("passed") if seat in view.passed and not view.trumps else None
        if view.phase is Phase.PLAY and role is not Role.FOLDED:
            status = t("took **{taken}**", taken=view.taken[seat])
        else:
            status = t(_ROLES[role]) if exchanged is None else t("drew {number}", number=exchanged)
        return f"{_CROWN} {status}" if role is Role.DECLARER else status

    def prompt(self, pen: Pen, view: RaubView) -> str:
        return pen.t(_PROMPTS[view.phase], card=pen.card(view.turned[-1]))

    def stakes(self, pen: Pen, view: RaubView) -> list[str | None]:
        t = pen.t
        role = None if view.seat is None else view.roles[view.seat]
        if role is Role.FOLDED:
            return [t("You folded, and score nothing in this deal.")]
        if role:
            return [_stakes(t, role, view.muss, view.doubled), self._exchange_note(pen, view)]
        if view.phase is Phase.FOLLOW:
            return [_stakes(t, Role.FOLLOWER, False, view.doubled), small(t("Folding scores nothing."))]
        if not view.legal:
            return []  # A declarer's stakes would read as if the seat were declarer.
        if view.phase is Phase.TURN_OR_REFA:
            return [t("Refa throws the deal in, and doubles a later one.")]
        robbing = view.phase is Phase.RAUB
        return [
            _stakes(t, Role.DECLARER, False, view.refas > 0),
            small(t("Rob, and you are declarer and get the turned card.")) if robbing else None,
        ]

    def _exchange_note(self, pen: Pen, view: RaubView) -> str | None:
        if (
            view.phase is Phase.EXCHANGE
            and view.legal
            and (view.muss or view.robbed)
            and view.seat == view.dealer
        ):
            return small(
                pen.t("Afterwards you swap one more card for {card}.", card=pen.card(view.turned[0]))
            )
        return None

    def shows_card_buttons(self, view: RaubView) -> bool:
        return view.phase is Phase.PLAY and view.seat is not None and view.roles[view.seat] is not Role.FOLDED

    def hand(self, pen: Pen, view: RaubView) -> str | None:
        if view.phase is Phase.RAUB and view.seat == view.dealer:
            return (
                f"{small(pen.t('Your hand lies face down.'))}\n# {' '.join([pen.faces.back()] * HAND_SIZE)}"
            )
        return f"{small(pen.t('Your hand'))}\n# {pen.cards(view.hand)}" if view.hand else None

    def choices(self, pen: Pen, view: RaubView, picked: Hand) -> list[list[Choice]]:
        t = pen.t
        if view.phase is Phase.DISCARD:
            return [[Choice(Move("discard", (card,)), card=card, style=Style.PLAIN) for card in view.hand]]
        if view.phase is not Phase.EXCHANGE:
            styles = (Style.PRIMARY, Style.PLAIN)
            return [
                [
                    Choice(move, t(_LABELS[move.verb]), style=style)
                    for move, style in zip(view.legal, styles, strict=False)
                ]
            ]
        has_room = len(picked) < view.stock_size
        cards = [
            Choice(None, "✕", card, Style.DANGER)
            if card in picked
            else Choice(None, "", card, Style.PLAIN, has_room)
            for card in view.hand
        ]
        confirm = (
            Choice(Move("exchange", tuple(sorted(picked))), t("Exchange {number}", number=len(picked)))
            if picked
            else Choice(None, t("Exchange"), enabled=False)
        )
        return [cards, [confirm, Choice(Move("exchange"), t("Keep all"), style=Style.PLAIN)]]

    def caveat(self, pen: Pen, view: RaubView) -> str | None:
        if view.phase is not Phase.EXCHANGE or view.stock_size >= HAND_SIZE:
            return None
        return pen.t.plural(
            "The stock holds only {count} card.", "The stock holds only {count} cards.", view.stock_size
        )

    def event(self, pen: Pen, event: Event) -> str | None:
        name = "" if event.seat is None else pen.names[event.seat]
        if event.kind == "exchange":
            if not event.number:
                return pen.t("{name} keeps all.", name=name)
            return pen.t.plural(
                "{name} exchanges {count} card.", "{name} exchanges {count} cards.", event.number, name=name
            )
        message = _EVENTS.get(event.kind)
        return message and pen.t(message, name=name, card=event.card and pen.card(event.card))

    def outcome_parts(self, pen: Pen, result: RaubResult) -> list[str]:
        t = pen.t
        if result.thrown_in:
            return [t("Refa: the deal is thrown in.")]
        parts = [
            f"{name} **{signed(points)}**"
            for name, role, points in zip(pen.names, result.roles, result.scores, strict=True)
            if role is not Role.FOLDED
        ]
        if Role.FOLLOWER not in result.roles:
            parts.append(t("all others folded"))
        return [*parts, t("doubled")] if result.doubled else parts

    def sheet_row(self, number: int, result: RaubResult) -> tuple[str, list[str]]:
        mark = "R" if result.thrown_in else "M" if result.muss else "×" if result.doubled else " "
        return f"{number}{mark}", [
            "" if role in (None, Role.FOLDED) else f"{'*' if role is Role.DECLARER else ''}{tricks}"
            for role, tricks in zip(result.roles, result.tricks, strict=True)
        ]

    def sheet_key(self, t: Translator) -> str:
        return t(
            "Each row gives the deal, then every player's tricks and points. "
            "A star marks the declarer, M a Muss, R a Refa and × a doubled deal."
        )

    def lesson(self, pen: Pen, rules: RaubRules) -> str:
        t = pen.t
        lines = [
            t(
                "Two to four players, four cards each. All start on {number}; the first to reach 0 wins.",
                number=rules.start,
            ),
            "### " + t("Trumps"),
            t("A card is turned. The dealer may rob it without looking at their hand: that is a **Raub**."),
            t("Otherwise each player in turn accepts its suit as trumps and becomes declarer, or passes."),
            t("Up to three cards are turned. If all pass, it is a **Refa**: a later deal counts double."),
            t("A seven such as {card} turned first is a **Muss**: everyone must play.", card=pen.card("7C")),
            "### " + t("Before the play"),
            t("The others follow or fold. Those still in exchange up to four cards, and the declarer leads."),
            t("After a Raub or a Muss, the dealer also swaps one card for the turned one."),
            *lesson_on_tricks(pen, True, rules.must_beat),
            "### " + t("Points"),
            _stakes(t, Role.DECLARER, muss=False, doubled=False),
            _stakes(t, Role.FOLLOWER, muss=False, doubled=False),
            _stakes(t, Role.FOLLOWER, muss=True, doubled=False),
        ]
        return "\n".join(lines)


def _exchanges(pen: Pen, view: RaubView) -> str | None:
    """Once play starts, the seats' own lines are needed for their tricks."""
    counts = [
        f"{name} ({count})"
        for name, count in zip(pen.names, view.exchanged, strict=True)
        if count is not None
    ]
    if view.phase is not Phase.PLAY or not counts:
        return None
    return packed([pen.t("Drew: {counts}", counts=counts[0]), *counts[1:]], small=True)


def _stakes(t: Translator, role: Role, muss: bool, doubled: bool) -> str:
    none, one, two, _, four = (signed(score(role, taken, muss=muss, doubled=doubled)) for taken in range(5))
    if muss:
        message = N_("In a Muss you need **1 trick**: {one} to {four}. With none, {none}.")
    elif role is Role.DECLARER:
        message = N_(
            "As declarer you need **2 tricks**: {two} to {four}. With one, {one}; with none, {none}."
        )
    else:
        message = N_("As follower you need **1 trick**: {one} to {four}. With none, {none}.")
    return t(message, none=none, one=one, two=two, four=four)
