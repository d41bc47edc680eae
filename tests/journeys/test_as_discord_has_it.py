"""What Discord's documentation asks for, and the simulator does not enforce."""

import discord
import pytest
from simcord.backend.errors import BackendError

from bot.screens.layout import small
from tests.support.daily import play_daily
from tests.support.faults import one_to_move, past_start_up
from tests.support.phases import choose_dms, stored
from tests.support.screens import walk


def posts(backstage):
    """The body of each message that the bot posts from now on."""
    bodies = []

    def note(method, path, body, proceed):
        if method == "POST" and path.endswith("/messages"):
            bodies.append(body)
        return proceed()

    backstage.intercept(note)
    return bodies


def is_silent(body):
    return discord.MessageFlags._from_value(body.get("flags", 0)).suppress_notifications


@pytest.mark.parametrize(
    ("command", "options"), [("raub", {}), ("night", {"game": "raub", "when": "tomorrow 20:00"})]
)
async def test_an_install_without_the_bot_is_named_with_the_right_link(club, backstage, command, options):
    north = club.person()
    backstage.forget_server(club.guild)
    await north.slash(command, **options)
    assert "Only my commands were added" in north.last.text
    assert "scope=bot+applications.commands" in north.last.text
    assert "permission" not in north.last.text.partition("](")[0]


async def test_a_table_moves_down_silently_and_a_ping_does_not(club, backstage):
    await one_to_move(club)
    posted = posts(backstage)
    backstage.delete_message(club.channel, club.table().id)
    await club.wait(25)
    assert [(bool(body.get("content")), is_silent(body)) for body in posted] == [(False, True), (True, False)]


async def test_a_reminder_by_dm_has_a_text_for_the_phone_and_then_is_the_panel(club, backstage):
    mover, _ = await one_to_move(club)
    await choose_dms(mover)
    posted = posts(backstage)
    await club.wait(25)
    (reminder,) = posted
    assert "It is your turn in Rikiki" in reminder["content"]
    assert not is_silent(reminder)
    assert len(mover.dms()) == 1
    assert mover.can_move


async def test_a_game_in_a_voice_channels_chat_outlasts_a_refused_look_at_its_history(club, backstage):
    club.channel = club.guild.create_voice_channel("lounge")
    mover, _ = await one_to_move(club)
    club.env.inject_error("GET", "/channels/*/messages", status=403, code=50001, times=None)
    await club.restart()
    await club.wait(5)
    assert stored(club).pause is None
    await mover.look()
    assert mover.can_move


async def test_a_refused_picture_never_costs_the_text(club, backstage):
    def refuse_pictures(method, path, body, proceed):
        if "attachment://" in str(body):
            raise BackendError(400, 50035, "Invalid Form Body")
        return proceed()

    await past_start_up(club)
    people = await club.game("rikiki", 3, max_cards=4)
    backstage.intercept(refuse_pictures)
    await club.play(people)
    await club.wait(5)
    assert club.table().is_final
    await people[0].slash("stats")
    assert "Rikiki" in people[0].last.text


async def test_a_chart_that_is_refused_with_the_final_standings_leaves_those(club, backstage):
    def refuse_pictures(method, path, body, proceed):
        if "attachment://" in str(body):
            raise BackendError(400, 50035, "Invalid Form Body")
        if "rematch" in str(body) and not has_chart():
            raise BackendError(503, 0, "Service unavailable")
        return proceed()

    def has_chart():
        return any(display.channel.finale.chart for display in club.services.displays.all())

    await past_start_up(club)
    people = await club.game("rikiki", 3, max_cards=2)
    backstage.intercept(refuse_pictures)
    await club.play(people, until=lambda: stored(club) is None)
    await club.wait(60)
    assert club.table().is_final


async def test_too_many_dms_at_once_are_not_taken_for_closed_ones(club, backstage):
    mover, _ = await one_to_move(club)
    club.env.inject_error("POST", "/users/@me/channels", status=400, code=40003, times=2)
    await choose_dms(mover)
    await club.wait(10)
    assert mover.can_move


async def test_a_menu_that_may_be_left_empty_is_not_required(club, backstage):
    sent = []
    backstage.intercept(lambda method, path, body, proceed: sent.append(body) or proceed())
    manager = club.person(roles=[club.guild.create_role("staff", permissions=discord.Permissions.all())])
    await manager.slash("setup")
    await manager.tap("Channels", manager.last)
    parts = [part for body in sent if body and body.get("data") for part in walk(body["data"]["components"])]
    assert {part["required"] for part in parts if part.get("min_values") == 0} == {False}


def calls_since(club, start):
    return [(call.method, call.path.rsplit("/", 1)[-1]) for call in club.env.http_requests[start:]]


async def test_no_first_answer_carries_a_file(club):
    people = await club.game("rikiki", 3, max_cards=1)
    await club.play(people)
    north = people[0]
    await north.slash("me")
    await north.tap("Export my data", north.last)
    assert north.last.message.attachments
    await north.slash("history")
    await north.press(
        next(part["accessory"] for part in north.last.components if "accessory" in part), north.last
    )
    assert north.last.message.attachments
    answers = [call.json for call in club.env.http_requests if call.path.endswith("/callback")]
    assert not any("attachment://" in str(answer) for answer in answers)


async def test_a_file_that_discord_rejects_is_followed_by_an_apology(club, errors):
    north = club.person()
    await north.slash("me")
    club.env.inject_error("POST", "/webhooks/*", status=413, code=40005)
    await north.tap("Export my data", north.last)
    assert north.last.text.startswith("Sorry")
    assert len(errors()) == 1


async def test_a_shared_daily_is_no_reply_to_the_private_result(club):
    north = club.person()
    await north.tap("Share", await play_daily(north))
    (line,) = club.public()
    assert line.message.interaction_metadata is None


async def test_a_daily_is_still_shared_where_the_bot_may_not_post(club, backstage):
    north = club.person()
    backstage.deny_bot(club.channel, send_messages=True)
    await north.tap("Share", await play_daily(north))
    assert len(club.public()) == 1


async def test_a_share_that_gets_no_reply_says_so_and_can_be_tried_again(club, backstage):
    north = club.person()
    result = await play_daily(north)
    posted = posts(backstage)
    club.env.inject_error("POST", "/channels/*", status=503)
    await north.tap("Share", result)
    assert "Try again" in north.last.text
    await north.tap("Share", result)
    assert len(club.public()) == len({body["nonce"] for body in posted}) == 1


async def test_a_lobby_opened_from_a_private_button_is_no_reply_to_it(club):
    north = club.person()
    await north.slash("games")
    await north.tap("Raub", north.last)
    assert club.table().message.interaction_metadata is None
    await club.person().tap("Join")
    assert "East" in club.table().text


async def test_a_token_edits_and_deletes_the_tapped_message_as_the_original(club):
    mover, others = await one_to_move(club)
    for person in others:
        await person.look()
    tapped, start = others[0].panel, len(club.env.http_requests)
    await mover.move()
    assert others[0].panel.text != tapped.text
    await others[0].tap("My hand")
    calls = calls_since(club, start)
    assert {("PATCH", "@original"), ("DELETE", "@original")} <= set(calls)
    assert str(tapped.id) not in [target for _, target in calls]


async def test_a_thread_in_an_announcement_channel_is_an_announcement_thread(club, backstage):
    def note_the_type(method, path, body, proceed):
        if path.endswith("/threads"):
            asked.append(body["type"])
            body["type"] = discord.ChannelType.public_thread.value  # The simulator has no other kind.
        return proceed()

    asked = []
    backstage.intercept(note_the_type)
    for channel in (club.guild.create_news_channel("news"), club.channel):
        await club.person(channel=channel).slash("raub", thread=True)
    assert asked == [discord.ChannelType.news_thread.value, discord.ChannelType.public_thread.value]


async def test_during_a_block_of_the_address_nothing_is_sent_and_then_the_screens_catch_up(club, backstage):
    mover, others = await one_to_move(club, clock="slow")
    before = others[0].panel.text
    club.env.inject_error("POST", "/interactions/*", status=429)
    start = len(club.env.http_requests)
    backstage.tap(mover, mover.panel.enabled("move")[0], mover.panel)
    await club.wait(1)
    await mover.member.slash(club.channel, "me")
    await mover.member.autocomplete(club.channel, "night", "when", "tom")
    await club.wait(50)
    assert calls_since(club, start) == [("POST", "callback")]
    await club.wait(90)
    assert others[0].panel.text != before


def test_small_print_that_starts_with_a_date_is_no_list():
    assert small("25. 12. 2026.") == "-# 25\\. 12. 2026."
    assert small("2.5 points") == "-# 2.5 points"
