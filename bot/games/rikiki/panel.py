"""Rikiki's part of a player's panel and of the table message."""

from bot.engine.cards import Hand
from bot.engine.moves import Move
from bot.games.rikiki.rules import bid
from bot.games.rikiki.view import RikikiResult, RikikiView
from bot.screens.game import Choice, GamePanel
from bot.screens.layout import Style, dotted, small
from bot.screens.wording import Wording
from bot.text.language import Translator
from bot.text.numbers import signed


class RikikiPanel(GamePanel[RikikiView, RikikiResult]):
    def blurb(self, t: Translator) -> str:
        return t("Say how many tricks you will take, then take exactly that many.")

    def lobby_note(self, t: Translator, players: int) -> str | None:
        return t("For three players, try /ninety-nine too.") if players == 3 else None

    def deal_title(self, words: Wording, view: RikikiView) -> str:
        deals = len(view.rules.hand_sizes(view.players))
        return words.t("Deal {number} of {deals}", number=view.standing.deal_number, deals=deals)

    def facts(self, words: Wording, view: RikikiView) -> list[str | None]:
        t = words.t
        trumps = "**" + t("No trumps") + "**"
        if view.turned and view.trumps:
            trumps = t(
                "Trumps: {card} **{suit}**", suit=words.suit_name(view.trumps), card=words.card(view.turned)
            )
        bids = _sum_of_bids(t, view)
        return [trumps, small(bids)] if view.bidding else [dotted(trumps, bids)]

    def moment(self, words: Wording, view: RikikiView) -> str | None:
        if view.bidding or view.tricks or view.rules.bidding != "secret":
            return None
        return "🖐️ **Rikiki!** " + words.t("The bids are shown.")

    def seat_status(self, words: Wording, view: RikikiView, seat: int) -> str | None:
        t, made = words.t, view.bids[seat]
        forehead = None if seat in dict(view.trick) else view.foreheads[seat]
        if made is None:
            status = "✊ " + t("ready") if view.has_bid[seat] else None
        elif view.tricks:
            status = t("**{taken}** of **{bid}**", taken=view.taken[seat], bid=made)
        else:
            status = t("bid {number}", number=f"**{made}**")
        return dotted(forehead and words.card(forehead), status)

    def progress(self, words: Wording, view: RikikiView) -> list[str]:
        foreheads = zip(words.names, view.foreheads, strict=True)
        return [f"{name} {words.card(card)}" for name, card in foreheads if card]

    def prompt(self, words: Wording, view: RikikiView) -> str:
        return words.t("Will your card win?") if view.forehead else words.t("How many tricks?")

    def stakes(self, words: Wording, view: RikikiView) -> list[str | None]:
        t = words.t
        made = None if view.seat is None else view.bids[view.seat]
        if view.seat is None or made is None:
            return [small(_who_leads(words, view))]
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

    def hand(self, words: Wording, view: RikikiView) -> str | None:
        if not view.forehead:
            return super().hand(words, view)
        still_there = view.bidding or all(seat != view.seat for seat, _ in view.trick)
        return f"{words.faces.back()} {words.t('You see every card but your own.')}" if still_there else None

    def choices(self, words: Wording, view: RikikiView, picked: Hand) -> list[list[Choice]]:
        made = None if view.seat is None else view.bids[view.seat]
        usual = Style.primary if made is None else Style.secondary
        return [
            [
                Choice(
                    bid(n), str(n), style=Style.success if n == made else usual, enabled=n != view.barred_bid
                )
                for n in range(view.hand_size + 1)
            ]
        ]

    def caveat(self, words: Wording, view: RikikiView) -> str | None:
        if view.barred_bid is None:
            return None
        return words.t(
            "Not {number}: the bids may not add up to {size}.", number=view.barred_bid, size=view.hand_size
        )

    def outcome(self, words: Wording, result: RikikiResult, seat: int) -> str:
        tricks = words.t("{taken} of {bid}", taken=result.tricks[seat], bid=result.bids[seat])
        return dotted(tricks, f"**{signed(result.scores[seat])}**")

    def move(self, words: Wording, view: RikikiView, move: Move) -> str:
        return words.t("Bid {number}", number=move.number)


def _who_leads(words: Wording, view: RikikiView) -> str:
    eldest = (view.dealer + 1) % view.players
    if eldest == view.seat:
        return words.t("You lead the first trick.")
    return words.t("{name} leads the first trick.", name=words.names[eldest])


def _sum_of_bids(t: Translator, view: RikikiView) -> str | None:
    from_eldest = view.bids[view.dealer + 1 :] + view.bids[: view.dealer + 1]
    made = [one for one in from_eldest if one is not None]
    if not made or (view.bidding and view.rules.bidding == "secret"):
        return None
    if not view.bidding:
        return t("Bids: {total} of {size}", total=sum(made), size=view.hand_size)
    total = f"{' + '.join(map(str, made))} = {sum(made)}" if len(made) > 1 else sum(made)
    return t("Bids so far: {total} of {size}", total=total, size=view.hand_size)


PANEL = RikikiPanel()
