"""The one way to enter a time zone, which /me and /setup share."""

from bot.delivery.request import Request
from bot.screens.layout import OPTIONS_A_SELECT
from bot.screens.taps import Tap
from bot.screens.time_zone import which_zone
from bot.text.zones import zone_named, zones_like


async def zone_meant(request: Request, named: str, action: str, back: Tap) -> str | None:
    """Returns the zone. If that is unclear, it asks which and returns None; the answer comes as `action`."""
    if zone := zone_named(named):
        return zone
    near = [one.zone for one in zones_like(named)[:OPTIONS_A_SELECT]] if named.strip() else []
    question = which_zone(request.t, action, back, near, request.interaction.created_at)
    await (request.update(question) if request.message_id else request.send(question))
    return None
