// What the page makes of an imported file and of the filters, against core.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pageModules, payloadOf } from "./support/modules.js";
import { data, oracle, recording, sequence, writeReport } from "./support/program.js";

const page = await pageModules("model/custom_plots_file", "model/catalog");

const gpu = {
    times: [0, 1],
    series: { "power.power_usage": ["W", [1, 2]], "a.heat": ["°C", [3, 4]], "a.mode": ["string", ['"x"', '"y"']] },
};
const twice = recording("twice.yaml", gpu, gpu, { device: "bare", times: [0], series: {} });
const several = [twice, data("hws/mpi_4_ranks.yaml"), data("hws/appended_runs.yaml")];

function importCases({ runs }) {
    const power = { group: "power", metric: "power_usage", device: "gpu_0" };
    const everyPower = runs.flatMap(({ sourceId, occurrence, samplers }) =>
        samplers.map(({ name, rank }) => ({ ...power, device: name, rank, source: sourceId, rerun: occurrence })),
    );
    const ranked = { ...power, device: "gpu_nvidia_device_0_23", source: "s1" };
    const named = (names) => names.map((run, index) => ({ ...power, source: `s${index + 1}`, run }));
    const lists = [
        named(["twice", "twice"]),
        named(["twice", "unknown"]),
        everyPower,
        [1, "1", "01", "+1", " 1 ", "1.0", 1.5, "0x1", "one", "", null, true, 99].map((rank) => ({ ...ranked, rank })),
        ["none", "None", 0].map((rank) => ({ ...power, rank })),
        [2, "2", "02", "2.0", 3, 0].flatMap((count) => [
            { ...power, occurrence: count },
            { ...power, rerun: count },
        ]),
        ["s0", "s1", "s9", "S0", 0].map((source) => ({ ...power, source })),
        ["mode", "heat"].map((metric) => ({ ...power, group: "a", metric })).concat(power),
        [{ ...power, color: "#e69f00" }, { ...power, color: 7 }, ...sequence(12, () => power)],
        [{}, null, "power", [power], { ...power, group: "__proto__", metric: "constructor" }],
        [],
    ];
    const files = [
        ...lists.map((series) => ({ custom_plots: [{ title: "T", series, event_series: series.slice(1, 3) }] })),
        ...["a.heat", "a.mode", "no.such"].map((against) => ({ custom_plots: [{ series: [power], against }] })),
        { custom_plots: [null, { title: 5, series: [power], event_series: {} }, { series: power }] },
        ...["1.7", 1, "2.0", "10"].map((version) => ({ format_version: version, custom_plots: [] })),
        { custom_plots: {} },
        [],
    ];
    return [...files.map((file) => JSON.stringify(file)), "", "null", '{"custom_plots": [],}'];
}

for (const files of [[twice], several]) {
    test(`custom plots are imported and exported alike, with ${files.length} of the files open`, () => {
        const payload = payloadOf(writeReport(...files));
        const texts = importCases(payload);
        oracle("imports", { files, texts }).forEach(({ isRefused, file, warnings }, index) => {
            const parse = () => page.parseCustomPlots(payload, texts[index]);
            if (isRefused) return assert.throws(parse, /JSON|newer|no list/, texts[index]);
            assert.deepEqual(parse().warnings, warnings);
            assert.equal(
                JSON.stringify(page.customPlotsFile(payload, parse().plots)),
                JSON.stringify(JSON.parse(file)),
            );
        });
    });
}

test("filters leave the same sections and charts", () => {
    const payload = payloadOf(writeReport(...several));
    for (let step = 1; step <= 5; step++) {
        const some = (items, every) => [...items.keys()].filter((index) => (index + step) % every === 0);
        const [hiddenRuns, hiddenDevices, hiddenMetrics] = [
            some(payload.runs, 3),
            some(payload.devices, 4),
            some(payload.metrics, step),
        ];
        const state = {
            runs: payload.runs.map((_, run) => ({ selected: !hiddenRuns.includes(run) })),
            hiddenDevices: new Set(hiddenDevices),
            hiddenMetrics: new Set(hiddenMetrics),
        };
        assert.deepEqual(
            payload.views.map(({ sections }) => page.filteredSections({ data: payload, state }, sections)),
            oracle("sections", { files: several, hiddenRuns, hiddenDevices, hiddenMetrics }),
        );
    }
});
