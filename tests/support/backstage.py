"""Every use of simcord's non-public parts, so that an upgrade of it breaks one module."""

import simcord
import simcord.interactions


def settle_eagerly():
    """simcord looks only every 50 ms whether the bot has come to rest, which is most of a journey's time."""
    simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.001


def use_locales(monkeypatch, locales):
    """Gives interactions the Discord locale that `locales` holds for their user's id."""
    original = simcord.interactions.base_payload

    def base_payload(backend, **details):
        record, payload = original(backend, **details)
        return record, {**payload, "locale": locales.get(details["user_id"], "en-US")}

    monkeypatch.setattr(simcord.interactions, "base_payload", base_payload)
