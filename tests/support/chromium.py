"""Finds the installed Chromium or Chrome. As a program, it prints the path or fails."""

import os
import shutil
import sys

_USUAL = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
MISSING = "No Chromium or Chrome was found: install one, or give its path in CHROME_PATH."


def installed():
    named = os.environ.get("CHROME_PATH")
    return next(filter(None, map(shutil.which, [named] if named else _USUAL)), None)


if __name__ == "__main__":
    print(installed() or sys.exit(MISSING))
