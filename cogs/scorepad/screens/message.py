"""The pad's one message: a question while the game runs, and then the standings."""

from operator import itemgetter

from bot.engine.match import Match
from bot.engine.questions import Phrase, Question
from bot.screens.deal import outcome_line
from bot.screens.faces import Faces
from bot.screens.game import panel_of
from bot.screens.house_rules import differences
from bot.screens.layout import (
    Accent,
    Component,
    Layout,
    Style,
    button,
    card,
    divider,
    dotted,
    row,
    small,
    text,
    unboxed,
)
from bot.screens.real_cards import real_game_standings
from bot.screens.scores import score_parts
from bot.screens.standings import chart_of_totals, league_points, with_chart
from bot.screens.taps import Tap
from bot.screens.wording import Wording, name_of, points_in_words, seat_names, side_by_side
from bot.tables.table import Table
from bot.text.language import N_, Translator
from bot.text.names import shortened
from bot.text.numbers import number
from cogs.scorepad.model.pad import UNDO, Pad

_LONGEST_NAME = 13
_MOST_NAMED = 3
_NOT_SAVED = N_("Nobody is @mentioned, so this game is not saved in /history.")


def pad_wording(t: Translator, faces: Faces, pad: Pad) -> Wording:
    """Names such as Grandmother Ana and Grandmother Eva keep the part that tells them apart."""
    names = shortened([name_of(t, seat) for seat in pad.seats], _LONGEST_NAME)
    seats = [seat._replace(name=name) for seat, name in zip(pad.seats, names, strict=True)]
    return Wording(t, faces, pad.setup.rules.shown_pack, seats)


def question_message(words: Wording, pad: Pad, question: Question) -> Layout:
    t, match = words.t, pad.position.match
    name = "" if question.seat is None else words.names[question.seat]
    return unboxed(
        text(f"**{dotted(t('Score pad'), match.game.title)}**", *_preamble(words, pad)),
        divider() if pad.position.is_between_deals else None,
        text(*_deal(words, pad, question)),
        None if pad.position.is_between_deals else divider(),
        text(f"**{t(question.text, name=name)}**", *(small(_said(words, hint)) for hint in question.hints)),
        row(*_answers(words, pad, question)),
        row(_undo(words, pad), _scores(words, pad)),
    )


def result_message(words: Wording, pad: Pad, table: Table, chart: bytes | None) -> Layout:
    t, is_waiting = words.t, bool(pad.unconfirmed) and not pad.counted
    confirm = button(t("Confirm"), Tap("pad_confirm", pad.id, pad.step), Style.primary)
    layout = card(
        text(*real_game_standings(words, table)),
        chart_of_totals(t) if chart else None,
        text(*_standing_in_the_league(words, pad, table)),
        row(confirm if is_waiting else None, _undo(words, pad) if pad.can_undo else None),
        row(button(t("Rematch"), Tap("pad_rematch", pad.id), Style.success), _scores(words, pad)),
        accent=Accent.YOUR_TURN,
    )
    return with_chart(layout, chart)


def scores_page(words: Wording, pad: Pad, reader_id: int, page: int) -> Layout:
    match, turn = pad.position.match, Tap("pad_scores_page", pad.id, page)
    whole = button(words.t("Whole sheet"), Tap("pad_sheet", pad.id))
    return unboxed(
        *score_parts(words, match.game, match.totals, match.results, pad.members.get(reader_id), turn),
        row(whole if match.results else None),
    )


def _preamble(words: Wording, pad: Pad) -> list[str | None]:
    """Between deals it has the last result, and before the first, what the pad was opened with."""
    t, match = words.t, pad.position.match
    if not pad.position.is_between_deals:
        return []
    if match.results:
        return _last_result(words, match)
    if pad.members:
        who = t("Whoever opened it can tap, and so can {names}.", names=words.listing(pad.members.values()))
    else:
        who = t("Only whoever opened it can tap.")
    return [
        small(dotted(*differences(t, match.rules))),
        None if pad.place.is_dm else small(who),
        None if pad.members else small(t(_NOT_SAVED)),
    ]


def _last_result(words: Wording, match: Match) -> list[str | None]:
    """It leaves the details to Scores, and has the totals in one line, so that the next question fits."""
    t, panel, result = words.t, panel_of(match.game), match.results[-1]
    outcomes: list[str | None] = [
        outcome_line(name, outcome)
        for seat, name in enumerate(words.names)
        if (outcome := panel.outcome(words, result, seat))
    ]
    ranked = sorted(
        zip(words.names, match.totals, strict=True), key=itemgetter(1), reverse=not match.game.lowest_wins
    )
    totals = side_by_side(f"{name} {number(total)}" for name, total in ranked)
    return [
        small("**" + t("Result of deal {number}", number=len(match.results)) + "**"),
        *map(small, outcomes or [panel.remark(words, result)]),
        f"**{t('Points')}:** {totals}",
    ]


def _deal(words: Wording, pad: Pad, question: Question) -> list[str | None]:
    t, match, (deals, goal) = words.t, pad.position.match, pad.position.outline
    nth, has_totals_above = len(match.results) + 1, pad.position.is_between_deals and bool(match.results)
    title = (
        t("Deal {number} of {deals}", number=nth, deals=deals) if deals else t("Deal {number}", number=nth)
    )
    seats = (
        dotted(
            f"**{name}**" if seat == question.seat else name,
            points_in_words(t, total),
            _said(words, question.so_far.get(seat)),
        )
        for seat, (name, total) in enumerate(zip(words.names, match.totals, strict=True))
    )
    return [
        dotted(f"**{title}**", t.plural("{count} card each", "{count} cards each", match.next_hand_size)),
        t("Dealer: {name}", name=words.names[pad.position.dealer]),
        *(_said(words, fact) for fact in question.facts),
        None if pad.position.is_between_deals else small(t("Points before this deal:")),
        *(() if has_totals_above else seats),
        # Under a result and this deal's facts there is no room, and the next question has it again.
        None if has_totals_above and question.facts else small(_said(words, goal)),
    ]


def _answers(words: Wording, pad: Pad, question: Question) -> list[Component]:
    names = seat_names(words.t, words.seats, _LONGEST_NAME)

    def label(answer: int | str) -> str:
        if isinstance(answer, str):
            return words.t(question.labels[answer])
        return names[answer] if question.is_answered_with_a_seat else str(answer)

    return [button(label(answer), _entry(pad, str(answer)), Style.primary) for answer in question.answers]


def _standing_in_the_league(words: Wording, pad: Pad, table: Table) -> list[str | None]:
    t, result = words.t, table.result
    assert result is not None
    if result.is_void:
        return []
    if pad.counted:
        state = "✅ " + t("Confirmed. See /history.")
    elif pad.members:
        state = t("**Is this right?** Still to confirm: {names}", names=_some(words, pad.unconfirmed))
    else:
        return [small(t(_NOT_SAVED))]
    if pad.place.is_dm:
        return [state]
    if result.ranked:
        worth = (
            league_points(t, result, words.names)
            if pad.counted
            else t("Then it counts for the /leaderboard.")
        )
    elif sum(placing.is_person for placing in result.placings) < 2:
        worth = t("The /leaderboard counts a game only with two @mentioned players or more.")
    else:
        worth = t("This game is too short to count for the server's /leaderboard.")
    return [state, small(worth)]


def _some(words: Wording, seats: list[int]) -> str:
    if len(seats) > _MOST_NAMED:
        return words.t.plural("{count} player", "{count} players", len(seats))
    return words.listing(seats)


def _said(words: Wording, phrase: Phrase | None) -> str | None:
    if phrase is None:
        return None
    return words.t(phrase.message, suit=phrase.suit and words.suit(phrase.suit), **phrase.numbers)


def _entry(pad: Pad, entry: str) -> Tap:
    return Tap("pad_enter", pad.id, pad.step, entry)


def _undo(words: Wording, pad: Pad) -> Component:
    return button(words.t("Undo"), _entry(pad, UNDO), enabled=pad.can_undo)


def _scores(words: Wording, pad: Pad) -> Component:
    return button(words.t("Scores"), Tap("pad_scores", pad.id))
