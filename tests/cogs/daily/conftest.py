import pytest

from tests.support.daily import seed_days


@pytest.fixture(autouse=True)
def short_days(monkeypatch):
    seed_days(monkeypatch, deals=2)
