// The texts that the page spells for itself, against core's.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pageModules } from "./support/modules.js";
import { oddNames } from "./support/names.js";
import { oracle, sequence } from "./support/program.js";

const page = await pageModules("model/format", "heatmap/labels", "export/cells");

const units = ["", "W", "%", "s", "J", "B", "MHz", "constructor"];
const cellTexts = (value) => units.map((unit) => page.cellText({ subject: {}, source: { unit } }, value));

test("numbers of every size", () => {
    const digits = [1, 1.024, 1.25, 2.5, 3.14159265, 9.9949, 9.9951, 9.99996];
    const sizes = sequence(29, (power) => digits.map((number) => Number(`${number}e${power - 9}`))).flat();
    const numbers = [0, ...sizes, ...sizes.map((size) => -size)];
    oracle("numbers", { numbers, units }).forEach((expected, index) => {
        const value = numbers[index];
        const actual = {
            rounded: page.roundedNumber(value),
            short: page.shortCellText(value),
            binAxis: page.binAxisTitle(expected.binAxis.split(",")[0], value),
            cells: cellTexts(value),
        };
        assert.deepEqual(actual, expected);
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
