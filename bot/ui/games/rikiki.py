from bot.games.cards import Hand
from bot.games.moves import Event, Fault, IllegalMove, bid
from bot.games.rikiki.rules import RikikiRules
from bot.games.rikiki.view import RikikiResult, RikikiView
from bot.text.language import Translator
from bot.text.refusals import explain
from bot.ui.games.base import Choice, GameLayout, lesson_on_tricks
from bot.ui.layout import dotted, small
from bot.ui.pen import Pen, signed


class RikikiLayout(GameLayout[RikikiView, RikikiResult]):
    def deal_title(self, pen: Pen, view: RikikiView) -> str:
        t, deals = pen.t, len(view.rules.hand_sizes(view.players))
        return dotted(
            t("Deal {number} of {deals}", number=view.standing.deal_number, deals=deals),
            t.plural("{count} card", "{count} cards", view.hand_size),
        )

    def facts(self, pen: Pen, view: RikikiView) -> list[str | None]:
        t = pen.t
        trumps = "**" + t("No trumps") + "**"
        if view.turned and view.trumps:
            trumps = t(
                "Trumps: **{suit}**, from {card}", suit=pen.suit(view.trumps), card=pen.card(view.turned)
            )
        return [trumps, small(_balance(t, view)) if view.tricks else None]

    def moment(self, pen: Pen, view: RikikiView) -> str | None:
        if view.bidding or view.tricks:
            return None
        return f"## 🖐️ Rikiki!\n{_balance(pen.t, view)}"

    def seat_status(self, pen: Pen, view: RikikiView, seat: int) -> str | None:
        t, made = pen.t, view.bids[seat]
        forehead = None if seat in dict(view.trick) else view.foreheads[seat]
        if made is None:
            status = "✊ " + t("ready") if view.has_bid[seat] else None
        elif not view.tricks:
            status = t("bid {number}", number=f"**{made}**")
        else:
            status = t("took **{taken}** of **{bid}**", taken=view.taken[seat], bid=made)
        return dotted(forehead and pen.card(forehead), status)

    def prompt(self, pen: Pen, view: RikikiView) -> str:
        if view.forehead:
            return pen.t("Your bid: will your card win?")
        return pen.t("Your bid: how many tricks will you take?")

    def stakes(self, pen: Pen, view: RikikiView) -> list[str | None]:
        t = pen.t
        made = None if view.seat is None else view.bids[view.seat]
        if view.seat is None or made is None:
            return [_who_leads(pen, view)]
        needed = made - view.taken[view.seat]
        points = signed(view.rules.score(made, made))
        if needed > view.hand_size - len(view.tricks):
            return [t("You bid {bid}, which is now out of reach.", bid=made)]
        if needed > 0:
            return [
                t.plural(
                    "Take **{count} more trick** for {points}.",
                    "Take **{count} more tricks** for {points}.",
                    needed,
                    points=points,
                )
            ]
        if needed == 0:
            return [t("Take **no more tricks** for {points}.", points=points)]
        return [t("You bid {bid}, and are **{over} over**.", bid=made, over=-needed)]

    def shows_card_buttons(self, view: RikikiView) -> bool:
        return not (view.bidding or view.forehead)

    def hand(self, pen: Pen, view: RikikiView) -> str | None:
        if view.forehead:
            still_there = view.bidding or all(seat != view.seat for seat, _ in view.trick)
            explained = small(pen.t("Your card is on your forehead: you see every card but your own."))
            return f"{explained}\n# {pen.faces.back()}" if still_there else None
        return f"{small(pen.t('Your hand'))}\n# {pen.cards(view.hand)}" if view.bidding else None

    def choices(self, pen: Pen, view: RikikiView, picked: Hand) -> list[list[Choice]]:
        bids = map(bid, range(view.hand_size + 1))
        return [[Choice(move, str(move.number), enabled=move in view.legal) for move in bids]]

    def caveat(self, pen: Pen, view: RikikiView) -> str | None:
        if view.barred_bid is None:
            return None
        return explain(pen.t, IllegalMove(Fault.BID_BARRED, number=view.barred_bid))

    def event(self, pen: Pen, event: Event) -> str | None:
        if event.seat is None or event.number is None:
            return None
        return pen.t("{name} bids {number}.", name=pen.names[event.seat], number=event.number)

    def outcome_parts(self, pen: Pen, result: RikikiResult) -> list[str]:
        return [
            f"{name} **{signed(points)}** {_verdict(pen.t, taken - made)}"
            for name, made, taken, points in zip(
                pen.names, result.bids, result.tricks, result.scores, strict=True
            )
        ]

    def sheet_row(self, number: int, result: RikikiResult) -> tuple[str, list[str]]:
        return str(result.hand_size), [str(made) for made in result.bids]

    def sheet_key(self, t: Translator) -> str:
        return t("Each row gives the hand size, then every player's bid and points.")

    def lesson(self, pen: Pen, rules: RikikiRules) -> str:
        t = pen.t
        bidding = {
            "secret": t("Everyone bids in secret. At the call of “Rikiki!” all bids are shown together."),
            "in_turn": t("Everyone bids openly, in turn."),
            "hook": t("Everyone bids openly, in turn. The dealer may not make the bids equal the hand size."),
        }
        lines = [
            t("Three to seven players. Take **exactly** as many tricks as you bid. The highest total wins."),
            "### " + t("The deal"),
            t("The hand size changes by one with each deal. A turned card makes trumps, if one is left."),
            bidding[rules.bidding],
            t("A one-card deal may be played on the forehead: you see every card but your own.")
            if rules.forehead != "never"
            else "",
            t("The player after the dealer leads."),
            *lesson_on_tricks(pen, rules.must_trump, rules.must_beat),
            "### " + t("Points"),
            *(
                t(
                    "Bid {bid}, take {taken}: **{points}**",
                    bid=made,
                    taken=taken,
                    points=signed(rules.score(made, taken)),
                )
                for made, taken in ((0, 0), (2, 2), (2, 3), (2, 0))
            ),
        ]
        return "\n".join(line for line in lines if line)


def _verdict(t: Translator, surplus: int) -> str:
    if surplus > 0:
        return t("({number} over)", number=surplus)
    return t("({number} short)", number=-surplus) if surplus else "✓"


def _who_leads(pen: Pen, view: RikikiView) -> str:
    eldest = (view.dealer + 1) % view.players
    if eldest == view.seat:
        return pen.t("You lead the first trick.")
    return pen.t("{name} leads the first trick.", name=pen.names[eldest])


def _balance(t: Translator, view: RikikiView) -> str:
    total = sum(made or 0 for made in view.bids)
    surplus = total - view.hand_size
    if surplus > 0:
        return t("Bids: {total}. The table is **{number} over**.", total=total, number=surplus)
    if surplus < 0:
        return t("Bids: {total}. The table is **{number} under**.", total=total, number=-surplus)
    return t("Bids: {total}. The table is **even**.", total=total)
