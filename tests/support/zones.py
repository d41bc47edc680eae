"""Entering a time zone, as people do in /me and /setup."""


async def type_zone(person, typed, button="Time zone"):
    await person.member.submit_modal(await person.tap(button, person.last), {"zone": typed})


async def live_in(person, place):
    await person.slash("me")
    await type_zone(person, place)
