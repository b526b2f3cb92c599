"""Finding Chromium, and starting it quietly."""

import os
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import Browser, Playwright, async_playwright

# The first is the same engine with no windows around it, and takes a quarter less CPU.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_FEATURES_OFF = (
    # These look for televisions and call home. This list replaces Playwright's, which has them.
    *("MediaRouter", "OptimizationHints", "NetworkTimeServiceQuerying", "PreconnectToSearch"),
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "PaintHolding", "AimEnabled"),
    # These draw an address bar for every window, which costs more than most tests do.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "InitialWebUI"),
    *("WebUIReloadButton", "PreloadTopChromeWebUI", "SpareRendererForSitePerProcess"),
)
# Without these Chromium calls home at every start.
_FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync", "--no-proxy-server"),
    *("--disable-background-networking", "--disable-component-update"),
    f"--disable-features={','.join(_FEATURES_OFF)}",
    # Fewer processes take a little less CPU.
    *("--in-process-gpu", "--enable-features=NetworkServiceInProcess2"),
]


def find_chromium() -> str | None:
    """The one that `TEST_CHROMIUM` names, or else the lightest that is installed."""
    names = os.environ.get("TEST_CHROMIUM", "").split() or _NAMES
    return next(filter(None, map(shutil.which, names)), None)


async def launch(playwright: Playwright) -> Browser:
    return await playwright.chromium.launch(executable_path=find_chromium(), args=_FLAGS)


@asynccontextmanager
async def chromium_or_skip() -> AsyncIterator[Browser]:
    if not find_chromium():
        pytest.skip("Chromium is not on PATH")
    async with async_playwright() as playwright, await launch(playwright) as browser:
        yield browser
