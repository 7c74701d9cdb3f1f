"""Someone at the page, who can use only what is on show."""

import time
from contextlib import contextmanager
from functools import cached_property

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
DESKTOP = {"viewport": {"width": 1366, "height": 800}}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
BOOT_MS = 90_000
_PAST_A_DOUBLE_TAP_MS = 420

IS_IN_REACH = """(target) => {
  const { x, y, width, height } = target.getBoundingClientRect();
  return target.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""
_GO = """(fragment) => new Promise((resolve) => {
  const before = location.hash;
  addEventListener("hashchange", () => resolve(), { once: true });
  location.hash = fragment;
  if (location.hash === before) resolve();
})"""
_SINCE_THE_LAST_TAP = "performance.now() - (window.lastTap ?? -1e9)"
_NOTE_TAPS = """for (const kind of ["pointerup", "click"]) {
  addEventListener(kind, (event) => (window.lastTap = event.timeStamp), true);
}
addEventListener("pointerup", ({ x, y }) => (window.lastSpot = { x, y }), true);"""
_IS_CLEAR_OF_THE_LAST_TAP = f"""(target) => {{
  const {{ x, y, width, height }} = target.getBoundingClientRect();
  const far = Math.hypot(x + width / 2 - window.lastSpot?.x, y + height / 2 - window.lastSpot?.y);
  return far > 48 && ({IS_IN_REACH})(target);
}}"""
# A transaction waits for those before it, so when this one ends, all that was begun is stored.
_STORED = """async () => {
  for (let n = 0; n < 3; n++) {
    await stormtable.store.heads();
    await new Promise((resolve) => setTimeout(resolve, 30));
  }
}"""


class User:
    is_brisk = False
    """Waits past a double tap only where the next tap could be taken for one."""

    def __init__(self, context):
        self.page = context.new_page()
        self.page.set_default_timeout(15_000)
        self.page.add_init_script(_NOTE_TAPS)
        self.errors, self.requests, self.taps, self.scrolls = [], [], 0, []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note_error)
        self.page.on("request", lambda request: self.requests.append(request.url))

    def _note_error(self, line):
        """The browser also logs each try to reach a relay that is away, which is no fault."""
        if line.type == "error" and not line.text.startswith("WebSocket connection to"):
            self.errors.append(line.text)

    def visit(self, url):
        self.page.goto(url)
        return self.wait_until_ready()

    def start_over(self, viewport):
        """At the front page with a new table, as if nobody had been here."""
        self.errors.clear()
        self.page.set_viewport_size(viewport)
        self.page.emulate_media(color_scheme="light", reduced_motion="no-preference")
        self.start_a_table().go("#start").close_panels()
        self.taps, self.scrolls, self.is_brisk = 0, [], False
        return self

    def start_a_table(self, system="Action Cant"):
        self.go("#tables").type(name="Tuesday nights", system=system).tap("Start it")
        return self.sees("Tuesday nights is open")

    def wait_until_ready(self):
        self.page.wait_for_selector("html[data-ready]", state="attached", timeout=BOOT_MS)
        return self

    def wait_until_stored(self):
        self.page.evaluate(_STORED)
        return self

    def wait_for(self, expression, seconds=15):
        """Playwright's own way needs `eval`, which the page forbids."""
        deadline = time.monotonic() + seconds
        while not (value := self.page.evaluate(expression)):
            assert time.monotonic() < deadline, expression
            self.page.wait_for_timeout(100)
        return value

    def reload(self):
        self.wait_until_stored().page.reload()
        return self.wait_until_ready()

    def go(self, fragment):
        self.page.evaluate(_GO, fragment)
        return self

    def field(self, name):
        return self.page.locator(f':is(input, select, textarea)[name="{name}"]:visible')

    def type(self, **fields):
        for name, text in fields.items():
            control = self.field(name.rstrip("_").replace("_", "-"))
            if isinstance(text, bool):
                control.set_checked(text)
            elif control.evaluate("(control) => control.tagName") == "SELECT":
                control.select_option(
                    control.locator("option", has_text=str(text)).first.get_attribute("value")
                )
            else:
                control.fill(str(text))
                control.blur()
        return self

    def button(self, name, exact=False):
        return self.page.get_by_role("button", name=name, exact=exact)

    def row(self, name):
        return self.page.locator(f'[data-combatant="{name}"]')

    def wait_past_a_double_tap(self):
        self.page.wait_for_timeout(
            max(0, _PAST_A_DOUBLE_TAP_MS - self.page.evaluate(_SINCE_THE_LAST_TAP))
        )
        return self

    @cached_property
    def devtools(self):
        return self.page.context.new_cdp_session(self.page)

    def touch(self, phase, *points, **more):
        """One step of a touch: Start, Move or End."""
        event = {"type": f"touch{phase}", "touchPoints": [*points], **more}
        self.devtools.send("Input.dispatchTouchEvent", event)
        return self

    def stored_spends(self):
        return self.reload().go("#log").page.locator("#log-entries li", has_text="spends").count()

    def tap_on(self, target):
        """Counts the tap, and notes it if the target had to be scrolled to."""
        if not (self.is_brisk and target.evaluate(_IS_CLEAR_OF_THE_LAST_TAP)):
            self.wait_past_a_double_tap()
        if not target.evaluate(IS_IN_REACH):
            self.scrolls.append(
                target.evaluate("(target) => (target.labels?.[0] ?? target).innerText")
            )
        target.click()
        self.taps += 1
        return self

    @contextmanager
    def within(self, taps):
        """So many taps at most, and none that has to be scrolled to."""
        before, scrolls = self.taps, len(self.scrolls)
        yield
        assert self.taps - before <= taps, f"{self.taps - before} taps"
        assert not self.scrolls[scrolls:], f"Scrolled to {self.scrolls[scrolls:]}"

    def tap(self, name, exact=False):
        return self.tap_on(self.button(name, exact).first)

    def tap_barred(self, name):
        """Playwright takes a button with `aria-disabled` for one that cannot be pressed."""
        button = self.wait_past_a_double_tap().button(name).first
        expect(button).to_be_disabled()
        button.click(force=True)
        return self

    def follow(self, name, exact=False):
        self.tap_on(self.page.get_by_role("link", name=name, exact=exact).first)
        self.page.wait_for_timeout(50)
        return self

    def open_panel(self, name):
        return self.tap_on(self.page.locator("summary:visible", has_text=name))

    def close_panels(self):
        self.page.locator("details").evaluate_all("(all) => all.forEach((it) => it.open = false)")
        return self

    def aim_at(self, *names):
        for name in names:
            self.tap_on(self.page.get_by_role("checkbox", name=name, exact=True))
        return self

    def throw(self, *faces):
        for face in faces:
            self.tap_on(self.page.locator(".pad:visible").get_by_text(str(face), exact=True))
        return self

    def download(self, name):
        with self.page.expect_download() as caught:
            self.page.get_by_text(name, exact=True).locator("visible=true").first.click()
        return caught.value

    def sees(self, text):
        expect(self.page.locator("body")).to_contain_text(
            text, use_inner_text=True, ignore_case=True
        )
        return self

    def is_alerted(self, text):
        expect(self.page.get_by_role("alert").filter(has_text=text)).to_be_visible(timeout=BOOT_MS)
        return self

    def has_balances(self, *balances):
        expect(self.page.locator('output[name="possibilities"]')).to_have_text(
            list(map(str, balances))
        )
        return self

    @property
    def outputs(self):
        pairs = "(found) => found.map((output) => [output.name, output.dataset.value])"
        return dict(self.page.locator("output[data-value]:visible").evaluate_all(pairs))

    @property
    def alerts(self):
        return self.page.locator('[role="alert"]:visible').all_inner_texts()
