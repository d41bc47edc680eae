"""Draws a deal from the top down: its heading, the hands, the tricks, and a key to the marks."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.cards import Card, Hand
from bot.engine.tricks import Plays
from bot.screens.art import face_key
from bot.screens.pictures.canvas import Canvas
from bot.screens.pictures.deal import TRICKS_A_BAND, DealSheet, SeatSheet
from bot.screens.pictures.lettering import seat_names, text_width, wrapped
from bot.screens.pictures.theme import FELT, GOLD, LARGE, LINE, MARGIN, MEDIUM, MUTED, SMALL, WIDTH
from bot.text.language import N_, Translator
from bot.text.numbers import signed

_MOST_HEIGHT = 3000
_RIGHT = WIDTH - MARGIN
_ROOM = _RIGHT - MARGIN
_CARD, _TURNED_CARD, _SPACE = 76, 100, 6
_NAME_ROOM, _POINTS_ROOM, _PLUS_ROOM = 290, 110, 56
_SMALLEST_BESIDE_NAME = 72
_TRICK_PITCH = 88
_MARK_SIZE = 34


class _Mark(NamedTuple):
    sign: str
    colour: str
    meaning: str
    nudge: tuple[int, int] = (0, 0)
    """This moves a sign that the font draws off centre."""


_LEADS = _Mark("▶", "#8fd3ff", N_("Leads"), nudge=(2, -3))
_TAKES = _Mark("★", GOLD, N_("Takes the trick"))
_REFUSED = _Mark("✖", "#ff9d87", N_("Refused or discarded"))
_DRAWN = _Mark("✚", "#7fe3a8", N_("Drawn"))


class DealDrawing:
    def __init__(self, t: Translator, names: Sequence[str], sheet: DealSheet) -> None:
        self._t = t
        self._names = seat_names(t, names)
        self._sheet = sheet
        # Names may be shortened, but the bids and tricks under them may not, in any language.
        lines = (round(text_width(seat.line, SMALL - 3)) + 16 for seat in sheet.seats)
        self._name_room = max(_NAME_ROOM, *lines)
        self._canvas = Canvas(_MOST_HEIGHT)
        self._y = MARGIN
        self._marks: set[_Mark] = set()

    def png(self) -> bytes:
        self._heading()
        if self._sheet.shows_hands:
            self._hands()
        self._tricks()
        self._key()
        return self._canvas.png(self._y + MARGIN - 12)

    def _heading(self) -> None:
        t, sheet, canvas = self._t, self._sheet, self._canvas
        turned = t.plural("Turned card", "Turned cards", len(sheet.turned)) if sheet.turned else ""
        pitch = _TURNED_CARD + 14
        left = _RIGHT - len(sheet.turned) * pitch + 14
        for at, card in enumerate(sheet.turned):
            self._card(card, left + at * pitch, self._y, _TURNED_CARD, gone=card in sheet.refused)
        caption = canvas.text(_RIGHT, self._y + 128, turned, SMALL, MUTED, align="r", room=3 * pitch)

        room = min(left, _RIGHT - caption) - 20 - MARGIN
        title = t("Deal {number}", number=sheet.number)
        canvas.text(MARGIN, self._y + 24, title, LARGE, bold=True, room=room)
        canvas.text(MARGIN, self._y + 82, sheet.trumps, MEDIUM, room=room)
        dealer = t("Dealer: {name}", name=self._names[sheet.dealer])
        canvas.text(MARGIN, self._y + 128, dealer, SMALL, MUTED, room=room)
        self._y += 158
        for note in sheet.notes:
            for line in wrapped(note, _ROOM, SMALL):
                canvas.text(MARGIN, self._y + 18, line, SMALL, GOLD)
                self._y += 42

    def _hands(self) -> None:
        most = max(len(seat.hand) + len(seat.drawn) for seat in self._sheet.seats)
        plus = _PLUS_ROOM if any(seat.drawn for seat in self._sheet.seats) else 0
        pitch = (_ROOM - self._name_room - _POINTS_ROOM - plus) // most
        beside = pitch >= _SMALLEST_BESIDE_NAME
        pitch = min(_CARD + _SPACE, pitch if beside else (_ROOM + _SPACE - plus) // most)
        for name, seat in zip(self._names, self._sheet.seats, strict=True):
            self._rule()
            if beside:
                self._hand_beside_name(name, seat, pitch)
            else:
                self._hand_below_name(name, seat, pitch)

    def _hand_beside_name(self, name: str, seat: SeatSheet, pitch: int) -> None:
        line, room = seat.line, self._name_room - 14
        self._canvas.text(MARGIN, self._y + (18 if line else 38), name, MEDIUM, bold=True, room=room)
        self._canvas.text(MARGIN, self._y + 60, line, SMALL, MUTED, room=room)
        self._points(seat, self._y + 38)
        self._hand(seat, MARGIN + self._name_room, self._y + (_CARD + _SPACE - pitch) // 2, pitch)
        self._y += _CARD + _SPACE

    def _hand_below_name(self, name: str, seat: SeatSheet, pitch: int) -> None:
        middle, right = self._y + 20, _RIGHT - _POINTS_ROOM - 14
        used = self._canvas.text(right, middle, seat.line, SMALL, MUTED, align="r", room=520)
        self._canvas.text(MARGIN, middle, name, MEDIUM, bold=True, room=right - used - 24 - MARGIN)
        self._points(seat, middle)
        self._hand(seat, MARGIN, self._y + 54, pitch)
        self._y += 54 + pitch

    def _points(self, seat: SeatSheet, middle: int) -> None:
        if seat.points is not None:
            points = signed(seat.points)
            self._canvas.text(_RIGHT, middle, points, MEDIUM + 4, bold=True, align="r", room=_POINTS_ROOM)

    def _hand(self, seat: SeatSheet, left: int, top: int, pitch: int) -> None:
        size = pitch - _SPACE

        def lay(cards: Hand, start: int) -> None:
            for at, card in enumerate(cards):
                self._card(card, start + at * pitch, top, size, gone=card in seat.discarded)

        lay(seat.hand, left)
        if seat.drawn:
            left += len(seat.hand) * pitch
            self._mark(_DRAWN, left + (_PLUS_ROOM - _SPACE) // 2, top + size // 2)
            lay(seat.drawn, left + _PLUS_ROOM)

    def _tricks(self) -> None:
        tricks: list[tuple[Plays, int | None]] = list(self._sheet.tricks)
        if self._sheet.unfinished_trick:
            tricks.append((self._sheet.unfinished_trick, None))
        playing = sorted({seat for plays, _ in tricks for seat, _ in plays})
        left = min(MARGIN + self._name_room, _RIGHT - min(len(tricks), TRICKS_A_BAND) * _TRICK_PITCH + 12)
        room = left - MARGIN - 20
        for start in range(0, len(tricks), TRICKS_A_BAND):
            self._rule()
            self._canvas.text(MARGIN, self._y + 18, self._t("Tricks"), SMALL, MUTED, bold=True, room=room)
            tops = {seat: self._y + 50 + row * _TRICK_PITCH for row, seat in enumerate(playing)}
            for seat, top in tops.items():
                self._canvas.text(MARGIN, top + _CARD / 2, self._names[seat], SMALL + 2, room=room)
            for column, (plays, winner) in enumerate(tricks[start : start + TRICKS_A_BAND]):
                x, number = left + column * _TRICK_PITCH, str(start + column + 1)
                self._canvas.text(x + _CARD / 2, self._y + 18, number, SMALL, MUTED, bold=True, align="m")
                self._trick(plays, winner, x, tops)
            self._y += 46 + len(playing) * _TRICK_PITCH

    def _trick(self, plays: Plays, winner: int | None, left: int, tops: dict[int, int]) -> None:
        if winner is not None:
            self._canvas.box(left - 5, tops[winner] - 5, _CARD + 10, _CARD + 10, GOLD, radius=16)
        for seat, card in plays:
            self._card(card, left, tops[seat], _CARD)
        self._mark(_LEADS, left + 12, tops[plays[0][0]] + _CARD - 12)
        if winner is not None:
            # VIII fills the top of a Hungarian face, whose colour still tells a suit that is partly covered.
            down = _CARD - 6 if self._sheet.pack == "hungarian" else 12
            self._mark(_TAKES, left + _CARD - 12, tops[winner] + down)

    def _key(self) -> None:
        marks = [mark for mark in (_REFUSED, _DRAWN, _LEADS, _TAKES) if mark in self._marks]
        if not marks:
            return
        self._rule()
        x = MARGIN
        for mark in marks:
            meaning = self._t(mark.meaning)
            width = _MARK_SIZE + 10 + round(text_width(meaning, SMALL))
            if x > MARGIN and x + width > _RIGHT:
                x, self._y = MARGIN, self._y + 46
            self._mark(mark, x + _MARK_SIZE // 2, self._y + 22)
            self._canvas.text(x + _MARK_SIZE + 10, self._y + 22, meaning, SMALL, MUTED, room=_ROOM - 44)
            x += width + 32
        self._y += 44

    def _card(self, card: Card, left: int, top: int, size: int, gone: bool = False) -> None:
        self._canvas.face(face_key(card, self._sheet.pack), left, top, size, faded=gone)
        if gone:
            self._mark(_REFUSED, left + 12, top + size - 12)

    def _mark(self, mark: _Mark, x: int, y: int) -> None:
        self._marks.add(mark)
        for size, colour in ((_MARK_SIZE + 4, FELT), (_MARK_SIZE, mark.colour)):
            self._canvas.box(x - size // 2, y - size // 2, size, size, colour, radius=size // 2)
        self._canvas.text(x + mark.nudge[0], y + mark.nudge[1], mark.sign, 27, FELT, align="m")

    def _rule(self) -> None:
        self._canvas.box(MARGIN, self._y + 6, _ROOM, 2, LINE)
        self._y += 20
