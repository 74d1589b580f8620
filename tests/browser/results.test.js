// The Summary, Comparison and Matrix tabs.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { clipboard, dataOf, downloaded, drawn, openTab, pageTest, press, tabNames } from "./support/page.js";
import {
    data,
    hwsReport,
    job,
    newFolder,
    recording,
    sampler,
    sequence,
    writeInput,
    writeReport,
} from "./support/program.js";

const pair = [data("hws/before.yaml"), data("hws/after.yaml")];
const report = writeReport(...pair);

function selectedTab(page) {
    return page.getByRole("tab", { selected: true }).textContent();
}

pageTest("the Summary gives the figures of --summary for the run that is picked", async (open) => {
    const page = await open(report, "#tab=Summary");
    for (const { label, energy_j } of JSON.parse(hwsReport("--summary", "--format", "json", ...pair)).runs) {
        await page.getByRole("combobox", { name: "Run" }).selectOption({ label });
        assert.ok(
            (await page.locator(".tile b").allTextContents()).includes(`${(energy_j / 1000).toFixed(2)} kJ`),
            label,
        );
    }
});

pageTest("a fleet's table is searched, and the page of --ledger has nothing else", async (open) => {
    const folder = newFolder();
    for (let job = 1; job <= 16; job++) {
        const rows = sequence(
            20 + job,
            (second) =>
                `2026/06/01 12:00:${String(second).padStart(2, "0")}, 0, ${second < 20 ? "300 W, 99" : "60 W, 0"} %`,
        );
        writeFileSync(
            `${folder}/<i>job${job}.csv`,
            ["timestamp, index, power.draw [W], utilization.gpu [%]", ...rows, ""].join("\n"),
        );
    }
    const alone = `${newFolder()}/fleet.html`;
    hwsReport("--ledger", folder, "-o", alone);
    for (const file of [alone, writeReport(folder)]) {
        const page = await open(file, "#tab=Fleet");
        const jobs = page.getByRole("row", { name: /^<i>job/ });
        assert.match(await jobs.first().textContent(), /^<i>job16.*After the last work$/);
        await page.getByRole("searchbox", { name: "Search the rows" }).fill("JOB7");
        assert.equal(await jobs.count(), 1);
        await jobs.click();
        assert.equal(await selectedTab(page), file === alone ? "Fleet" : "Summary");
        assert.equal((await tabNames(page)).length === 1, file === alone);
    }
});

pageTest("a printed Summary runs on past the screen", async (open) => {
    const page = await open(report, "#tab=Summary", { viewport: { width: 800, height: 400 } });
    assert.ok(String(await page.pdf({ format: "A5" })).match(/MediaBox/g).length > 1);
});

pageTest("a click on a phase zooms the charts to it", async (open) => {
    const { phases } = JSON.parse(hwsReport("--summary", "--format", "json", pair[0])).runs[0];
    const solve = phases.find(({ name }) => name === "solve");
    const page = await open(report, "#tab=Summary");
    await page.getByRole("row", { name: /^solve/ }).click();
    assert.equal(await selectedTab(page), "Timeline");
    await openTab(page, "All");
    const [low, high] = (await dataOf(page.locator(".card").first())).view.x_range;
    assert.ok(Math.abs(low - solve.start_s) < 0.1 && Math.abs(high - low - solve.duration_s) < 0.1);
});

pageTest("a table sorts by value, and is copied in that order", async (open) => {
    const page = await open(report, "#tab=Summary");
    const box = page.locator(".box-table", { has: page.getByRole("row", { name: /^solve/ }) });
    await press(box, "Energy");
    await press(box, "Energy");
    const names = await box.locator("tbody td:first-child").allTextContents();
    assert.equal(names[0], "solve");
    await press(box, "Copy table");
    const lines = (await clipboard(page)).trimEnd().split("\n");
    assert.deepEqual(
        lines.slice(1).map((line) => line.split("\t")[0]),
        names,
    );
});

pageTest("Ctrl+C copies the focused row under its headings, or else the table", async (open) => {
    const page = await open(report, "#tab=Summary");
    const row = page.getByRole("row", { name: /^solve/ });
    const box = page.locator(".box-table", { has: row });
    const copiedFrom = async (element) => {
        await element.press("Control+c");
        const lines = (await clipboard(page)).trimEnd().split("\n");
        await press(page, "Dismiss");
        return lines;
    };
    const whole = await copiedFrom(box.locator("th button").first());
    assert.equal(whole.length, await box.locator("tr").count());
    assert.deepEqual(await copiedFrom(row), [whole[0], whole.find((line) => line.startsWith("solve"))]);
});

pageTest("the Comparison follows a renamed run, and marks the best in words", async (open) => {
    const page = await open(report, "#tab=Comparison");
    assert.match(await page.locator("#content").textContent(), /solve: 15\.0% faster.*best/s);
    await page.getByLabel("Name of run 2").fill("=tuned");
    await page.keyboard.press("Enter");
    await drawn(page);
    const text = await page.locator("#content").textContent();
    assert.ok(text.includes("=tuned") && !/after(?! the last work)/.test(text));
    await press(page.locator(".box-table").first(), "Copy table");
    assert.match(await clipboard(page), /^'=tuned/m);
});

pageTest("a bar leads to its chart, even one that is filtered out", async (open) => {
    const page = await open(writeReport(job(40)), "#tab=All");
    await press(page, "Devices: none");
    await openTab(page, "Summary");
    await page
        .locator(".bar-row", { hasText: /rank 5/i })
        .first()
        .click();
    await drawn(page);
    assert.match(await page.locator(".revealed h3").getAttribute("title"), /^Rank 5 /);
});

pageTest("runs without sampled series have neither chart tabs nor filters", async (open) => {
    const page = await open(writeReport(data("pipeline/failed-missing-fields.json")));
    assert.deepEqual(await tabNames(page), ["Summary"]);
    assert.equal(await page.locator("#sidebar").isVisible(), false);
    const both = await open(writeReport(data("pipeline/gpu-baseline.json"), data("pipeline/gpu-throughput.json")));
    assert.deepEqual(await tabNames(both), ["Summary", "Comparison"]);
    assert.deepEqual(await both.locator(".panel:visible h2").allTextContents(), ["Runs"]);
});

pageTest("the Matrix of hundreds of runs marks the outlier, plots the fits and opens a run", async (open) => {
    const folder = newFolder();
    for (let variant = 0; variant < 50; variant++) {
        for (const threads of [1, 2, 4, 8]) {
            const seconds = 100 * (0.1 + 0.9 / threads) * (variant === 7 && threads === 4 ? 2 : 1);
            const text = sampler({ times: [0, seconds], series: { "power.power_usage": ["W", [100, 100]] } });
            writeInput(`v${variant}-${threads}.yaml`, text, folder);
        }
    }
    const page = await open(writeReport(folder), "#tab=Matrix");
    assert.ok((await page.locator(".scatter polyline[stroke-dasharray]").count()) > 0);
    await page.locator("tr", { has: page.locator(".outlier") }).click();
    assert.equal(await selectedTab(page), "Summary");
    assert.equal(await page.locator("#content option:checked").textContent(), "v7-4");
});

pageTest("an empty cell sorts last in either direction", async (open) => {
    const page = await open(report, "#tab=Comparison");
    const box = page.locator("#content").getByRole("region", { name: "Runs", exact: true });
    for (const direction of ["ascending", "descending"]) {
        await press(box, "Role");
        assert.equal(await box.locator(`[aria-sort=${direction}]`).textContent(), "Role");
        assert.deepEqual(await box.locator("tbody td:first-child").allTextContents(), ["before", "after"]);
    }
});

pageTest("runs of many days have a Trend that names the first run of a step", async (open) => {
    const nights = sequence(12, (night) => {
        const series = { "power.power_usage": ["W", sequence(3, () => (night < 7 ? 100 : 110))] };
        return recording(`night_2026-03-${10 + night}.yaml`, { times: [0, 1, 2], series });
    });
    const page = await open(writeReport(...nights), "#tab=Trend");
    assert.equal(await page.getByText("Whole run: +10.0% energy since night_2026-03-17").count(), 1);
    const { contents } = await downloaded(page, () => press(page.locator(".box-scatter").first(), "Download as CSV"));
    assert.match(String(contents), /^series,.*,run\n.*,night_2026-03-10\n.*,night_2026-03-11\n/);
});

pageTest("a copied table of changes has exact seconds and the intervals of --compare", async (open) => {
    const folder = newFolder();
    for (const [group, lengths] of Object.entries({ main: [100, 102], patch: [80, 81] })) {
        for (const [run, length] of lengths.entries()) {
            const rows = sequence(length + 1, (second) => `${second},${200 + (second % 3)}`);
            mkdirSync(`${folder}/${group}/run${run}`, { recursive: true });
            writeFileSync(`${folder}/${group}/run${run}/gpu.csv`, ["time [s],power [W]", ...rows, ""].join("\n"));
        }
    }
    const page = await open(writeReport(folder), "#tab=Comparison");
    await press(page.getByRole("region", { name: "Time", exact: true }), "Copy table");
    const [heading, whole] = (await clipboard(page)).split("\n").map((line) => line.split("\t"));
    assert.deepEqual(heading.slice(3), ["Change [%]", "Change, low [%]", "Change, high [%]"]);
    const [change] = JSON.parse(hwsReport("--compare", "--format", "json", folder)).changes;
    assert.deepEqual(whole.slice(1).map(Number), [101, 80.5, change.change_percent, ...change.interval_percent]);
});

pageTest("the first screen of a laptop has the answer, its parts, the power and the advice", async (open) => {
    const page = await open(writeReport(data("../../resources/examples/example.csv")));
    await page.setViewportSize({ width: 1366, height: 768 });
    assert.match(await page.locator(".lead").first().textContent(), /^20% of the energy.*waiting for GPU 0/);
    for (const name of ["Where the energy went", "Total power", "What to try"]) {
        const { y, height } = await page.getByRole("region", { name }).boundingBox();
        assert.ok(y + height <= 768, name);
    }
});
