import assert from "node:assert/strict";
import { clipboard, downloaded, drawn, openTab, pageTest, press } from "./support/page.js";
import { data, job, oracle, writeReport } from "./support/program.js";

const before = data("hws/before.yaml");
const trackIds = (page) => page.locator("[data-track]").evaluateAll((rows) => rows.map(({ dataset }) => dataset.track));
const track = (page, id) => page.locator(`[data-track="${id}"]`);

async function type(page, label, text) {
    await page.getByLabel(label, { exact: true }).fill(text);
    await page.keyboard.press("Enter");
    await drawn(page);
}

async function measure(page) {
    const { x, y, width } = await page.locator("[data-track] .track-canvas").first().boundingBox();
    await page.mouse.move(x + 0.3 * width, y + 20);
    await page.mouse.down();
    await page.mouse.move(x + 0.5 * width, y + 20, { steps: 2 });
    await page.mouse.up();
    await drawn(page);
}

pageTest("tracks are arranged and measured as core does it", async (open) => {
    const page = await open(writeReport(before), "#tab=Timeline", { viewport: { width: 1600, height: 1000 } });
    const [total, power, utilisation, clock] = await trackIds(page);
    await press(track(page, clock), "Pin");
    await track(page, power).getByRole("button", { expanded: false }).click();
    await press(track(page, utilisation), "Move or resize");
    await page.getByRole("menuitem", { name: "Move up" }).click();
    const choices = { pinned: [clock], unfolded: [power], order: [total, utilisation, power] };
    assert.deepEqual(await trackIds(page), oracle("rows", { files: [before], ...choices }));

    await measure(page);
    await type(page, "From", "1.25");
    await type(page, "to", "4.5");
    assert.deepEqual(
        await page.locator(".measurements .reading").allTextContents(),
        oracle("measurements", { files: [before], range: [1.25, 4.5] }),
    );
    await press(page, "Download");
    const { contents } = await downloaded(page, () => page.getByRole("menuitem", { name: "SVG" }).click());
    assert.match(String(contents), /Total power \[W\]/);
});

pageTest("a share link, a reload and Back keep what the reader made", async (open) => {
    const report = writeReport(before);
    const page = await open(report);
    await openTab(page, "Timeline");
    await measure(page);
    await page.keyboard.press("n");
    await type(page, "Name", "<b>mine");
    await page.keyboard.press("w");
    await press(page, "Copy share link");
    const shown = (own) =>
        Promise.all([own.locator(".zoom-controls").textContent(), own.locator(".lane-title").allTextContents()]);
    const expected = await shown(page);
    assert.match(expected[0], /Measured .*Δ/);
    assert.ok(expected[1].includes("Notes"));
    assert.deepEqual(await shown(await open(report, new URL(await clipboard(page)).hash)), expected);
    await page.reload();
    await drawn(page);
    assert.deepEqual(await shown(page), expected);
    await page.goBack();
    await page.getByRole("tab", { name: "Summary", selected: true }).waitFor();
    await openTab(page, "Timeline");
    assert.deepEqual(await shown(page), expected);
});

pageTest("a finding brings its culprit's tracks together", async (open) => {
    const page = await open(writeReport(job(24)));
    await page.locator(".sentence.bad").first().click();
    await drawn(page);
    assert.deepEqual(await page.locator(".pinned .track-name").allTextContents(), [
        "Power [W]Rank 5 · gpu_0",
        "Temperature [°C]Rank 5 · gpu_0",
    ]);
    assert.ok((await page.locator(".pinned .track-marks i").count()) > 0);
});

pageTest("a part of the ledger leads to the GPU that the others wait for", async (open) => {
    const page = await open(writeReport(data("../../resources/examples/example.csv")));
    assert.match(await page.locator(".box").first().locator(".lead").textContent(), /^20% of the energy.*gpu0\.$/);
    await page.locator(".stacked-bar").getByRole("button", { name: "Stalls" }).click();
    await drawn(page);
    assert.equal(await page.locator(".pinned .track-name").first().textContent(), "ActivityGPU 0 (H100)");
    await track(page, "ledger").getByRole("button", { expanded: false }).click();
    await drawn(page);
    assert.equal((await trackIds(page)).filter((id) => id.startsWith("ledger/")).length, 4);
});
