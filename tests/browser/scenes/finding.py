from tests.browser.scenes import scene


async def _type_zone(studio, screen, action, typed):
    form = await studio.north.click(screen.message, custom_id=screen.doing(action)[0]["custom_id"])
    await studio.north.submit_modal(form, {"zone": typed})
    return studio.newest()


@scene
async def finding(studio):
    await studio.close_table()
    await studio.shoot(**{"games-empty": await studio.slash("games")})
    east, guild = studio.people[1], studio.env.guild
    await studio.north.slash(guild.create_text_channel("raub"), "raub")
    await east.slash(guild.create_text_channel("slow-games"), "rikiki", clock="slow")
    await east.slash(guild.create_text_channel("card-night"), "night", game="raub", when="friday 20:00")
    games = await studio.slash("games")
    await studio.shoot(games=games)
    await studio.shoot(**{"call-me": await studio.tap(games, "call_me")})
    await east.slash(studio.channel, "ninety-nine")
    await studio.shoot(**{"call-lobby": studio.public()})
    await studio.shoot(call=await studio.tap(studio.public(), "call_players", east))
    await studio.shoot(**{"call-nobody": await _call_nobody(studio)})


async def _call_nobody(studio):
    await studio.lobby("raub", 1)
    return await studio.tap(studio.public(), "call_players")


@scene
async def time_zones(studio):
    await studio.shoot(me=await studio.slash("me"))
    await studio.shoot(**{"zone-unknown": await _type_zone(studio, studio.newest(), "my_zone", "Bern")})
    await studio.shoot(**{"zone-which": await _type_zone(studio, studio.newest(), "my_zone", "USA")})
    await studio.shoot(**{"zone-me": await _type_zone(studio, studio.newest(), "my_zone", "Hungary")})
    await studio.shoot(setup=await studio.slash("setup"))
    await studio.shoot(**{"zone-setup": await _type_zone(studio, studio.newest(), "setup_zone", "UTC+1")})
    await studio.shoot(**{"setup-channels": await studio.tap(await studio.slash("setup"), "setup_places")})
