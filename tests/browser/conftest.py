import os

import pytest

from tests.browser.chromium import MISSING, find_chromium
from tests.browser.studio import PHONE, open_studio


@pytest.fixture(autouse=True)
def chromium():
    if not find_chromium():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(MISSING)


@pytest.fixture
async def studio(tmp_path):
    async with open_studio(tmp_path, widths=[PHONE], has_samples=False) as opened:
        yield opened
