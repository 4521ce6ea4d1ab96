import io
import json
import zipfile
from pathlib import Path

import pytest

# Nothing here waits on a time. This is only how long a stuck test takes to fail.
TIMEOUT = 300_000
# Drawing in 3D without a graphics card is slow, and test_preview.py covers it.
_NO_WEBGL = "HTMLCanvasElement.prototype.getContext = () => null"
_AS_OLD_SAFARI = Path(__file__).with_name("old-safari.js")
# Unlike localhost, it gets none of the interfaces that browsers keep for secure pages.
_SCHOOL_HOST = "fab.school.test"
_NO_BUILDS = """{
  const real = fetch;
  window.fetch = (path, how) => (path === "api/make" ? new Response("") : real(path, how));
}"""


class User:
    """Someone at the app, who finds things by the words on the page."""

    def __init__(self, page, address, expect):
        self.page, self.address, self.expect = page, address, expect
        self.form = page.locator("#form")

    def start(self, job):
        """From the gallery, by the job's title."""
        self.page.goto(self.address)
        self.page.locator("#jobs, #others").get_by_role("link").filter(has_text=job).first.click()
        self.form.get_by_role("heading", name=job, level=1).wait_for()

    def visit(self, name):
        """The job's latest design, or else a new one."""
        self.page.goto(f"{self.address}#/{name}")
        self.arrive(name)

    def arrive(self, name):
        self.page.wait_for_url(f"**/#/{name}/*")
        self.page.locator(f"#form[data-job='{name}']").wait_for()

    def home(self):
        self.page.locator("#home").click()
        self.page.get_by_role("heading", name="What will you make?").wait_for()

    def designs(self):
        """The names under My designs."""
        self.home()
        return self.page.locator("#mine b").all_inner_texts()

    def resume(self, name):
        self.home()
        self.page.locator("#mine").get_by_text(name, exact=True).first.click()
        self.expect(self.field("Name in My designs")).to_have_value(name)

    def other_tab(self):
        return User(self.page.context.new_page(), self.address, self.expect)

    def manual(self, name="Manual"):
        """The tab that a page opens in, once the page is there."""
        self.finish()
        with self.page.context.expect_page() as opened:
            self.page.get_by_role("link", name=name, exact=True).click()
        opened.value.frame_locator("iframe").locator("h1").first.wait_for()
        return opened.value

    def save(self, folder):
        with self.page.expect_download() as download:
            self.press("Save settings")
        download.value.save_as(path := folder / download.value.suggested_filename)
        return path

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def fill(self, label, text):
        self.field(label).fill(text)

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def pick(self, name):
        self.page.get_by_role("radio", name=name, exact=True).click()

    def unfold(self, title):
        self.form.locator("summary", has_text=title).click()

    def grip(self, row):
        return self.page.get_by_label(f"Move {row}:")

    def paste(self, label, text):
        self.field(label).focus()
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.page.keyboard.press("Control+v")

    def open(self, *files):
        self.page.locator("#notice").evaluate("notice => notice.replaceChildren()")
        self.field("Open a saved design").set_input_files(list(files))
        self.expect(self.page.locator("#notice")).not_to_be_empty()

    def settled(self, state="ready"):
        self.page.locator(f"#design:has(#form:not([aria-busy])) [data-state={state}]").wait_for()

    def finish(self):
        """Wait for the files, and ask for them if a shared fab wants to be asked."""
        states = ":is([data-state=ready], [data-state=deferred])"
        preview = self.page.locator(f"#design:has(#form:not([aria-busy])) {states}")
        if preview.get_attribute("data-state") == "deferred":
            self.press("Make the files")
        self.settled()

    def fault(self, label):
        """The error that a screen reader gives with this field."""
        field = self.field(label)
        self.expect(field).to_have_attribute("aria-invalid", "true")
        message = self.page.locator("#" + field.get_attribute("aria-describedby").split()[0])
        self.expect(message).to_be_visible()
        return message

    def code(self, label):
        return self.fault(label).get_attribute("data-fault")

    def download(self):
        """The zip's files by name, and its report.json."""
        self.finish()
        with self.page.expect_download() as download:
            self.page.get_by_role("link", name="Download all files").click()
        with zipfile.ZipFile(io.BytesIO(download.value.path().read_bytes())) as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
        return files, json.loads(files["report.json"])

    @property
    def config(self):
        """What the browser keeps of the open design. Naming a new one makes it keep that."""
        self.field("Name in My designs").dispatch_event("input")
        name = self.form.get_attribute("data-design")
        kept = self.page.evaluate("name => localStorage['fab.design.' + name]", name)
        return json.loads(kept)["state"]["config"]


def open_page(browser, errors, building=True, locale="en-GB"):
    """A page with cookies and storage of its own, which has only what Safari 16.4 has."""
    context = browser.new_context(
        locale=locale,
        reduced_motion="reduce",
        permissions=["clipboard-read", "clipboard-write"],
    )
    context.set_default_timeout(TIMEOUT)
    context.add_init_script(_NO_WEBGL)
    context.add_init_script(path=_AS_OLD_SAFARI)
    if not building:
        context.add_init_script(_NO_BUILDS)
    context.on("weberror", lambda event: errors.append(event.error.stack))
    context.on("console", lambda m: "Security Policy" in m.text and errors.append(m.text))
    return context.new_page()


@pytest.fixture(scope="session")
def idle_pages(browser):
    """Pages to use again, by whether they build, since a new one costs more than most tests."""
    pages = {True: [], False: []}
    yield pages
    for page in (*pages[True], *pages[False]):
        page.context.close()


@pytest.fixture(scope="session")
def page_errors():
    return []


@pytest.fixture
def visitor(browser, app, need, idle_pages, page_errors):
    """`visitor()` is a user with a blank browser. With `building=False`, nothing gets built."""
    expect = need.module("playwright.sync_api").expect
    expect.set_options(timeout=TIMEOUT)
    page_errors.clear()
    users = []

    def new(building=True, width=1280, address=app):
        page = (
            idle_pages[building].pop()
            if idle_pages[building]
            else open_page(browser, page_errors, building)
        )
        page.set_viewport_size({"width": width, "height": 800})
        users.append((User(page, address, expect), building))
        return users[-1][0]

    yield new
    for user, building in users:
        for other in user.page.context.pages[1:]:
            other.close()
        user.page.goto("about:blank")
        session = user.page.context.new_cdp_session(user.page)
        everything = {"origin": user.address.rstrip("/"), "storageTypes": "all"}
        session.send("Storage.clearDataForOrigin", everything)
        session.detach()
        idle_pages[building].append(user.page)
    assert page_errors == []


@pytest.fixture
def user(visitor):
    return visitor()


@pytest.fixture
def american(browser, app, need, page_errors):
    page = open_page(browser, page_errors, building=False, locale="en-US")
    yield User(page, app, need.module("playwright.sync_api").expect)
    page.context.close()


@pytest.fixture
def foreigner(browser, app, need):
    """`foreigner("de-AT")` is a user whose browser asks for that language."""
    expect = need.module("playwright.sync_api").expect
    expect.set_options(timeout=TIMEOUT)
    errors, pages = [], []

    def new(locale, building=False, width=1280, address=app):
        pages.append(page := open_page(browser, errors, building, locale))
        page.set_viewport_size({"width": width, "height": 800})
        return User(page, address, expect)

    yield new
    for page in pages:
        page.context.close()
    assert errors == []


@pytest.fixture
def typist(visitor):
    """For tests of the form alone."""
    return visitor(building=False)


@pytest.fixture(scope="session")
def school_browser(browser, need):
    rules = [f"--host-resolver-rules=MAP {_SCHOOL_HOST} 127.0.0.1", "--no-proxy-server"]
    rules.append("--ignore-certificate-errors")  # a test's own proxy signs its own certificate
    chromium = browser.browser_type.launch(executable_path=need.program("chromium"), args=rules)
    yield chromium
    chromium.close()


@pytest.fixture
def pupil(school_browser, need):
    """`pupil(address)` is a user who reaches that address by a name, as from another computer."""
    expect = need.module("playwright.sync_api").expect
    expect.set_options(timeout=TIMEOUT)
    errors = []

    def new(address):
        page = open_page(school_browser, errors)
        return User(page, address.replace("127.0.0.1", _SCHOOL_HOST), expect)

    yield new
    for context in school_browser.contexts:
        context.close()
    assert errors == []
