import assert from "node:assert/strict";
import { cardTitles, dataOf, drawn, openTab, pageTest, press, tabNames } from "./support/page.js";
import { data, job, powerPlot, recording, writeInput, writeReport } from "./support/program.js";

const tall = { viewport: { width: 1400, height: 2400 } };
const jobFile = job(3);
const report = writeReport(jobFile);
const title = (rank, metric) => `Rank ${rank}  ·  gpu_0  —  ${metric}`;

pageTest("the heading, the tabs and the sampler header", async (open) => {
    const page = await open(writeReport(data("hws/nvidia2_cpu.yaml")));
    assert.equal(await page.title(), "hws Report: nvidia2_cpu.yaml");
    assert.match(await page.locator("#header").textContent(), /2 GPUs · 1 CPU/);
    const views = ["All", "Clock", "Memory", "Energy and Power", "Temperature"];
    assert.deepEqual(await tabNames(page), ["Summary", "Timeline", ...views, "Custom Plots"]);
    assert.equal(await page.getByRole("tab", { selected: true }).textContent(), "Summary");
    await openTab(page, "All");
    assert.match(await page.locator(".section").first().textContent(), /CPU — Intel.*cpu_device.*Duration/);
    await page.getByText("Device info").click();
    await page.locator(".facts").getByText("x86_64").waitFor();
});

pageTest("device and metric filters stack, and hold in every tab", async (open) => {
    const page = await open(report, "#tab=All", tall);
    await page.getByRole("checkbox", { name: "Rank 1" }).uncheck();
    await page.getByRole("checkbox", { name: "temperature" }).first().uncheck();
    const left = [title(0, "power.power_usage"), title(2, "power.power_usage")];
    assert.deepEqual(await cardTitles(page), left);
    await openTab(page, "Energy and Power");
    assert.deepEqual(await cardTitles(page), left);
    await press(page, "Device: none");
    await page.getByText("No plots match the current filters.").waitFor();
});

pageTest("a branch is tri-state, and all/none acts on what a search found", async (open) => {
    const page = await open(writeReport(data("hws/mpi_4_ranks.yaml")), "#tab=All");
    const devices = page.getByRole("region", { name: "Device" });
    await page.getByLabel("Search devices").fill("nvidia");
    await press(page, "Device: none");
    await page.getByLabel("Search devices").fill("");
    const boxes = await devices.getByRole("checkbox").evaluateAll((all) => all.map((box) => box.indeterminate));
    // Rank 1 recorded no CPU.
    assert.deepEqual(boxes, [true, false, true]);
    assert.ok((await cardTitles(page)).every((text) => !text.includes("nvidia")));
});

pageTest("views nest and collapse, open first when given, and may repeat a name", async (open) => {
    const views =
        "views:\n- {name: Heat, include_metrics: [temperature], group_by: [group, rank], columns: 3}\n- {name: Heat, include_metrics: []}\n- {name: all}";
    const page = await open(writeReport(jobFile, "--view-config", writeInput("views.yaml", views)), "", tall);
    assert.deepEqual(await tabNames(page), ["Summary", "Timeline", "Heat", "Heat", "all", "Custom Plots"]);
    assert.deepEqual(
        await page.locator(".card h3").allTextContents(),
        [0, 1, 2].map((rank) => `Rank ${rank} · gpu_0 · Temperature`),
    );
    await page.locator(".section-toggle", { hasText: "Rank 1" }).click();
    assert.deepEqual(
        await cardTitles(page),
        [0, 2].map((rank) => title(rank, "temperature.temperature")),
    );
    await page.keyboard.press("]");
    await page.getByText("No plots match the current filters.").waitFor();
});

pageTest("runs are selected, renamed and given events, in grouped views too", async (open) => {
    const page = await open(writeReport(data("hws/before.yaml"), data("hws/after.yaml")), "#tab=Clock");
    const curves = async () => {
        await drawn(page);
        return (await dataOf(page.locator(".card").first())).series.map(({ label, events }) => [
            label,
            events.length > 0,
        ]);
    };
    assert.deepEqual(await curves(), [
        ["before", true],
        ["after", false],
    ]);
    await page.getByLabel("Name of run 2").fill("tuned");
    await page.keyboard.press("Enter");
    await page.getByLabel("Show events of tuned").check();
    await page.getByLabel("Show before").uncheck();
    assert.deepEqual(await curves(), [["tuned", true]]);
});

pageTest("a sampler without charts says so, and obeys only its device box", async (open) => {
    const input = recording(
        "bare.yaml",
        { device: "bare", times: [0], series: {} },
        { times: [0], series: { "a.b": ["W", [1]] } },
    );
    const page = await open(writeReport(input), "#tab=All");
    await press(page, "Metric Group: none");
    assert.match(await page.locator(".section").textContent(), /bare.*nothing that can be charted/);
    await page.getByRole("checkbox", { name: "bare" }).uncheck();
    assert.equal(await page.locator(".section").count(), 0);
});

pageTest("on a phone nothing is wider than the screen, and the filters are in a drawer", async (open) => {
    const page = await open(report, "", { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true });
    for (const tab of await tabNames(page)) {
        await openTab(page, tab);
        const widths = await page.locator("html, #content").evaluateAll((all) => all.map((one) => one.scrollWidth));
        assert.ok(Math.max(...widths) <= 360, `${tab}: ${widths}`);
    }
    assert.equal(await page.locator("#sidebar").isVisible(), false);
    await press(page, "Filters");
    assert.equal(await page.locator("#sidebar").isVisible(), true);
});

pageTest("on a phone a long name leaves a custom plot's mean on the screen", async (open) => {
    const path = writeReport(data("hws/before.yaml"), "--custom-plots", powerPlot());
    const page = await open(path, "#tab=Custom Plots", { viewport: { width: 360, height: 700 } });
    const { x, width } = await page.locator("[data-figure=mean]").boundingBox();
    assert.ok(x + width < 340);
});

pageTest("the theme follows the system until one is chosen, and that is remembered", async (open) => {
    const page = await open(report, "#tab=All", { colorScheme: "dark" });
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const dark = await background();
    await page.emulateMedia({ colorScheme: "light" });
    await page.waitForSelector("html[data-theme=light]", { state: "attached" });
    assert.notEqual(await background(), dark);
    await press(page, "Switch theme");
    await page.reload();
    assert.equal(await background(), dark);
});
