// What readers have kept from version 1.0. The files in tests/data/report were made by that version: never change them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { cardTitles, dataOf, downloaded, openTab, pageTest, press } from "./support/page.js";
import { data, plotsWithoutRunNames, writeReport } from "./support/program.js";

const pair = [data("hws/before.yaml"), data("hws/after.yaml")];
const report = writeReport(...pair);
const plotsFile = data("report/custom_plots_1.0.json");

async function assertPowerPlot(page) {
    const { title, series } = await dataOf(page.locator(".card"));
    assert.equal(title, "GPU draw");
    assert.deepEqual(
        series.map(({ meta, events }) => [meta.device, meta.metric, events.length > 0]),
        [
            ["gpu_nvidia_device_0_23", "power_usage", false],
            ["gpu_nvidia_device_0_23", "power_usage", true],
        ],
    );
    const { contents } = await downloaded(page, () => press(page, "Export"));
    assert.deepEqual(plotsWithoutRunNames(contents), JSON.parse(readFileSync(plotsFile)));
}

pageTest("a share link", async (open) => {
    const page = await open(report, readFileSync(data("report/share_link_1.0.txt"), "utf8").trim());
    assert.equal(await page.getByRole("tab", { selected: true }).textContent(), "Energy and Power");
    assert.deepEqual(await cardTitles(page), ["gpu_nvidia_device_0_23  —  power.power_usage"]);
    const { series, view } = await dataOf(page.locator(".card"));
    assert.deepEqual(
        series.map(({ label, events }) => [label, events.length > 0]),
        [["tuned ✓", true]],
    );
    assert.deepEqual([...view.x_range, ...view.y_range].map(Math.round), [3, 8, 118, 254]);

    await openTab(page, "Temperature");
    assert.match(await page.locator(".section-toggle[aria-expanded=false]").textContent(), /^GPU 0/);
    await openTab(page, "Heatmap");
    const { title, measure, y_label, cells } = await dataOf(page.locator(".heatmap"));
    assert.deepEqual(
        [title, measure, y_label, cells[0].length],
        ["tuned ✓ minus before  —  Temperature", "Maximum temperature [°C], difference", "Device, by deviation", 12],
    );
    await openTab(page, "Custom Plots");
    await page.getByLabel("Show before").check();
    await assertPowerPlot(page);
    assert.notEqual((await dataOf(page.locator(".card"))).view.y_range, null);
});

pageTest("custom plots, imported and preloaded", async (open) => {
    const page = await open(report, "#tab=Custom Plots");
    await page.locator("[type=file]").setInputFiles(plotsFile);
    await page.locator(".card canvas").waitFor();
    await assertPowerPlot(page);
    await assertPowerPlot(await open(writeReport(...pair, "--custom-plots", plotsFile), "#tab=Custom Plots"));
});

pageTest("the remembered theme", async (open) => {
    const page = await open(report, "", { colorScheme: "light" });
    await page.evaluate(() => localStorage.setItem("hws-report.v1.theme", "dark"));
    await page.reload();
    assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
});
