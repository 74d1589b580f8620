// Data files from the page against --export-plots.

import assert from "node:assert/strict";
import { dataOf, downloadFrom, drag, eachCard, openTab, pageTest } from "./support/page.js";
import {
    data,
    exportedPlots,
    hwsReport,
    powerPlot,
    recording,
    sequence,
    writeInput,
    writeReport,
} from "./support/program.js";

/** As text, so that the order of the keys counts too. */
async function assertSameData(card, expected) {
    const { name, contents } = await downloadFrom(card, "Data (JSON)");
    assert.ok(expected.has(name), `--export-plots wrote no ${name}`);
    assert.equal(JSON.stringify(JSON.parse(contents)), JSON.stringify(expected.get(name)), name);
}

async function assertAllSame(open, ...args) {
    const expected = exportedPlots(...args);
    const page = await open(writeReport(...args), "#tab=All");
    assert.equal(await eachCard(page, (card) => assertSameData(card, expected)), expected.size);
}

const count = 300;
const noise = (index) => Math.abs(Math.sin(index * 12.9898) * 43758.5453) % 1;

pageTest("numbers of every kind arrive without loss", async (open) => {
    const series = {
        "a.all_digits": ["", sequence(count, (index) => (noise(index) - 0.5) * 10 ** ((index % 40) - 20))],
        "a.bytes": ["B", sequence(count, (index) => 4096 * Math.floor(noise(index) * 1e7))],
        "a.wide": ["int", sequence(count, (index) => Math.floor((noise(index) - 0.5) * 2 ** 51))],
        "a.falling": ["W", sequence(count, (index) => (-index * 1.001).toFixed(3))],
        "a.gaps": ["W", sequence(count, (index) => (index % 100 < 3 || index > 290 ? "nan" : index))],
        "a.limits": ["", sequence(count, (index) => ["5e-324", "1e+300", "nan", "9007199254740993"][index % 4])],
        "a.flag": ["bool", sequence(count, (index) => index % 3 === 0)],
        "a.state": ["string", sequence(count, (index) => (index < 100 ? '"idle"' : '"busy"'))],
    };
    const times = sequence(count, (index) => (index * 0.1 + noise(index) / 20).toFixed(9));
    await assertAllSame(open, recording("numbers.yaml", { times, series, events: [[3, "solve"]] }));
});

pageTest("a comparison that is aligned on an event", async (open) => {
    await assertAllSame(
        open,
        data("hws/before.yaml"),
        data("hws/after.yaml"),
        "--metric",
        "power.power_usage",
        "--align",
        "event:solve",
    );
});

pageTest("ranks, and a device that is repeated", async (open) => {
    await assertAllSame(open, data("hws/mpi_4_ranks.yaml"), "--metric", "power.power_usage", "--rank", 1);
    const one = { times: [0, 1], series: { "power.power_usage": ["W", [1, 2]] } };
    await assertAllSame(open, recording("twice.yaml", one, one));
});

pageTest("the CSV of a chart has the rows of --export-data", async (open) => {
    const series = {
        "a.=gaps": ["W", [1.5, "nan", 3]],
        "b.flag": ["bool", [true, false, true]],
        "c.state": ["string", ['"x,y"', '"-"', '"z"']],
    };
    const untimed = writeInput("plain.csv", "index, power.draw [W]\n0, 5 W\n0, 6 W\n");
    for (const input of [
        [recording("kinds.yaml", { times: [0, 0.25, 1], series })],
        [untimed],
        [data("hws/mpi_4_ranks.yaml"), "--metric", "power.power_usage", "--rank", 1],
    ]) {
        const lines = new Set();
        await eachCard(await open(writeReport(...input), "#tab=All"), async (card) => {
            for (const line of String((await downloadFrom(card, "Data (CSV)")).contents).split("\n")) lines.add(line);
        });
        assert.deepEqual(lines, new Set(hwsReport("--export-data", ...input).split("\n")));
    }
});

pageTest("zoomed charts and custom plots", async (open) => {
    const args = [data("hws/nvidia2_cpu.yaml"), "--metric", "power.power_usage", "--custom-plots", powerPlot()];
    const page = await open(writeReport(...args), "#tab=All");
    const card = page.locator(".card").first();
    await drag(card, [0.3, 0.4], [0.6, 0.4]);
    const { view, data: points } = await dataOf(card);
    assert.ok(view.zoomed && points.x.length > 5);
    const expected = exportedPlots(...args, "--range", view.x_range.join(":"));
    await assertSameData(card, expected);
    await openTab(page, "Custom Plots");
    await assertSameData(card, expected);
});

pageTest("a zoom of the values marks the holes that it cuts", async (open) => {
    const input = recording("dip.yaml", {
        times: sequence(7, (index) => index),
        series: { "a.b": ["W", [50, 50, 0, 0, 50, 100, 50]] },
    });
    const card = (await open(writeReport(input), "#tab=All")).locator(".card");
    await drag(card, [0.5, 0.25], [0.5, 0.6]);
    const { view, data: points } = await dataOf(card);
    assert.equal(view.x_range, null);
    assert.deepEqual(points, { x: [0, 1, 2, 4, 5, 6], y: [50, 50, null, 50, null, 50] });
});

pageTest("--max-points keeps the extremes, and the page and its exports say so", async (open) => {
    const values = sequence(5000, (index) => ({ 1234: 999.5, 4321: -7 })[index] ?? 100 + (index % 9));
    const input = recording("long.yaml", { times: sequence(5000, (index) => index), series: { "a.b": ["W", values] } });
    const page = await open(writeReport(input, "--max-points", 50), "#tab=All");
    const { data: points, reduced } = await dataOf(page.locator(".card"));
    assert.ok(points.x.length <= 50);
    assert.deepEqual(
        points.y,
        points.x.map((time) => values[time]),
    );
    assert.ok(points.y.includes(999.5) && points.y.includes(-7));
    assert.deepEqual(reduced, { max_points: 50 });
    assert.match(await page.locator("#header").textContent(), /Reduced/);
    assert.match(String((await downloadFrom(page.locator(".card"), "SVG")).contents), /Reduced/);
});
