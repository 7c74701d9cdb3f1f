"""Finds Chromium. Run as a module, it installs one if there is none."""

import os
import shutil
import subprocess
import sys

LOOPBACK_ONLY = [
    "--no-proxy-server",
    "--host-resolver-rules=MAP table.lan 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.*, "
    "EXCLUDE localhost",
]
"""No test can reach a public relay. `table.lan` gives a page that is no secure context."""


def launch_options():
    """The system's Chromium if there is one, and otherwise Playwright's."""
    found = os.environ.get("CHROMIUM") or shutil.which("chromium")
    program = {"executable_path": found} if found else {"channel": "chromium"}
    return program | {"args": LOOPBACK_ONLY}


def shell_options():
    """The headless shell if there is one. It builds no window, and so opens a page for less."""
    if "executable_path" not in (options := launch_options()):
        return {"args": LOOPBACK_ONLY}  # Playwright's own shell.
    found = "CHROMIUM" not in os.environ and shutil.which("chromium-headless-shell")
    return options | {"executable_path": found} if found else options


if __name__ == "__main__" and "executable_path" not in launch_options():
    failed = subprocess.call(
        [sys.executable, "-m", "playwright", "install", "--with-deps", "chromium"]
    )
    if failed and shutil.which("apt-get") and os.geteuid() == 0:
        failed = subprocess.call(["apt-get", "update"]) or subprocess.call(
            ["apt-get", "install", "-y", "chromium", "chromium-headless-shell"]
        )
    if failed:
        sys.exit("Chromium could not be installed. Install it, or set CHROMIUM to its path.")
