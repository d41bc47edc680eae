import itertools

from simcord.backend.errors import BackendError

from bot.delivery import emoji
from bot.delivery.failures import Failure, Undelivered
from bot.screens.art import face_files
from tests.support.phases import reach

SOON = emoji.UPLOAD_DELAY_SECONDS + 10


def uploads(club):
    return [
        call for call in club.env.http_requests if call.method == "POST" and call.path.endswith("/emojis")
    ]


async def test_plain_text_serves_until_the_faces_are_uploaded_and_then_they_replace_it(club):
    people = await club.game("rikiki", 4, series="down")
    await reach(club, people, "play")
    assert all(
        "emoji" not in card and set(card["label"]) & set("♠♥♣♦") for card in people[0].panel.doing("move")
    )
    await club.wait(SOON)
    assert len(uploads(club)) == len(face_files())
    for card in people[0].panel.doing("move"):
        rank, suit = card["custom_id"][-2:]
        assert (card["label"], card["emoji"]["name"][:3]) == (rank.replace("T", "10"), f"f{suit}_")
    await club.on_turn(people).move()
    assert "<:f" in club.table().text
    assert not club.table().message.attachments


async def test_a_face_is_uploaded_again_only_when_its_art_changes(club, monkeypatch):
    await club.wait(SOON)
    await club.restart()
    await club.game("raub", 2)
    assert "<:f" in club.table().text
    await club.wait(SOON)
    assert len(uploads(club)) == len(face_files())

    monkeypatch.setattr(emoji, "face_files", lambda: {**face_files(), "fAH": face_files()["hAH"]})
    await club.restart()
    await club.wait(SOON)
    assert [call.json["name"][:3] for call in uploads(club)[len(face_files()) :]] == ["fAH"]


async def test_a_failing_upload_is_tried_ever_more_rarely_while_games_go_on(club):
    club.env.inject_error("POST", "/applications/*/emojis", status=400, code=30008, times=None)
    await club.wait(24 * 3600)
    assert 2 < len(uploads(club)) < 15
    people = await club.game("raub", 2, start=5)
    await club.play(people)
    assert club.table().is_final


async def test_an_upload_that_is_cut_short_again_and_again_keeps_its_pace(club, monkeypatch):
    create, tries = club.services.api.create_emoji, itertools.count(1)

    async def five_at_a_time(name, png):
        if next(tries) % 6 == 0:
            raise Undelivered(Failure.UNSURE, "rate limited")
        return await create(name, png)

    monkeypatch.setattr(club.services.api, "create_emoji", five_at_a_time)
    await club.wait(180)
    assert len(uploads(club)) == len(face_files())


async def test_when_discord_refuses_a_face_the_whole_panel_falls_back_to_text(club, backstage):
    await club.wait(SOON)
    people = await club.game("raub", 2)
    mover = club.on_turn(people)
    (other,) = set(people) - {mover}
    assert "<:f" in other.panel.text

    def refuse_faces(method, path, body, proceed):
        if method == "PATCH" and "<:f" in str(body):
            raise BackendError(400, 50035, "Invalid Form Body: invalid emoji")
        return proceed()

    backstage.intercept(refuse_faces)
    await mover.move()
    await club.wait(3)
    assert "<:f" not in other.panel.text
