import io
import re
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageStat

from bot.games.cards import PACK_32, PACK_52, SUITS
from bot.ui.art import BACK, GAP, face_files, face_key
from bot.ui.art.draw import faces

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
    assert set(FILES) == french | hungarian | {BACK, GAP}


def test_faces_are_fit_to_be_application_emoji():
    for key, png in FILES.items():
        assert re.fullmatch(r"[A-Za-z0-9]{2,4}", key)
        assert (opened(key).format, opened(key).size) == ("PNG", (128, 128))
        assert len(png) < 10_000


def test_the_committed_faces_are_what_the_code_draws():
    # Versions of Pillow and FreeType smooth edges a little differently. A wrong index differs by over 5.
    stale = [key for key, image in faces() if difference(image, opened(key)) > 1]
    assert not stale, "run python -m bot.ui.art.draw"


@pytest.mark.parametrize("pack", ["french", "hungarian"])
def test_suits_differ_in_greyscale_at_the_size_of_text(pack):
    small = [opened(face_key(suit, pack)).convert("L").resize((22, 22)) for suit in SUITS]
    assert min(difference(*pair) for pair in combinations(small, 2)) > 20
