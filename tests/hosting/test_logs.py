import logging
import sys

import pytest

from bot.hosting.logs import Redacting


@pytest.mark.parametrize(
    "text",
    [
        "Authorization: Bot made.up.secret",
        "POST http://127.0.0.1/api/v10/interactions/12/secret/callback",
        "url='http://127.0.0.1/api/v10/webhooks/12/secret'",
        "Token(value='aW50ZXJhY3Rpb246secret', expires_at=1)",
    ],
)
def test_tokens_are_hidden_in_messages_and_tracebacks(text):
    try:
        raise OSError(text)
    except OSError:
        record = logging.makeLogRecord({"msg": "Failed: %s", "args": (text,), "exc_info": sys.exc_info()})
    written = Redacting("made.up.secret").format(record)
    assert "secret" not in written
    assert written.count("[hidden]") == 2
