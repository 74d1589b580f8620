// The texts that the page spells for itself, against core's.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pageModules } from "./support/modules.js";
import { oddNames } from "./support/names.js";
import { oracle, sequence } from "./support/program.js";

const page = await pageModules("model/format", "heatmap/labels", "export/cells", "chart/ticks", "model/text_rules");

const units = ["", "W", "%", "s", "J", "B", "MiB", "MHz", "constructor"];
const cellTexts = (value) =>
    units.map((unit) => [
        page.cellText({ subject: {}, source: { unit } }, value),
        Number.isNaN(value) ? "" : page.shortCellText(value, unit),
    ]);

test("numbers of every size", () => {
    const digits = [1, 1.024, 1.25, 2.5, 3.14159265, 9.9949, 9.9951, 9.99996];
    const sizes = sequence(29, (power) => digits.map((number) => Number(`${number}e${power - 9}`))).flat();
    const numbers = [0, ...sizes, ...sizes.map((size) => -size)];
    oracle("numbers", { numbers, units }).forEach((expected, index) => {
        const value = numbers[index];
        const actual = {
            rounded: page.roundedNumber(value),

            binAxis: page.binAxisTitle(expected.binAxis.split(",")[0], value, true),
            cells: cellTexts(value),
        };
        const { reading, ...rest } = expected;
        assert.deepEqual(actual, rest);
        if (Math.abs(value) >= 1e-5 && Math.abs(value) < 2 ** 53) assert.equal(page.readingText(value), reading);
    });
});

test("a missing value", () => {
    const [{ rounded, cells }] = oracle("numbers", { numbers: [null], units });
    assert.deepEqual([page.roundedNumber(NaN), cellTexts(NaN)], [rounded, cells]);
});

test("names in spreadsheets and in file names", () => {
    const names = [...oddNames, "a__b  c", "../..", "x".repeat(300)];
    const actual = names.map((name) => ({
        csv: page.csvText(name),
        clipboard: page.clipboardCell(name),
        stem: page.safeFileStem(name),
        titleStem: page.titleFileStem(name),
    }));
    assert.deepEqual(actual, oracle("names", { names }));
});

test("ticks", () => {
    const ranges = sequence(26, (power) =>
        [
            [0, 1.5],
            [-3, 7.3],
            [43, 61],
            [999, 1001],
        ].map((range) => range.map((end) => Number(`${end}e${power - 10}`))),
    ).flat();
    for (const most of [1, 4, 9])
        assert.deepEqual(
            ranges.map((range) => page.roundTicks(range, most).map(({ label }) => label)),
            oracle("ticks", { ranges, most }),
        );
});

test("searching and sorting", () => {
    const names = [
        "Rank 1.GPU 15",
        "Rank 15.GPU 1",
        "rank2",
        "rank10",
        "rank02",
        "a",
        "B",
        "power.Power power.power_usage",
        "gpu_1",
        ".GPU 0 (A100)\tgpu_nvidia_device_0_7",
        "Rank 0.GPU 1 (A100)\tgpu_nvidia_device_0_23",
        "",
        "é",
    ];
    const searches = [
        "",
        "rank 1",
        "1",
        "GPU  1",
        "power.power",
        "usage POWER",
        "rank 15 1",
        "É",
        "gpu 0",
        "0",
        "device_0_23",
        "a100 1",
    ];
    const actual = searches.map((search) =>
        names
            .filter((name) => page.matchesSearch(name.split("\t")[0], search, name.split("\t")[1]))
            .sort(page.naturalOrder),
    );
    assert.deepEqual(actual, oracle("searches", { names, searches }));
    assert.deepEqual(actual[searches.indexOf("gpu 0")], [".GPU 0 (A100)\tgpu_nvidia_device_0_7"]);
});
