import assert from "node:assert/strict";
import { cardTitles, dataOf, drawn, openTab, pageTest, press, scrollBy, tabNames } from "./support/page.js";
import { data, job, recording, writeInput, writeReport } from "./support/program.js";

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
    assert.match(await page.locator(".section").first().textContent(), /CPU — Intel.*Duration 17.97 s/);
    await page.getByText("Device info").click();
    assert.match(await page.locator(".facts").textContent(), /cpu_device.*x86_64/);
});

pageTest("device and metric filters stack, and hold in every tab", async (open) => {
    const page = await open(report, "#tab=All", tall);
    await page.getByRole("checkbox", { name: "Rank 1" }).uncheck();
    await page.getByRole("checkbox", { name: "temperature" }).first().uncheck();
    const left = [title(0, "power.power_usage"), title(2, "power.power_usage")];
    assert.deepEqual(await cardTitles(page), left);
    await openTab(page, "Energy and Power");
    assert.deepEqual(await cardTitles(page), left);
    await press(page, "Devices: none");
    await page.getByText("No plots match the current filters.").waitFor();
});

pageTest("a branch is tri-state, and all/none acts on what a search found", async (open) => {
    const page = await open(writeReport(data("hws/mpi_4_ranks.yaml")), "#tab=All");
    const devices = page.getByRole("region", { name: "Devices" });
    await page.getByLabel("Search devices").fill("nvidia");
    await press(page, "Devices: none");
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
        { times: [0], series: { "a.b": ["W", [1]], "a.c": ["W", [1]] } },
    );
    const page = await open(writeReport(input), "#tab=All");
    await press(page, "Metrics: none");
    assert.match(await page.locator(".section").textContent(), /bare.*nothing that can be charted/);
    await page.getByRole("checkbox", { name: "bare" }).uncheck();
    assert.equal(await page.locator(".section").count(), 0);
});

pageTest("a number in a search is that of the name on screen", async (open) => {
    const page = await open(writeReport(data("hws/nvidia2_cpu.yaml")), "#tab=All");
    const found = async (search) => {
        await page.getByLabel("Search devices").fill(search);
        const names = await page.getByRole("region", { name: "Devices" }).locator(".choice").allTextContents();
        return names.map((name) => name.slice(0, 5));
    };
    assert.deepEqual(await found("GPU 0"), ["GPU 0"]);
    assert.deepEqual(await found("gpu_nvidia"), ["GPU 0", "GPU 1"]);
    await found("GPU 1");
    await page.keyboard.press("Enter");
    await drawn(page);
    assert.deepEqual(
        (await page.locator(".section-toggle").allTextContents()).map((name) => name.slice(0, 5)),
        ["GPU 1"],
    );
});

pageTest("a device's dot has the colour of its curves, while one run is shown", async (open) => {
    const pair = writeReport(data("hws/before.yaml"), data("hws/after.yaml"), "--metric", "power.power_usage");
    const page = await open(pair, "#tab=All");
    const dots = page.getByRole("region", { name: "Devices" }).locator(".dot:visible");
    assert.equal(await dots.count(), 0);
    await page.getByLabel("Show after").uncheck();
    await drawn(page);
    const ofDots = await dots.evaluateAll((all) => all.map((dot) => getComputedStyle(dot).backgroundColor));
    const ofCurves = await page
        .locator(".swatch path")
        .evaluateAll((all) => all.map((line) => getComputedStyle(line).stroke));
    assert.deepEqual([ofDots, new Set(ofDots).size], [ofCurves, 2]);
});

pageTest("one run and one device get no panels", async (open) => {
    const page = await open(writeReport(job(1)), "#tab=All");
    assert.deepEqual(await page.locator(".panel:visible h2").allTextContents(), ["Metrics"]);
});

pageTest("Back returns to where the tab was scrolled", async (open) => {
    const page = await open(writeReport(job(30)), "#tab=All");
    for (let step = 0; step < 4; step++) await scrollBy(page, 700);
    const places = () =>
        page
            .locator("[data-chart]")
            .evaluateAll((cards) => cards.map((card) => [card.dataset.chart, card.getBoundingClientRect().top]));
    const before = await places();
    await openTab(page, "Summary");
    await page.goBack();
    await page.locator("[data-chart]").first().waitFor();
    await drawn(page);
    assert.deepEqual(await places(), before);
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
