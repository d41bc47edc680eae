"""Draws the card faces. They must read at 22 pixels, so the index and the suit fill the square."""

from collections.abc import Iterator
from itertools import product

from PIL import Image, ImageDraw

from bot.engine.cards import PACK_32, PACK_52, SUITS, Card, Hand, suit_of
from bot.engine.house_rules import Pack
from bot.screens.art import BACK, FACES, face_key
from bot.screens.pictures.font import font
from bot.text.cards import rank_index
from tools.suits import SIGNS, Sign

SIZE = 128
# Pillow does not smooth the edges of shapes, so they are drawn large and scaled down.
_SCALE = 4
_PACKS: dict[Pack, Hand] = {"french": PACK_52, "hungarian": PACK_32}
_EDGE = "#9a9da5"
_BACK_BLUE = "#27408f"
_BACK_PATTERN = "#93aef0"
_MARGIN = 11
_INDEX_BOXES = {
    "A": (57, 56),
    "K": (53, 57),
    "Q": (54, 66),
    "J": (34, 66),
    "O": (56, 59),
    "X": (50, 54),
    "2": (47, 59),
}
# Each letter's width, then the space between two. VIII needs the face's whole width to stay countable.
_NUMERALS = {"VII": ((44, 14, 14), 11), "VIII": ((40, 12, 12, 12), 11), "IX": ((14, 48), 9)}
_NUMERAL_HEIGHT = 44
_ONE = [(9, 17), (20, 12), (31, 12), (31, 64), (19, 64), (19, 24), (9, 27)]


def faces() -> Iterator[tuple[str, Image.Image]]:
    for pack, cards in _PACKS.items():
        for card in cards:
            yield face_key(card, pack), _card(card, pack).reduce(_SCALE)
        for suit in SUITS:
            yield face_key(suit, pack), _suit(SIGNS[pack][suit]).reduce(_SCALE)
    yield BACK, _back().reduce(_SCALE)


def _card(card: Card, pack: Pack) -> Image.Image:
    image, sign = _tile(), SIGNS[pack][suit_of(card)]
    index = rank_index(card, pack)
    if suit_of(card) == "H" or index in _NUMERALS:
        # A heart is widest at the top, and a numeral runs above the sign: they would touch.
        _draw_sign(image, sign, left=62, top=65, size=58)
    else:
        _draw_sign(image, sign, left=56, top=56, size=64)
    if index == "10":
        # A one without a foot leaves the nought wide enough to stay open.
        ImageDraw.Draw(image).polygon([(x * _SCALE, y * _SCALE) for x, y in _ONE], sign.ink)
        _stamp(image, "0", sign.ink, left=36, width=41, height=54)
    elif index in _NUMERALS:
        (widths, space), left = _NUMERALS[index], _MARGIN - 3
        for letter, width in zip(index, widths, strict=True):
            _stamp(image, letter, sign.ink, left, width, _NUMERAL_HEIGHT)
            left += width + space
    else:
        _stamp(image, index, sign.ink, _MARGIN, *_INDEX_BOXES.get(index, (51, 61)))
    return image


def _suit(sign: Sign) -> Image.Image:
    image = _tile()
    _draw_sign(image, sign, left=14, top=14, size=100)
    return image


def _back() -> Image.Image:
    image = _tile()
    _rounded(image, inset=11, radius=11, fill=_BACK_BLUE)
    for x, y in product(range(28, 101, 18), repeat=2):
        if (x + y) % 36 == 20:
            circle = (x * _SCALE, y * _SCALE, 11 * _SCALE)
            ImageDraw.Draw(image).regular_polygon(circle, 4, rotation=45, fill=_BACK_PATTERN)
    return image


def _blank() -> Image.Image:
    return Image.new("RGBA", (SIZE * _SCALE, SIZE * _SCALE), _EDGE + "00")


def _tile() -> Image.Image:
    image = _blank()
    _rounded(image, inset=0, radius=20, fill=_EDGE)
    _rounded(image, inset=3, radius=17, fill="white")
    return image


def _rounded(image: Image.Image, inset: int, radius: int, fill: str) -> None:
    near, far = inset * _SCALE, (SIZE - inset) * _SCALE - 1
    ImageDraw.Draw(image).rounded_rectangle((near, near, far, far), radius * _SCALE, fill)


def _draw_sign(image: Image.Image, sign: Sign, left: int, top: int, size: int) -> None:
    for colour, outline in sign.layers:
        points = [((left + x * size / 100) * _SCALE, (top + y * size / 100) * _SCALE) for x, y in outline]
        ImageDraw.Draw(image).polygon(points, colour)


def _stamp(image: Image.Image, letter: str, ink: str, left: int, width: int, height: int) -> None:
    """Stretches the letter to its box: the font's own shapes are too wide to be this tall."""
    mask = Image.new("L", image.size)
    ImageDraw.Draw(mask).text((mask.width / 2, mask.height / 2), letter, 255, font(360, bold=True), "mm")
    mask = mask.crop(mask.getbbox()).resize((width * _SCALE, height * _SCALE))
    image.paste(ink, (left * _SCALE, _MARGIN * _SCALE), mask)


def main() -> None:
    for key, image in faces():
        image.save(FACES / f"{key}.png", optimize=True)


if __name__ == "__main__":
    main()
