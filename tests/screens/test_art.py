import io
import re
from itertools import combinations
from unicodedata import normalize

import pytest
from PIL import Image, ImageChops, ImageStat

from bot.engine.cards import PACK_32, PACK_52, SUITS
from bot.screens.art import BACK, face_files, face_key
from bot.text.cards import card_text, narrow_index
from tools.card_faces import faces

FILES = face_files()


def opened(key):
    return Image.open(io.BytesIO(FILES[key]))


def difference(one, other):
    return max(ImageStat.Stat(ImageChops.difference(one, other)).mean)


def test_every_card_and_suit_of_both_packs_has_a_face():
    french = {face_key(code, "french") for code in (*PACK_52, *SUITS)}
    hungarian = {face_key(code, "hungarian") for code in (*PACK_32, *SUITS)}
    assert {"fAH", "fTS", "fD"} <= french
    assert {"hAH", "hC"} <= hungarian
    assert set(FILES) == french | hungarian | {BACK}


def test_faces_are_fit_to_be_application_emoji():
    for key, png in FILES.items():
        assert re.fullmatch(r"[A-Za-z0-9]{2,4}", key)
        assert (opened(key).format, opened(key).size) == ("PNG", (128, 128))
        assert len(png) < 10_000


def test_the_committed_faces_are_what_the_code_draws():
    # Versions of Pillow and FreeType smooth edges a little differently. A wrong index differs by over 5.
    stale = [key for key, image in faces() if difference(image, opened(key)) > 1]
    assert not stale, "run python -m tools.card_faces"


@pytest.mark.parametrize("pack", ["french", "hungarian"])
def test_suits_differ_in_greyscale_at_the_size_of_text(pack):
    small = [opened(face_key(suit, pack)).convert("L").resize((22, 22)) for suit in SUITS]
    assert min(difference(*pair) for pair in combinations(small, 2)) > 20


def test_hungarian_cards_are_written_with_their_roman_numerals():
    written = [card_text(rank + "D", "hungarian") for rank in "789TJQKA"]
    assert written == ["VII🔔", "VIII🔔", "IX🔔", "X🔔", "U🔔", "O🔔", "K🔔", "A🔔"]
    assert [normalize("NFKC", narrow_index(rank + "D", "hungarian")) + "🔔" for rank in "789TJQKA"] == written
    assert [card_text(rank + "D", "french") for rank in "78T"] == ["7♦", "8♦", "10♦"]


@pytest.mark.parametrize(("card", "strokes"), [("7H", 2), ("8H", 3)])
def test_a_numerals_strokes_can_be_counted_at_the_size_of_text(card, strokes):
    small = opened(face_key(card, "hungarian")).convert("L").resize((22, 22), Image.Resampling.LANCZOS)
    past_the_v = "".join("#" if small.getpixel((x, 6)) < 170 else " " for x in range(9, 21))
    assert len(past_the_v.split()) == strokes
