import random

from bot.demo.samples import move_for_anyone
from tests.browser.scenes import scene
from tests.support.backstage import as_the_bot

_GUESTS = ["Ace", "King", "Queen", "Jack"]


def _played_out(table, now):
    rng = random.Random(0)
    while not table.ending:
        table = move_for_anyone(table, now, rng)
    return table


@scene
async def night(studio):
    env = studio.env
    people = [*studio.people, *(env.guild.add_member(env.create_user(name)) for name in _GUESTS)]
    await studio.slash("night", game="rikiki", when="in 1 hour", rounds=2, weekly=True)
    night_id = next(one for one in studio.screens() if one.doing("night_in")).id

    def message():
        return next(one for one in studio.screens() if one.id == night_id)

    async def all_tap(action, who):
        for person in who:
            await studio.tap(message(), action, person)
        await env.advance_time(3)

    async def finish(tables):
        for table in tables:
            with as_the_bot(env):
                await studio.services.tables.change(table.id, _played_out)
        await env.advance_time(5)

    def tables():
        return [table for table in studio.services.tables.all() if table.place.parent_id]

    await all_tap("night_in", people)
    menu = await studio.tap(message(), "night_manage")
    await studio.shoot(**{"night-sign-up": message(), "night-manage": menu})
    await studio.tap(menu, "night_ask_cancel")
    await studio.shoot(**{"night-cancel": studio.newest()})
    await studio.tap(studio.newest(), "night_menu")
    form = await studio.north.click(
        studio.newest().message, custom_id=menu.doing("night_move")[0]["custom_id"]
    )
    await studio.north.submit_modal(form, {"when": "friday 20:00"})
    await studio.shoot(**{"night-move": studio.newest()})
    await env.advance_time(3300)
    await studio.shoot(**{"night-reminder": studio.newest()})
    await env.advance_time(300)
    await all_tap("night_here", people[:7])
    await studio.shoot(**{"night-check-in": message()})
    await all_tap("night_here", people[7:])
    await finish(tables())
    await env.advance_time(65)
    await finish(tables()[:1])
    own = await studio.tap(message(), "night_standings")
    await studio.shoot(**{"night-round": message(), "night-own-place": own})
    await finish(tables())
    winner = next(one for one in studio.screens() if one.doing("night_standings") and one.message.content)
    await studio.shoot(**{"night-podium": message(), "night-winner": winner})
    await env.advance_time(6 * 24 * 3600)
    await studio.shoot(**{"night-asks-again": studio.newest()})
