"""The editor's page, in Chromium."""

import shutil

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.deploy.tools import missing
from tests.stream.serve.conftest import LIMIT

pytestmark = pytest.mark.slow
expect.set_options(timeout=30_000)

PUBLISHER = 'Courier <b>"East"'
TITLE = "Ferry returns"
NEWS = "The Wierdam ferry will sail again from May after seven months in the dock."
PARAGRAPHS = [
    "By Tessa Quillfeather",
    NEWS,
    "The town council paid two million euros for the repair of the ferry.",
    "Wierdam will raise its harbour dues by a tenth to cover the cost.",
    "Some four hundred islanders take the ferry to work each day.",
]
BODY = "\n\n".join(PARAGRAPHS)


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None) or missing("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-quic"])


@pytest.fixture
def page(browser, url):
    """The test also fails if a script raises, a dialog opens, or the page asks for anything of another server."""
    faults = []
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("dialog", lambda dialog: (faults.append(dialog), dialog.dismiss()))
        page.on("request", lambda request: request.url.startswith(url) or faults.append(request))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message))
        page.goto(url)
        yield page
    assert not faults


def paste(page, body):
    page.get_by_label("Article").fill(body)


def test_a_pasted_article_shows_what_the_api_answers_with_lengths_and_alternatives(page, url):
    event = {"title": TITLE, "parts": [{"html": BODY}]}
    result = httpx.post(url + "v1/summarize", json=event, trust_env=False, timeout=60).json()
    page.get_by_label("Headline").fill(TITLE)
    paste(page, BODY)

    expect(page.locator(".card h3")).to_contain_text(["of 300 characters", "of 90 characters", "of 160 characters"])
    card = page.locator(".card").first
    expect(card.locator(".headline")).to_have_text(TITLE)
    expect(card.locator(".caption")).to_have_text(result["caption"]["text"])
    expect(card.locator(".verdict")).to_have_text("Needs review" if result["caption"]["review"] else "Ready")
    shown = int(card.locator(".confidence").inner_text().split("%")[0])
    assert 0 <= round(result["caption"]["confidence"] * 100, 1) - shown < 1
    expect(page.locator("#alternatives .confidence")).to_have_count(3)
    expect(page.locator("mark")).to_have_text([highlight["text"] for highlight in result["highlights"]])
    expect(page.locator(".left-out")).to_have_text([f"{PARAGRAPHS[0]} byline"])


def test_a_publisher_brings_its_own_lengths_and_patterns(page):
    paste(page, BODY)
    page.get_by_label("Publisher").select_option(label=PUBLISHER)

    expect(page.locator(".card h3")).to_contain_text(["of 120 characters", "of 60 characters"])
    expect(page.locator(".left-out").last).to_contain_text("harbour dues")


def test_an_intro_alone_gives_a_caption_that_can_be_copied(page):
    page.get_by_label("Intro").fill(NEWS)
    expect(page.locator(".card").first).to_contain_text("From the intro")
    page.get_by_role("button", name="Copy").first.click()

    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == NEWS


def test_markup_in_an_article_stays_text(page):
    markup = "<img src=x onerror=alert(1)>"
    written = markup.replace("<", "&lt;")
    page.get_by_label("Headline").fill(f"</p>{markup}")
    paste(page, f"<p>The council typed {written} into its new website on Monday.</p><script>alert(2)</script>")

    expect(page.locator("mark")).to_contain_text([markup])
    expect(page.locator(".headline").first).to_have_text(f"</p>{markup}")
    expect(page.locator("body :is(img, script, b)")).to_have_count(0)


def test_the_example_fits_a_phone_and_can_be_cleared(page):
    page.set_viewport_size({"width": 360, "height": 700})
    page.get_by_role("button", name="Try an example").click()
    expect(page.locator(".card")).to_have_count(3)
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    page.get_by_role("button", name="Clear").click()
    expect(page.get_by_role("heading", name="Paste an article")).to_be_visible()
    expect(page.locator(".card")).to_have_count(0)


def test_the_page_says_why_there_is_no_caption_and_keeps_the_text(page):
    paste(page, "<img src=ferry.jpg>")
    expect(page.locator("#result")).to_contain_text("no sentence here that could be a caption")

    paste(page, "word " * LIMIT)
    expect(page.get_by_role("alert")).to_contain_text(f"larger than {LIMIT} bytes")

    page.context.set_offline(True)
    paste(page, BODY)
    expect(page.get_by_role("alert")).to_contain_text("does not answer")

    page.context.set_offline(False)
    page.get_by_role("button", name="Preview").click()
    expect(page.locator(".card")).to_have_count(3)
    expect(page.get_by_role("alert")).to_be_hidden()
