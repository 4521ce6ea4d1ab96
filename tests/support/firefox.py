"""Drives Firefox by WebDriver BiDi, since Playwright can drive only a build of its own."""

import itertools
import json
import subprocess
import time
from contextlib import contextmanager

# Nothing waits on a time. This is only how long a stuck test takes to fail.
SECONDS = 300
_SELECT_ALL = [("keyDown", "\ue009"), ("keyDown", "a"), ("keyUp", "a"), ("keyUp", "\ue009")]


def wait_for(find):
    deadline = time.monotonic() + SECONDS
    while not (found := find()):
        assert time.monotonic() < deadline
        time.sleep(0.2)
    return found


class Firefox:
    """One tab. `errors` gathers those of its scripts."""

    def __init__(self, connection, downloads):
        self._connection, self._numbers = connection, itertools.count()
        self.downloads, self.errors = downloads, []
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded"])
        self.tab = self.call("browsingContext.create", type="tab")["context"]
        self.call(
            "browsingContext.setViewport", context=self.tab, viewport={"width": 1280, "height": 800}
        )

    def call(self, method, **params):
        number = next(self._numbers)
        self._connection.send(json.dumps({"id": number, "method": method, "params": params}))
        while (answer := json.loads(self._connection.recv(SECONDS))).get("id") != number:
            if answer["params"].get("level") == "error":
                self.errors.append(answer["params"]["text"])
        assert answer["type"] == "success", answer
        return answer["result"]

    def goto(self, address):
        self.call("browsingContext.navigate", context=self.tab, url=address, wait="complete")

    def evaluate(self, script):
        target = {"context": self.tab}
        answer = self.call("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert answer["type"] == "success", answer
        return answer["result"]

    def find(self, selector):
        """Wait for an element, and scroll to it."""
        script = f"""{{
          const found = document.querySelector({json.dumps(selector)});
          found?.scrollIntoView({{ block: "center" }});
          found;
        }}"""
        assert not self.errors
        return {"sharedId": wait_for(lambda: self.evaluate(script).get("sharedId"))}

    def click(self, selector):
        origin = {"type": "element", "element": self.find(selector)}
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}, *presses])

    def fill(self, selector, text):
        self.click(selector)
        keys = [*_SELECT_ALL, *itertools.chain(*([("keyDown", c), ("keyUp", c)] for c in text))]
        self._act("key", [{"type": kind, "value": key} for kind, key in keys])

    def choose_file(self, selector, path):
        self.call(
            "input.setFiles", context=self.tab, element=self.find(selector), files=[str(path)]
        )

    def _act(self, kind, actions):
        source = {"type": kind, "id": kind, "actions": actions}
        self.call("input.performActions", context=self.tab, actions=[source])


@contextmanager
def launch(program, connect, folder):
    """Run Firefox with a new profile. It looks up no names, so it reaches only what it is given."""
    (profile := folder / "profile").mkdir()
    (downloads := folder / "downloads").mkdir()
    preferences = {
        "browser.download.dir": str(downloads),
        "browser.download.folderList": 2,
        "browser.download.alwaysOpenPanel": False,
        "intl.accept_languages": "en-GB",
        "network.dns.disabled": True,
        "network.proxy.type": 0,
    }
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in preferences.items())
    (profile / "user.js").write_text("\n".join(lines))
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env={"HOME": str(folder)}, **quiet) as process:
        try:
            listening = profile / "WebDriverBiDiServer.json"
            server = json.loads(wait_for(lambda: listening.exists() and listening.read_text()))
            address = f"ws://127.0.0.1:{server['ws_port']}/session"
            with connect(address, proxy=None, max_size=None, ping_interval=None) as connection:
                yield Firefox(connection, downloads)
        finally:
            process.terminate()
