"""The system's Chromium, kept off the network."""

import os
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

MISSING = "Chromium was not found: put it on PATH, or set ADUT_CHROMIUM to its path."
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def find_chromium():
    chosen = os.environ.get("ADUT_CHROMIUM")
    names = [chosen] if chosen else ["chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@asynccontextmanager
async def open_chromium():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_chromium(), args=_FLAGS)
        try:
            yield browser
        finally:
            await browser.close()
