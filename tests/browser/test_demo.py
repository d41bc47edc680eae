"""`adut demo` as a newcomer meets it: its own process, played in Chromium."""

import asyncio
import re
from contextlib import asynccontextmanager

from playwright.async_api import expect

from tests.browser.chromium import open_chromium
from tests.demo.process import demo_process

PATIENCE_SECONDS = 120
# In one step, since the page may be drawn again between two.
MOVE = """() => {
    const refresh = [...document.querySelectorAll("button")].findLast(one => one.innerText === "Refresh");
    const panel = refresh?.closest(".channel-message");
    if (!panel || !simcordPreview.ready) return null;
    const shown = panel.innerText;
    if (/Deal 2|wins!/.test(shown)) return {shown};
    if (!shown.includes("Your turn")) return null;
    const moves = [...panel.querySelectorAll(".component-button.button-style-1:enabled")];
    const move = moves.find(one => one.innerText === "Keep all") ?? moves[0];
    move?.click();
    return move && {tapped: move.innerText};
}"""


@asynccontextmanager
async def phone(folder):
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    async with demo_process(folder, "--pace", "0.2") as demo, open_chromium() as browser:
        # wait_for_function evaluates strings, which the page otherwise forbids.
        page = await browser.new_page(viewport={"width": 390, "height": 844}, bypass_csp=True)
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        await page.goto(demo.url)
        await page.wait_for_function("window.simcordPreview?.ready")
        yield page


async def tap(page, label):
    await page.wait_for_function("simcordPreview.ready")
    await page.get_by_role("button", name=label, exact=True).last.click()


async def command(page, name, **options):
    await page.wait_for_function("simcordPreview.ready")
    await page.locator("#channel-composer-input").fill(f"/{name}")
    await page.get_by_role("option").filter(has_text=f"/{name}").first.click()
    for option, value in options.items():
        await page.locator(f'input[data-option="{option}"]').fill(value)
        await page.locator(".command-suggestion").first.click()
    await expect(page.get_by_role("button", name="Send", exact=True)).to_be_in_viewport(ratio=1)
    await tap(page, "Send")


async def play_as(page, name):
    await page.wait_for_function("simcordPreview.ready")
    (chosen,) = await page.get_by_role("combobox", name="Playing as").select_option(label=name)
    await page.wait_for_function("id => simcordPreview.ready && simcordPreview.viewerId === id", arg=chosen)


async def go_to(page, room):
    tab = page.get_by_role("navigation", name="Channels").get_by_role("button", name=room)
    await tab.click()
    await expect(tab).to_have_attribute("aria-current", "true")


async def play_a_deal(page):
    """Takes the first move on offer each time. Returns the panel's text, and the labels tapped."""
    taps = []
    async with asyncio.timeout(PATIENCE_SECONDS):
        while "shown" not in (step := await page.evaluate(MOVE) or {}):
            taps += step.values()
            await asyncio.sleep(0.1)
    return step["shown"], taps


async def test_on_a_phone_the_demo_shows_only_channels_that_behave_like_discords(tmp_path):
    async with phone(tmp_path) as page:
        outside = page.locator(":is(button, select, input, summary):visible:not(#channel-layout *)")
        await expect(outside).to_have_count(0)
        await play_as(page, "Friend")
        await tap(page, "Join")
        lobby = page.locator(".channel-message").filter(has_text="Add computer")
        await expect(lobby).to_contain_text("Friend")

        await command(page, "raub")
        await expect(page.locator(".channel-message").last).to_contain_text("Only you can see this")
        await expect(lobby).to_contain_text("Guest")

        await command(page, "rules")
        menu = page.locator(".select-trigger").last
        await tap(page, "Read on")
        await expect(menu).to_contain_text("2. The cards")
        await menu.click()
        await page.get_by_role("option", name="4. Choosing trumps").click()
        await expect(page.locator(".channel-message").last).to_contain_text("A card is turned up")
        await tap(page, "Read on")
        await expect(menu).to_contain_text("5. Raub and Muss")

        await go_to(page, "DM")
        await command(page, "raub")
        await expect(page.locator(".channel-message")).to_contain_text(["Friend"])
        await play_as(page, "Guest")
        await expect(page.locator(".channel-message")).to_have_count(0)


async def test_a_deal_of_each_game_is_played_in_the_browser(tmp_path):
    async with phone(tmp_path) as page:
        refusals = []

        async def note_refusal(response):
            if response.url.endswith("/api/action") and (receipt := await response.json())["rejected"]:
                refusals.append(receipt["diagnostics"])

        page.on("response", note_refusal)
        messages = page.locator(".channel-message")
        await expect(messages.filter(has_text="Sample A").first).to_be_attached()
        await expect(messages.last).to_contain_text(re.compile("closes: in 1[0-5] minutes"))

        await tap(page, "Start")
        shown, taps = await play_a_deal(page)
        assert taps
        assert "trumps" in shown.lower()
        await page.wait_for_function("document.querySelector('.text-display .custom-emoji')?.naturalWidth")
        await expect(page.locator(".emoji-unavailable")).to_have_count(0)
        await expect(messages.last.get_by_role("button", name="Refresh")).to_be_in_viewport()

        await command(page, "end")
        await tap(page, "End the game")
        await command(page, "rikiki")
        for missing in ("2 more players", "1 more player"):
            await expect(messages.last).to_contain_text(missing)
            await tap(page, "Add computer")
        await expect(messages.last).not_to_contain_text("more player")
        await tap(page, "Start")
        await expect(messages.last).to_contain_text("everyone's card but your own")
        shown, taps = await play_a_deal(page)
        assert set(taps) == {"Yes"}
        assert "Result of deal 1" in shown
        assert refusals == []


async def test_quick_taps_wait_their_turn(tmp_path):
    async with phone(tmp_path) as page:
        # The lobby that the demo starts with gives way to a button, as it does to a command.
        await command(page, "help")
        await tap(page, "Play")
        await tap(page, "Ninety-Nine")
        messages = page.locator(".channel-message")
        for missing in ("2 more players", "1 more player"):
            await expect(messages.last).to_contain_text(missing)
            await tap(page, "Add computer")
        await expect(messages.last).not_to_contain_text("more player")
        await tap(page, "Start")
        await expect(messages.last).to_contain_text("Bid with 3 cards")
        await page.wait_for_function("simcordPreview.ready")
        # All three land before the first is answered, and each answer changes the other cards' ids.
        all_tapped = asyncio.Event()

        async def hold_back(route):
            await all_tapped.wait()
            await route.continue_()

        await page.route("**/api/action", hold_back)
        for place in range(3):
            await messages.last.locator(".component-button").nth(place).click(force=True)
        all_tapped.set()
        await expect(messages.last.get_by_role("button", name="✓")).to_have_count(3)


async def test_four_people_hold_a_card_night_from_sign_up_to_podium(tmp_path):
    people = ["Friend", "Cousin", "Uncle", "Guest"]
    async with phone(tmp_path) as page:
        messages = page.locator(".channel-message")
        await command(page, "night", game="Rikiki", when="in 1 hour")
        for name in people:
            await play_as(page, name)
            await tap(page, "I'm in")
        await tap(page, "Manage")
        await tap(page, "Start now")
        for name in people:
            await play_as(page, name)
            await tap(page, "I'm here")
        await expect(messages.filter(has_text="Round 1 of 3")).not_to_have_count(0)
        # The table then plays only its first deal, which has one card.
        await tap(page, "End early")
        await expect(messages.filter(has_text="End the night early?")).to_have_count(1)
        await tap(page, "End early")

        await go_to(page, "Table 1")
        await tap(page, "My hand")
        await expect(messages.last).to_contain_text("Will your card win?")
        await tap(page, "More")
        await tap(page, "Hand by DM")
        await expect(page.locator(".rooms .unread")).to_contain_text(["DM"])
        await go_to(page, "DM")
        await tap(page, "Yes")
        await messages.get_by_role("link", name="Rikiki").last.click()
        await expect(page.locator("#channel-name")).to_contain_text("Table 1")
        for name in people[:-1]:
            await play_as(page, name)
            await tap(page, "My hand")
            await tap(page, "No")

        await go_to(page, "#cards")
        await expect(page.get_by_role("img", name="The night's podium")).to_be_attached()
