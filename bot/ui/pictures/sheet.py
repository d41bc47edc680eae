"""The facts of one deal with nothing hidden, replayed from the log. Never for a game still running."""

from typing import NamedTuple

from bot.games.cards import Hand, Suit, sorted_hand
from bot.games.house_rules import Pack
from bot.games.match import Match
from bot.games.raub.deal import RaubDeal
from bot.games.raub.scoring import Role
from bot.games.rikiki.deal import RikikiDeal
from bot.games.tricks import Plays, Trick


class SeatSheet(NamedTuple):
    hand: Hand
    """As dealt."""
    taken: int
    points: int | None
    """None if the deal was cut short."""
    bid: int | None = None
    role: Role | None = None
    drawn: Hand = ()
    """From the stock, and the turned card if the dealer took it."""
    discarded: Hand = ()


class DealSheet(NamedTuple):
    number: int
    pack: Pack
    dealer: int
    trumps: Suit | None
    seats: tuple[SeatSheet, ...]
    tricks: tuple[Trick, ...]
    unfinished_trick: Plays
    complete: bool
    turned: Hand = ()
    refused: Hand = ()
    """The turned cards that nobody wanted."""
    forehead: bool = False
    no_trumps: bool = False
    """By the rules, rather than because nobody chose any."""
    muss: bool = False
    robbed: bool = False
    doubled: bool = False


def deal_sheet(match: Match, deal_number: int) -> DealSheet:
    """Deals count from 1."""
    if not 1 <= deal_number <= len(match.log):
        raise ValueError(f"There is no deal {deal_number} in a game of {len(match.log)}.")
    before = deal_number - 1
    hands, stock, moves = match.log[before]
    earlier = Match(
        match.game,
        match.rules,
        match.first_dealer,
        match.running_totals()[before],
        match.results[:before],
        match.log[:before],
    )
    replay = earlier.start_deal(hands, stock)
    for seat, move in moves:
        replay = replay.apply(seat, move)

    view, result = replay.view(None), replay.results[before:]
    seats = tuple(
        SeatSheet(sorted_hand(hand), view.taken[seat], result[0].scores[seat] if result else None)
        for seat, hand in enumerate(hands)
    )
    sheet = DealSheet(
        deal_number, match.rules.pack, view.dealer, view.trumps, seats, view.tricks, view.trick, bool(result)
    )
    if isinstance(replay.deal, RaubDeal):
        return _with_raub(sheet, replay.deal)
    return _with_rikiki(sheet, replay.deal) if isinstance(replay.deal, RikikiDeal) else sheet


def _with_rikiki(sheet: DealSheet, deal: RikikiDeal) -> DealSheet:
    return sheet._replace(
        seats=tuple(seat._replace(bid=bid) for seat, bid in zip(sheet.seats, deal.bids, strict=True)),
        turned=(deal.turned,) if deal.turned else (),
        no_trumps=deal.turned is None,
        forehead=deal.forehead,
    )


def _with_raub(sheet: DealSheet, deal: RaubDeal) -> DealSheet:
    seats = tuple(
        seat._replace(role=role, discarded=gone, drawn=sorted_hand({*kept, *gone} - {*seat.hand}))
        for seat, role, kept, gone in zip(sheet.seats, deal.roles, deal.hands, deal.discards, strict=True)
    )
    thrown_in = sheet.complete and deal.trumps is None
    return sheet._replace(
        seats=seats,
        turned=deal.turned,
        refused=deal.turned if thrown_in else deal.turned[:-1],
        muss=deal.muss,
        robbed=deal.robbed,
        doubled=deal.doubled,
    )
