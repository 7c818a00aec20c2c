import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


@pytest.fixture(scope="module")
def browser():
    """Headless Chromium. `.ci/run` installs it, and sets NEEDS_BROWSER so that nothing skips."""
    if not CHROMIUM:
        stop = pytest.fail if os.environ.get("NEEDS_BROWSER") else pytest.skip
        stop("Chromium is not installed, so pages are not tried in a browser.")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=CHROMIUM)
        yield chromium
        chromium.close()
