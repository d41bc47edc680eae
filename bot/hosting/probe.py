"""The image checks its health with `python -m bot.hosting.probe`, which exits with 0 if /health says ok."""

import http.client
import sys
from contextlib import closing

from bot.settings import Settings, without_token

_PATIENCE_SECONDS = 5
_LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def ask(settings: Settings) -> tuple[bool, str]:
    if settings.health_port is None:
        return False, "ADUT_HEALTH_PORT is not set"
    host = _LOOPBACK_FOR.get(settings.health_host, settings.health_host)
    try:
        # urllib would go through a proxy if the environment names one.
        with closing(http.client.HTTPConnection(host, settings.health_port, _PATIENCE_SECONDS)) as connection:
            connection.request("GET", "/health")
            reply = connection.getresponse()
            return reply.status == http.client.OK, reply.read().decode(errors="replace").strip()
    except (OSError, http.client.HTTPException) as error:
        return False, f"no answer ({error})"


if __name__ == "__main__":
    is_healthy, words = ask(without_token())
    print(words)
    sys.exit(0 if is_healthy else 1)
