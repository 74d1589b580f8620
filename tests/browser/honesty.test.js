// What the page says must stay true whatever the reader ticks, points at or is sent.

import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { payloadOf } from "./support/modules.js";
import { assertClose, dataOf, downloadFrom, drag, drawn, openTab, pageTest } from "./support/page.js";
import {
    data,
    hwsReport,
    newFolder,
    recording,
    runInShell,
    sequence,
    writeInput,
    writeReport,
} from "./support/program.js";
import { shareFragment } from "./support/share.js";

function flat(name, watts) {
    const times = sequence(21, (index) => index);
    return recording(`${name}.yaml`, { times, series: { "power.power_usage": ["W", times.map(() => watts)] } });
}

const runs = [flat("before", 100), flat("after", 150), flat("tuned", 80)];
const content = (page) => page.locator("#content").innerText();

async function offeredCommand(page, ...unticked) {
    for (const label of unticked) await page.getByLabel(`Show ${label}`, { exact: true }).uncheck();
    await drawn(page);
    return page.locator(".coverage code").textContent();
}

/** Runs it as a reader would, and gives the data of the report that it writes. */
function reportOf(command, folder) {
    runInShell(command, folder);
    return payloadOf(join(folder, "selection.html"));
}

pageTest("the Comparison stays whole beside other ticks, and says what it covers", async (open) => {
    const page = await open(writeReport(...runs), "#tab=Comparison");
    const whole = await page.locator(".sheet").innerText();
    assert.match(whole, /50\.0% more energy/);
    assert.equal(await offeredCommand(page, "before"), "hws-report after.yaml tuned.yaml -o selection.html");
    assert.match(await content(page), /cover 3 runs: before, after, tuned\. They still include before\./);
    assert.equal(await page.locator(".sheet").innerText(), whole);
    await page.getByLabel("Show before").check();
    assert.equal(await page.locator(".coverage").count(), 0);
});

pageTest("the command for a selection keeps odd names as text, and the groups as groups", async (open) => {
    const folder = newFolder();
    const names = ["-r", "it's $(touch made) `id`", "a\\b *;"];
    const groups = ["main", "my patch"].map((group) => {
        mkdirSync(join(folder, group));
        for (const name of names) writeInput(`${name}.yaml`, readFileSync(runs[0]), join(folder, group));
        return join(folder, group);
    });
    const report = writeReport(...groups);
    assert.ok(!JSON.stringify(payloadOf(report)).includes(basename(folder)));
    const selection = reportOf(await offeredCommand(await open(report, "#tab=Comparison"), "my patch/-r"), folder);
    const rolesOf = (payload) => payload.runs.map(({ inputWord, repeatsBaseline }) => [inputWord, repeatsBaseline]);
    assert.deepEqual(
        rolesOf(selection),
        rolesOf(payloadOf(report)).filter(([word]) => word !== "'my patch/-r.yaml'"),
    );
    assert.deepEqual(readdirSync(folder).sort(), ["main", "my patch", "selection.html"]);
});

pageTest("no command is offered for one of the runs in a file", async (open) => {
    const page = await open(writeReport(data("hws/appended_runs.yaml"), ...runs), "#tab=Comparison");
    await page
        .getByRole("checkbox", { name: /^Show appended/ })
        .first()
        .uncheck();
    assert.match(await page.locator(".coverage").innerText(), /open the inputs in hws-viewer/);
});

pageTest("the figures under a chart name the measured range that they are of", async (open) => {
    const page = await open(writeReport(runs[0]), "#tab=All");
    const card = page.locator(".card").first();
    await page.keyboard.down("Shift");
    await drag(card, [0.2, 0.4], [0.4, 0.4]);
    await page.keyboard.up("Shift");
    await drag(card, [0.6, 0.4], [0.9, 0.4]);
    const [, low, high, joules] = /measured range, ([\d.]+) – ([\d.]+) s.*energy ([\d.]+) J/s.exec(
        await card.innerText(),
    );
    assert.ok(high < 10 && Math.abs(100 * (high - low) - joules) < 2);
});

pageTest("a log without stamps counts samples, and never seconds", async (open) => {
    const rows = sequence(40, (row) => `0, ${100 + row} W\n1, 90 W\n`);
    const log = writeInput("plain.csv", `index, power.draw [W]\n${rows.join("")}`);
    const page = await open(writeReport(log), "#tab=Heatmap");
    const csv = String((await downloadFrom(page.locator(".heatmap"), "Data (CSV)")).contents);
    assert.match(csv, /^row,start_sample,end_sample,value\n/);
    const cells = await dataOf(page.locator(".heatmap"));
    assert.match(cells.x_label, /bins of [\d.]+ samples$/);
    assertClose(cells, JSON.parse(hwsReport("--heatmap", "power.power_usage", "--xbins", cells.cells[0].length, log)));
    for (const tab of ["Heatmap", "All"]) {
        await openTab(page, tab);
        const card = page.locator(".card").first();
        await drag(card, [0.3, 0.3], [0.7, 0.3]);
        await card.locator(".chart").hover();
        assert.match(await page.locator(".tooltip-heading").textContent(), /^samples? [\d.– ]+$/);
        assert.match(await page.getByTitle("Reset the zoom").textContent(), /^samples [^s]+$/);
    }
});

pageTest("a share link names the same runs in a report of another order", async (open) => {
    const first = await open(writeReport(runs[0], runs[1]));
    await first.getByLabel("Name of run 2").fill("hungry");
    await first.keyboard.press("Enter");
    const second = await open(writeReport(runs[1], runs[0]), await shareFragment(first));
    assert.equal(await second.getByLabel("Name of run 1").inputValue(), "hungry");
    assert.equal(await second.getByLabel("Name of run 2").inputValue(), "before");
});

const times = sequence(9001, (index) => index);
const power = times.map((time) => (time === 4500 ? 999.5 : 303));
const spike = recording("spike.yaml", { times, series: { "power.power_usage": ["W", power] } });

pageTest("pointing near a spike of one sample reads it", async (open) => {
    const page = await open(writeReport(spike), "#tab=All");
    const { x, y, width, height } = await page.locator(".chart").first().boundingBox();
    const read = new Set();
    for (let across = 0.45; across < 0.65; across += 0.01) {
        await page.mouse.move(x + across * width, y + 0.3 * height);
        read.add(/[\d.]+ W/.exec(await page.getByRole("tooltip").textContent())[0]);
    }
    assert.deepEqual([...read].sort(), ["303 W", "999.5 W"]);
});

pageTest("a reduced series keeps its true mean", async (open) => {
    const page = await open(writeReport(spike, "--max-points", 20));
    await openTab(page, "All");
    assert.match(await page.locator(".card").first().innerText(), /mean ≈303\.1\s+max 999\.5/);
});
