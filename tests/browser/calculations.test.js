// What the page works out as the pointer moves, against core's answers.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pageModules } from "./support/modules.js";
import { assertClose, eachCard, pageTest } from "./support/page.js";
import { data, oracle, writeReport } from "./support/program.js";
import { zoomedTo } from "./support/share.js";

const model = await pageModules("model/geometry", "model/statistics", "model/format");

const columns = 7;

for (const file of ["nvidia2_cpu", "odd_values", "single_sample"]) {
    for (const range of [
        [-1, 100],
        [1.234, 7.777],
        [2.01, 2.02],
        [500, 600],
    ]) {
        test(`reduction, strips and statistics of ${file} from ${range.join(" to ")}`, () => {
            for (const chart of oracle("charts", { files: [data(`hws/${file}.yaml`)], range, columns })) {
                const values = Float64Array.from(chart.values, (value) => value ?? NaN);
                const samples = {
                    times: Float64Array.from(chart.times),
                    values,
                    resumptions: new Set(chart.resumptions),
                    offset: 0,
                };
                assert.equal(model.nearestSample(samples, range[0], 0), chart.nearest, chart.title);
                if (chart.isState) {
                    assertClose(model.stateStretches(samples, range), chart.stretches, chart.title);
                    continue;
                }
                const statistics = model.rangeStatistics(samples, range);
                assertClose(statistics, chart.statistics, chart.title);
                assert.equal(model.roundedNumber(chart.statistics.mean ?? NaN), chart.meanText, chart.title);
                const reduced = model.reduceToPixels(samples, range, columns);
                assert.deepEqual(
                    reduced.map((stretch) => stretch.map((index) => [chart.times[index], values[index]])),
                    chart.reduced,
                    chart.title,
                );
            }
        });
    }
}

pageTest("cards give core's mean and energy for the zoomed range", async (open) => {
    const [file, range] = [data("hws/nvidia2_cpu.yaml"), [1.234, 7.777]];
    const expected = oracle("charts", { files: [file], range, columns });
    const page = await zoomedTo(await open(writeReport(file), "#tab=All"), range);
    let energies = 0;
    const cards = await eachCard(page, async (card, chart) => {
        const { isState, meanText, energyText = "—", title } = expected[chart];
        assert.deepEqual(
            await card.locator("[data-figure=mean] b").allTextContents(),
            isState ? [] : [meanText],
            title,
        );
        assert.deepEqual(
            await card.locator("[data-figure=energy] b").allTextContents(),
            energyText === "—" ? [] : [energyText],
            title,
        );
        if (energyText !== "—") energies++;
    });
    assert.equal(cards, expected.length);
    assert.ok(energies >= 3);
});
