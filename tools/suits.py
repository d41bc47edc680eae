"""The eight suit signs, as layers of curves in a 100 × 100 box whose y runs down."""

import math
from typing import NamedTuple

from bot.engine.cards import Suit
from bot.engine.house_rules import Pack

Point = tuple[float, float]
Outline = list[Point]

RED = "#d3122b"
BLACK = "#15161a"
_DARK_RED = "#a30c22"
_GOLD = "#f7b90f"
_AMBER = "#9a5b00"
_GREEN = "#0f6229"
_LIGHT_GREEN = "#35962b"
_BROWN = "#63300f"
_CHESTNUT = "#c2571a"
_OCHRE = "#e58e26"
_STEPS = 24


class Sign(NamedTuple):
    ink: str
    """The colour of the index that goes with it."""
    layers: list[tuple[str, Outline]]


def _curve(*numbers: float) -> Outline:
    """A starting point, then two control points and an end for each cubic Bézier curve."""
    points = [complex(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]
    traced = [points[0]]
    for at in range(0, len(points) - 1, 3):
        a, b, c, d = points[at : at + 4]
        for step in range(1, _STEPS + 1):
            t, s = step / _STEPS, 1 - step / _STEPS
            traced.append(s**3 * a + 3 * s * s * t * b + 3 * s * t * t * c + t**3 * d)
    return [(point.real, point.imag) for point in traced]


def _whole(right_half: Outline) -> Outline:
    return right_half + [(100 - x, y) for x, y in reversed(right_half)]


def _disc(x: float, y: float, radius: float) -> Outline:
    angles = (math.tau * step / (4 * _STEPS) for step in range(4 * _STEPS))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


# fmt: off
# Right halves, from the top of the centre line to its bottom.
_HEART = _curve(50, 25,  54, 11, 63, 4, 75, 4,  90, 4, 99, 16, 99, 31,  99, 56, 66, 73, 50, 99)
_DIAMOND = _curve(50, -1,  63, 17, 78, 34, 95, 50,  78, 66, 63, 83, 50, 101)
_SPADE = _curve(50, -1,  62, 19, 94, 33, 94, 57,  94, 70, 85, 78, 74, 78,  63, 78, 55, 73, 50, 62)
_FOOT = _curve(53, 45,  53, 76, 56, 90, 69, 100)
_CLUB_CENTRE = _curve(60, 40,  54, 47, 57, 53, 66, 47,  70, 55, 70, 65, 63, 75,  58, 68, 55, 66, 50, 66)
_LEAF = _curve(
    50, -2,  54, 8, 63, 13, 72, 21,  77, 26, 77, 30, 76, 33,  86, 37, 92, 46, 88, 54,
    98, 62, 94, 80, 77, 83,  66, 85, 56, 80, 50, 74,
)
_STALK = _curve(46, 66,  47, 84, 44, 91, 36, 96) + _curve(43, 102,  53, 96, 55, 84, 54, 66)
_VEIN = [(50.0, 16.0), (52.5, 74.0)]
_NUT = [*_curve(50, -2,  54, 4, 81, 7, 81, 38,  81, 46, 80, 52, 78, 58), (50, 58)]
_CUP = _curve(50, 50,  62, 50, 78, 50, 86, 52,  95, 56, 88, 85, 57, 89,  56, 93, 56, 97, 58, 101)
_CUP_RIM = _curve(50, 60,  60, 60, 70, 60, 83, 61,  83, 62, 83, 64, 82, 65,  70, 64, 60, 64, 50, 64)
_BAND = _curve(50, 43,  66, 43, 81, 41, 91, 37,  93, 43, 94, 49, 93, 55,  81, 60, 66, 62, 50, 62)
# fmt: on

SIGNS: dict[Pack, dict[Suit, Sign]] = {
    "french": {
        "C": Sign(
            BLACK,
            [
                (BLACK, _disc(50, 21, 22.5)),
                (BLACK, _disc(20, 63, 22)),
                (BLACK, _disc(80, 63, 22)),
                (BLACK, _whole(_CLUB_CENTRE)),
                (BLACK, _whole(_FOOT)),
            ],
        ),
        "D": Sign(RED, [(RED, _whole(_DIAMOND))]),
        "H": Sign(RED, [(RED, _whole(_HEART))]),
        "S": Sign(BLACK, [(BLACK, _whole(_SPADE)), (BLACK, _whole(_FOOT))]),
    },
    "hungarian": {
        "C": Sign(
            _BROWN,
            [(_OCHRE, _whole(_NUT)), (_CHESTNUT, _NUT), (_BROWN, _whole(_CUP)), (_OCHRE, _whole(_CUP_RIM))],
        ),
        "D": Sign(
            _AMBER,
            [
                (_BROWN, _disc(50, 7, 9)),
                (_BROWN, _disc(50, 53, 46)),
                (_GOLD, _disc(50, 53, 41)),
                (RED, [(x * 0.95 + 2.5, y) for x, y in _whole(_BAND)]),
                (_BROWN, _disc(50, 75, 7)),
                (_BROWN, _whole([(53, 75), (53, 96)])),
            ],
        ),
        "H": Sign(RED, [(RED, _whole(_HEART)), (_DARK_RED, _HEART)]),
        "S": Sign(
            _GREEN,
            [(_GREEN, _STALK), (_LIGHT_GREEN, _whole(_LEAF)), (_GREEN, _LEAF), ("white", _whole(_VEIN))],
        ),
    },
}
