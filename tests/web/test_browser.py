"""The three screens in Chromium. Without one these skip, unless FOREHAND_NEED_BROWSER is set."""

import json
import os
import random
import re
import shutil
import threading
from pathlib import Path

import forehand as fh
import pytest
from forehand.web import server
from playwright.sync_api import expect, sync_playwright

PHONE = {"width": 360, "height": 740}
CHOICES = ".hand button:enabled, .felt .calls button"
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    chromium = next(filter(None, map(shutil.which, ("chromium", "google-chrome"))), None)
    if chromium is None:
        stop = pytest.fail if os.environ.get("FOREHAND_NEED_BROWSER") else pytest.skip
        stop("Chromium is not installed")
    with sync_playwright() as driver, driver.chromium.launch(executable_path=chromium) as launched:
        yield launched


@pytest.fixture
def site():
    with server.listen(0) as listener:
        table = server.make_server(random.Random(1))
        thread = threading.Thread(target=table.run, args=[[listener]])
        thread.start()
        yield server.address(listener)
        table.should_exit = True
        thread.join()


@pytest.fixture
def page(browser, site):
    """A phone's page. It must have no script error, ask only the site, and not scroll sideways."""
    with browser.new_context(base_url=site, viewport=PHONE, reduced_motion="reduce") as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: site in request.url or faults.append(request.url))
        page.add_init_script("localStorage.speed ??= 'instant'")
        yield page
        assert faults == []
        assert page.locator("#alert").inner_text() == ""
        assert page.locator("html").evaluate("html => html.scrollWidth") <= PHONE["width"]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def deal(page, name):
    page.goto("/")
    page.locator(".game").nth(list(fh.GAMES).index(name)).click()
    page.get_by_label("Opponents").select_option("easy")
    page.get_by_role("button", name="Deal").click()


def play_by_keyboard(page):
    """Takes the first choice, which has the focus, until the deal is scored."""
    while True:
        page.wait_for_selector(":is(.hand, .calls, .cover) button:focus")
        if page.locator(".cover").count():
            return
        page.keyboard.press("Enter")


def hand(page):
    return page.locator(".hand .card").evaluate_all("all => all.map(card => card.ariaLabel)")


def test_a_deal_of_each_game_by_keyboard(page, name):
    deal(page, name)
    play_by_keyboard(page)
    with page.expect_download() as download:
        press(page, "Download")
    [match] = fh.load(download.value.path())
    [played] = match.deals
    shown = page.locator(".cover").inner_text().lower()
    assert match.game == fh.game(name)
    assert [line.text for line in played.explain() if line.text.lower() not in shown] == []
    press(page, "Next deal")
    expect(page.locator(".heading")).to_contain_text("Deal 2")


def test_hint_undo_and_reload(page):
    deal(page, "spades")
    page.locator(CHOICES).first.click()
    page.wait_for_selector(".hand button:enabled")
    held, legal = hand(page), page.locator(CHOICES).count()
    page.keyboard.press("h")
    expect(page.locator(".estimate")).to_have_count(legal)
    page.locator(".hand button", has_text="hint").press("Enter")
    expect(page.locator(".hand .card")).to_have_count(12)
    page.wait_for_selector(".hand button:enabled")
    before = page.locator("main").inner_text()
    page.reload()
    page.wait_for_selector(".hand button:enabled")
    assert page.locator("main").inner_text() == before
    press(page, "Undo")
    expect(page.locator(".hand .card")).to_have_count(13)
    assert hand(page) == held


def test_a_full_trick_stays_until_its_time_is_up(page):
    deal(page, "spades")
    page.locator(CHOICES).first.click()
    page.wait_for_selector(".hand button:enabled")
    page.get_by_label("Speed").select_option("slow")
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    page.locator(CHOICES).first.press("Enter")
    while not page.locator(".played.winner").count():
        page.clock.run_for(100)
    page.clock.run_for(2000)
    expect(page.locator(".played")).to_have_count(4)
    page.clock.run_for(700)
    expect(page.locator(".played.winner")).to_have_count(0)


def test_a_match_with_house_rules_is_won_and_reviewed(page):
    page.goto("/")
    page.get_by_label("Variant").select_option("cutthroat")
    page.get_by_text("House rules").click()
    page.get_by_label("Target", exact=True).fill("0")
    press(page, "Deal Euchre")
    expect(page.locator("#alert")).to_contain_text("Target must be")
    page.get_by_label("Target", exact=True).fill("1")
    press(page, "Deal Euchre")
    play_by_keyboard(page)
    expect(page.locator(".seat")).to_have_count(3)
    expect(page.locator(".cover")).to_contain_text("won the match")
    press(page, "Review it")
    expect(page.locator(".progress")).to_contain_text("had a clearly better one")


def test_advice_on_a_position_that_is_clicked_in(page):
    page.goto("/#ask")
    for card in ("jack of hearts", "jack of diamonds", "ace of hearts", "king of hearts"):
        press(page, card)
    press(page, "queen of hearts")
    page.get_by_role("heading", name="Upcard").wait_for()
    press(page, "9 of hearts")
    page.get_by_role("combobox", name="Dealer").select_option(label="Across")
    page.get_by_role("region", name="What did Right call?").get_by_text("Pass").first.click()
    expect(page.locator(".estimate").first).to_contain_text("Order alone")
    expect(page.locator(".outcomes")).to_contain_text("We march alone")
    expect(page.locator(".odds")).to_have_count(3)
    for row in page.locator(".estimate").all():
        whole, filled = (row.locator(part).bounding_box() for part in (".bar", ".filled"))
        chance = float(re.search(r"([\d.]+)%", row.inner_text())[1]) / 100
        assert filled["x"] == whole["x"]
        assert filled["width"] / whole["width"] == pytest.approx(chance, abs=0.01)
    assert page.url.endswith("hand=JH+JD+AH+KH+QH&upcard=9H&dealer=2&actions=pass")
    page.reload()
    expect(page.locator(".estimate")).to_have_count(3)
    press(page, "Undo")
    expect(page.get_by_role("heading", name="What did Right call?")).to_be_visible()


def test_ask_wants_the_cards_that_were_passed_and_the_first_leader(page):
    page.goto("/#ask?game=hearts&hand=3C+9C+KC+4D+7D+AD+3H+JH+QH+AH+5S+QS+KS&actions=QS+KS")
    press(page, "Scores…")
    page.get_by_role("spinbutton", name="Across").fill("40")
    press(page, "Done")
    expect(page.get_by_role("button", name="Scores: 0, 0, 40, 0")).to_be_visible()
    press(page, "ace of hearts")
    page.get_by_role("heading", name="Received").wait_for()
    for rank in "456":
        press(page, f"{rank} of clubs")
    press(page, "Right")
    press(page, "2 of clubs")
    expect(page.locator(".hand button:enabled")).to_have_count(6)
    assert "6 of clubs" in hand(page)


def test_a_review_marks_the_costliest_choice_and_shows_text_as_text(page, timid_game, tmp_path):
    file, markup = Path(tmp_path, "club.egn"), timid_game["metadata"]["title"]
    page.goto("/#review")
    file.write_text(json.dumps(timid_game)[:-9])
    page.locator("input[type=file]").set_input_files(file)
    expect(page.locator("#alert")).to_contain_text("Line 1")
    file.write_text(json.dumps(timid_game))
    page.locator("input[type=file]").set_input_files(file)
    expect(page.locator(".progress")).to_contain_text("Of 2 choices")
    expect(page.locator(".mistake").first).to_contain_text("Pass")
    expect(page.locator(".timeline .marker").first).to_be_visible()
    expect(page.locator("h1")).to_have_text(markup)
    expect(page.locator("blockquote")).to_have_text(f"Timid. {markup}")
    assert page.locator(".injected").count() == 0
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("heading", name="West calls Pass")).to_be_visible()
    page.reload()
    press(page, "Judge this choice")
    expect(page.locator(".estimate")).to_have_count(3)
