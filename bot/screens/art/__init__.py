"""The card faces, as committed PNG files. `python -m tools.card_faces` draws them again."""

from pathlib import Path

from bot.engine.house_rules import Pack

FACES = Path(__file__).with_name("faces")
BACK = "back"


def face_key(card_or_suit: str, pack: Pack) -> str:
    """Names a face: "fAH" is the French ace of hearts, and "hD" the Hungarian bells."""
    return pack[0] + card_or_suit


def face_files() -> dict[str, bytes]:
    return {path.stem: path.read_bytes() for path in sorted(FACES.glob("*.png"))}
