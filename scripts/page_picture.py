"""Takes the picture of the page for the README. Run it as `python -m scripts.page_picture`."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

PICTURE = Path(__file__).parents[1] / "docs" / "page.png"


def main():
    command = [sys.executable, "-m", "handscore", "serve", "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server, sync_playwright() as tools:
        try:
            browser = tools.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 1280, "height": 680}, color_scheme="light")
            page.goto(json.loads(server.stdout.readline())["address"] + "#equity")
            page.wait_for_selector('.answer[aria-busy="false"]', timeout=120_000)
            page.screenshot(path=PICTURE)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
