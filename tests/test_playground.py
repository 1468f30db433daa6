"""The playground in a real browser. These tests are skipped without Playwright, or without Chromium on the PATH."""

import shutil

import pytest
from serving import serving

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")


@pytest.fixture(scope="module")
def page():
    """The page, which must have no script error, break no policy, open no dialog and ask nothing of another site."""
    faults = []
    expect.set_options(timeout=30_000)
    with serving("--jobs", 1) as (_, client), playwright.sync_playwright() as driver:
        address = str(client.base_url)
        page = driver.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"]).new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("request", lambda request: address in request.url or faults.append(request.url))
        page.goto(address)
        expect(page.locator("#sentences tr")).to_have_count(5)
        page.get_by_label("Plain").check()
        yield page
    assert faults == []


def realize(page, text):
    page.get_by_role("textbox", name="Input").fill(text)
    page.get_by_role("button", name="Realize").click()


def test_an_example_shows_its_sentences_paths_and_forest(page):
    page.get_by_label("Example").select_option(label="A node as JSON")
    expect(page.get_by_role("cell", name="Each ticket costs 12.50 euros.")).to_be_visible()
    expect(page.get_by_role("status")).to_have_text("from 1 path")
    assert page.locator("#picture").evaluate("async image => { await image.decode(); return image.naturalWidth }") > 100


def test_a_large_count_of_paths_is_exact(page):
    realize(page, "(" + "/ (*OR* b c d) " * 37 + ")")
    expect(page.get_by_role("status")).to_have_text(f"from {3**37:,} paths")


@pytest.mark.parametrize(
    ("text", "marked", "message"),
    [
        ('(/ eat\n :object "😀😀" :subjct dog)', ":subjct", "Line 2, column 15: unknown feature :subjct"),
        ('{"instance": "dog", "object": {"instance": "cat", "number": "x"}}', '"number"', "at object.number"),
        ('{"instance": "eat", "subjct": "dog"}', '"subjct"', "unknown feature"),
        ('{"instance": "eat",\n oops }', "oops", "JSON"),
    ],
)
def test_an_error_is_marked_in_place(page, text, marked, message):
    realize(page, text)
    expect(page.get_by_role("alert")).to_contain_text(message)
    expect(page.locator("mark")).to_have_text(marked)
    expect(page.locator("#picture")).to_be_hidden()


def test_markup_stays_text(page):
    markup = "<script>alert(1)</script><img src=x onerror=alert(2)>"
    realize(page, f'(/ "{markup}" :cat text)')
    expect(page.get_by_role("cell", name=markup)).to_be_visible()
    page.locator("#picture").evaluate("image => image.decode()")
    realize(page, f'(/ dog :number "{markup}")')
    expect(page.get_by_role("alert")).to_contain_text("<script>")
    assert page.locator("body script, body img:not(#picture)").count() == 0
