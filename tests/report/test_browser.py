"""The page in headless Chromium. Every test also fails on a console error, a dialog or a request."""

import os
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from event_detection.report import contents
from tests.report.stores import MARKUP, event_about
from tests.streams import query, run_records


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser):
    faults, pages = [], []

    def open_page(path, fragment="", **options):
        page = browser.new_page(**{"timezone_id": "Asia/Tokyo", "reduced_motion": "reduce"} | options)
        pages.append(page)
        address = (path / "report.html" if path.is_dir() else path).as_uri()
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: request.url.startswith(address) or faults.append(request.url))
        page.goto(address + fragment)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert faults == []


def lanes(page):
    return page.locator(".lane").evaluate_all("lanes => lanes.map(lane => lane.dataset.event)")


def ids(store, condition):
    return {event_id for (event_id,) in query(store, f"SELECT event_id FROM {condition}")}


def test_events_are_ranked_and_can_be_sorted(visit, example_store):
    page = visit(example_store)
    ranked = query(example_store, "SELECT event_id, snippets FROM events ORDER BY score DESC, snippets DESC, event_id")
    assert lanes(page) == [event_id for event_id, _ in ranked]
    assert page.locator(".size").all_inner_texts() == [str(size) for _, size in ranked]
    expect(page.locator("#span")).to_contain_text("10 Mar, 00:00")
    page.select_option("#sort", "newest")
    assert lanes(page)[0] == event_about(example_store, "Wellington")


def test_search_ignores_case_and_accents_and_reaches_snippets(visit, example_store):
    page = visit(example_store)
    page.fill("#search", "VALPARAISO")
    assert lanes(page) == [event_about(example_store, "Valparaíso")]
    expect(page.locator(".lane mark").first).to_have_text("Valparaíso")
    page.fill("#search", "underpasses")
    assert lanes(page) == [event_about(example_store, "Glasgow")]
    page.fill("#search", "(no such thing")
    expect(page.locator("#nothing")).to_be_visible()
    page.click("#clear")
    assert set(lanes(page)) == ids(example_store, "events")


def test_time_filter_by_fields_and_by_dragging(visit, example_store):
    page = visit(example_store)
    page.fill("#from", "2025-03-10T17:00")
    page.fill("#to", "2025-03-10T18:00")
    sizes = query(
        example_store,
        """SELECT event_id, count(*)::VARCHAR FROM event_snippets JOIN snippets USING (snippet_id)
        WHERE timestamp >= '2025-03-10 17:00' AND timestamp < '2025-03-10 18:00' GROUP BY ALL""",
    )
    assert dict(zip(lanes(page), page.locator(".size").all_inner_texts(), strict=True)) == dict(sizes)
    page.click("#clear")
    box = page.locator("#volume").bounding_box()
    page.mouse.move(box["x"] + box["width"] * 0.9, box["y"] + box["height"] - 3)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] + 20, box["y"])
    page.mouse.up()
    assert page.input_value("#from").startswith("2025-03-12T1")
    assert event_about(example_store, "Wellington") in lanes(page)
    assert event_about(example_store, "Delhi") not in lanes(page)


def test_place_and_tag_filters(visit, example_store):
    page = visit(example_store)
    everything = lanes(page)
    page.locator(".spot", has_text="Nairobi").click()
    expect(page.locator(".lane")).to_have_count(1)
    assert lanes(page) == [event_about(example_store, "Nairobi")]
    expect(page.locator("#place option:checked")).to_contain_text("Nairobi, Kenya")
    page.select_option("#place", "CA")
    assert set(lanes(page)) == ids(example_store, "event_places WHERE country = 'CA'") != set()
    page.select_option("#place", "")
    page.select_option("#tag", "flood")
    assert set(lanes(page)) == ids(example_store, "event_tags WHERE tag = 'flood'") != set()
    page.go_back()
    expect(page.locator(".lane")).to_have_count(len(everything))


def test_keyboard_opens_an_event_whose_address_is_a_link(visit, example_store):
    page = visit(example_store)
    first, second, *_ = lanes(page)
    for key in ("j", "Enter", "j"):
        page.keyboard.press(key)
        page.evaluate("new Promise(requestAnimationFrame)")
    [(headline,)] = query(example_store, f"SELECT headline FROM events WHERE event_id = '{second}'")
    expect(page.locator("#headline")).to_have_text(headline)
    assert page.url.endswith(f"#event={second}")
    page.select_option("#story .order", "time")
    times = page.locator(".snippets time").evaluate_all("times => times.map(time => time.dateTime)")
    assert len(times) > 5
    assert times == sorted(times)
    page.keyboard.press("Escape")
    page.keyboard.press("k")
    expect(page.locator(f'[data-event="{first}"]')).to_be_focused()
    page.keyboard.press("/")
    expect(page.locator("#search")).to_be_focused()


def test_links_follow_merges_and_explain_unknown_ids(visit, merged):
    store, former, current = merged
    expect(visit(store, f"#event={former}").locator("#position")).to_contain_text(current)
    page = visit(store, "#event=<b>1&sort=constructor&from=soon")
    expect(page.locator("#notice")).to_contain_text("Event <b>1 is not in this page")
    assert lanes(page) == [current]


def test_awkward_snippets_stay_text(visit, awkward_store):
    page = visit(awkward_store)
    page.click(".lane")
    expect(page.locator("#headline")).to_contain_text(MARKUP)
    expect(page.locator(".snippets li").first).to_contain_text(MARKUP)
    assert page.locator("img, .snippets b, .snippets a").count() == 0
    assert not re.search("[\x1b\u202e]", page.inner_text("body"))
    without_scripts = visit(awkward_store, java_script_enabled=False)
    expect(without_scripts.locator("noscript li")).to_contain_text(MARKUP)


def test_phone_dark_and_right_to_left(visit, example_store):
    page = visit(example_store, viewport={"width": 360, "height": 700}, color_scheme="dark")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 22, 26)")
    page.click("#theme")
    expect(page.locator("body")).to_have_css("background-color", "rgb(251, 250, 247)")
    page.locator(".lane", has_text="القاهرة").click()
    expect(page.locator("#headline")).to_have_css("direction", "rtl")


def test_a_page_says_what_it_leaves_out(visit, example_store, apollo, tmp_path, monkeypatch):
    monkeypatch.setattr(contents, "MOST_EVENTS", 3)
    monkeypatch.setitem(contents.EVIDENCE_LIMITS, "most_per_event", 4)
    apollo("report", "--store", example_store, "--from", "2025-03-11", "-o", tmp_path / "part.html")
    page = visit(tmp_path / "part.html")
    expect(page.locator("#notice")).to_contain_text(re.compile("top 3 events.*outside this span"))
    page.locator(".lane").first.click()
    expect(page.locator("#story")).to_contain_text(re.compile(r"4 of \d+ are in this page"))


@pytest.mark.parametrize("records", [[], [{"content": "a quiet day", "timestamp": 1_700_000_000}]])
def test_a_store_without_events_has_a_page(visit, tmp_path, records):
    run_records(tmp_path / "store", records, detector="pairs")
    expect(visit(tmp_path / "store").locator("#nothing")).to_have_text("No events were found in this span.")
