"""Finds Chromium. Run as a module, it installs one if there is none."""

import os
import shutil
import subprocess
import sys


def launch_options():
    """The system's Chromium if there is one, and otherwise Playwright's."""
    found = os.environ.get("CHROMIUM") or shutil.which("chromium")
    return {"executable_path": found} if found else {}


if __name__ == "__main__" and not launch_options():
    failed = subprocess.call(
        [sys.executable, "-m", "playwright", "install", "--with-deps", "chromium"]
    )
    if failed and shutil.which("apt-get") and os.geteuid() == 0:
        failed = subprocess.call(["apt-get", "update"]) or subprocess.call(
            ["apt-get", "install", "-y", "chromium"]
        )
    if failed:
        sys.exit("Chromium could not be installed. Install it, or set CHROMIUM to its path.")
