// The page's re-binning against --heatmap.

import assert from "node:assert/strict";
import { assertClose, dataOf, downloadFrom, drag, drawn, pageTest } from "./support/page.js";
import { data, hwsReport, job, oracle, recording, sequence, writeInput, writeReport } from "./support/program.js";

const tab = "#tab=Heatmap";

async function choose(page, choices) {
    for (const [label, value] of Object.entries(choices)) {
        const control = page.locator("#content").getByLabel(label, { exact: true });
        if (typeof value === "boolean") await control.setChecked(value);
        else if (typeof value === "string") await control.selectOption({ label: value });
        else await control.fill(String(value)).then(() => control.blur());
    }
    await drawn(page);
}

async function assertSameCells(page, what, ...args) {
    const shown = await dataOf(page.locator(".heatmap"));
    const bins = ["--xbins", shown.x_edges_s.length - 1];
    assertClose(shown, JSON.parse(hwsReport("--heatmap", what, "--format", "json", ...bins, ...args)));
    return shown;
}

function trace(layerNames = ["POSIX", "MPIIO"]) {
    const record = (layer, rank) => {
        const operations = sequence(40, (index) => {
            const start = (index * 0.23 + rank * 0.11).toFixed(4);
            return ` X_${layer} ${rank} ${index < 30 ? "write" : "read"} ${index % 30} 0 ${1000 * (rank + 1) + index} ${start} ${start}`;
        });
        return [
            "# DXT, file_id: 1, file_name: /scratch/out",
            `# DXT, rank: ${rank}, hostname: node${rank >> 1}`,
            "# DXT, write_count: 30, read_count: 10",
            ...operations,
        ].join("\n");
    };
    const layers = layerNames.flatMap((layer) => [
        `# DXT_${layer} module data`,
        ...[0, 1, 2, 4].map((rank) => record(layer, rank)),
    ]);
    return writeInput(
        "io.txt",
        ["# darshan log version: 3.21", "# nprocs: 6", "# run time: 10", ...layers, ""].join("\n"),
    );
}

pageTest("ranks, devices and hosts, whole and zoomed", async (open) => {
    const input = [data("hws/mpi_4_ranks.yaml"), "--ranks-per-node", 2];
    const page = await open(writeReport(...input), tab);
    await assertSameCells(page, "power.power_usage", ...input);
    await choose(page, { Rows: "hosts", "Time bins": 9 });
    await assertSameCells(page, "power.power_usage", ...input, "--group-by", "host");
    await choose(page, { Rows: "devices", "Row bins": 3, Cell: "maximum", "Sort by deviation": true });
    const options = [...input, "--group-by", "device", "--ybins", 3, "--cell", "max", "--sort-rows"];
    const whole = await assertSameCells(page, "power.power_usage", ...options);

    await drag(page.locator(".heatmap"), [0.4, 0.3], [0.6, 0.3]);
    const edges = (await dataOf(page.locator(".band"))).x_edges_s;
    assert.ok(edges[0] > whole.x_edges_s[0]);
    await assertSameCells(page, "power.power_usage", ...options, "--range", `${edges[0]}:${edges[9]}`);
});

pageTest("the bins of a Darshan heatmap", async (open) => {
    const input = data("darshan/synthetic.parser.txt");
    const page = await open(writeReport(input), tab);
    await choose(page, { "Time bins": 7 });
    await assertSameCells(page, "io.bytes", input);
    await choose(page, { Values: true });
    const svg = String((await downloadFrom(page.locator(".heatmap"), "SVG")).contents);
    assert.match(svg, />[\d.]+[KMG]i<.*>Bytes \[[KMG]iB\]</s);
    assert.doesNotMatch(svg, />[\d.]+[kMG]</);
    await choose(page, { Layer: "STDIO" });
    await assertSameCells(page, "io.bytes", input, "--layer", "stdio");
});

pageTest("a row has the device's name on screen and its id in data, and Enter opens its chart", async (open) => {
    const page = await open(writeReport(data("hws/before.yaml")), tab);
    const card = page.locator(".heatmap");
    assert.deepEqual((await dataOf(card)).rows, ["cpu_device", "gpu_nvidia_device_0_23"]);
    assert.equal(await card.locator("h3").textContent(), "before  —  Power");
    for (const key of ["ArrowDown", "ArrowDown"]) await card.locator(".chart").press(key);
    assert.match(await page.getByRole("tooltip").textContent(), /GPU 0/);
    await page.keyboard.press("Enter");
    assert.match(await page.locator(".revealed h3").textContent(), /^GPU 0.*Power$/);
});

pageTest("gaps and pauses", async (open) => {
    const input = data("hws/odd_values.yaml");
    await assertSameCells(await open(writeReport(input), tab), "power.power_usage", input);
});

pageTest("the difference of two runs", async (open) => {
    const pair = [data("hws/before.yaml"), data("hws/after.yaml")];
    const page = await open(writeReport(...pair), tab);
    await choose(page, { Run: "after", Minus: "before" });
    await assertSameCells(page, "power.power_usage", ...pair, "--difference");
});

pageTest("I/O operations and bytes", async (open) => {
    const input = trace();
    const page = await open(writeReport(input), tab);
    const { cells } = await assertSameCells(page, "io.ops", input);
    assert.equal(
        cells.flat().reduce((sum, count) => sum + count),
        160,
    );
    await choose(page, {
        Show: "I/O bytes",
        Layer: "POSIX plus MPI-IO",
        Operations: "writes",
        Rows: "hosts",
        "Time bins": 5,
    });
    const options = [input, "--layer", "both", "--ops", "write", "--group-by", "host"];
    await assertSameCells(page, "io.bytes", ...options);
    const csv = await downloadFrom(page.locator(".heatmap"), "Data (CSV)");
    assert.equal(String(csv.contents), hwsReport("--heatmap", "io.bytes", "--format", "csv", "--xbins", 5, ...options));
});

pageTest(
    "amplify widens the odd row and changes no number; hover names a cell, and a click opens its chart",
    async (open) => {
        const page = await open(writeReport(job(12)), tab);
        const card = page.locator(".heatmap");
        const yellowCells = async () =>
            String((await downloadFrom(card, "SVG")).contents).match(/rgb\(253,231,37\)/g).length - 1;
        await choose(page, { "Time bins": 1, Values: true });
        const plain = await dataOf(card);
        assert.equal(await yellowCells(), 1);
        await choose(page, { "Thicken odd rows": 2 });
        assert.equal(await yellowCells(), 5);
        assert.deepEqual(await dataOf(card), plain);
        assert.match(String((await downloadFrom(card, "SVG")).contents), />302</);

        const { height } = await card.locator(".chart").boundingBox();
        const position = { x: 300, y: 8 + ((height - 48) * 5.5) / 12 };
        await card.locator(".chart").hover({ position });
        assert.match(await page.getByRole("tooltip").textContent(), /Rank 5.*302/);
        await card.locator(".chart").click({ position });
        assert.equal(
            await page.locator(".revealed h3").getAttribute("title"),
            "Rank 5  ·  gpu_0  —  power.power_usage",
        );
    },
);

pageTest("what cannot be shown says why", async (open) => {
    const page = await open(writeReport(job(2)), tab);
    await choose(page, { Rows: "hosts" });
    assert.match(await page.locator(".heatmap").textContent(), /^Heatmap.*--ranks-per-node/);
    await choose(page, { Rows: "ranks", "Time bins": 1e9 });
    assert.match(await page.locator(".heatmap").textContent(), /at most 10,000 time bins/);
    await choose(page, { "Time bins": 3 });
    assert.equal((await dataOf(page.locator(".heatmap"))).cells[0].length, 3);
});

pageTest("the notes on units, ranks and rows without a counterpart", async (open) => {
    const device = (name, unit) => ({ device: name, times: [0, 1e6], series: { "a.b": [unit, [1, 2]] } });
    const first = recording("first.yaml", device("x", "V"), device("y", "mV"), device("z", "V"));
    const second = recording("second.yaml", device("x", "V"));
    const page = await open(writeReport(first, second), tab);
    await choose(page, { Run: "second", Minus: "first", Rows: "ranks", "Time bins": 3 });
    const { notes } = await assertSameCells(page, "a.b", first, second, "--difference", "--group-by", "rank");
    assert.equal(notes.length, 4);

    await choose(page, { Run: "first" });
    await page.getByRole("checkbox", { name: "x", exact: true }).uncheck();
    await drawn(page);
    assert.equal((await dataOf(page.locator(".heatmap"))).measure, "Mean B [mV]");
});

pageTest("a trace that is narrowed to some ranks offers only its layers", async (open) => {
    const input = [trace(["POSIX"]), "--rank", 4, "--rank", 1, "--rank", 2];
    const page = await open(writeReport(...input), tab);
    await choose(page, { "Row bins": 2 });
    assert.deepEqual((await assertSameCells(page, "io.ops", ...input, "--ybins", 2)).rows, ["1-2", "4"]);
    const layers = page.locator("#content").getByLabel("Layer", { exact: true }).locator("option");
    assert.deepEqual(await layers.allTextContents(), ["POSIX"]);
});

pageTest("a reduced trace says how it was reduced, in the page and in every export", async (open) => {
    const page = await open(writeReport(trace(), "--max-points", 5), tab);
    const card = page.locator(".heatmap");
    assert.deepEqual(await page.locator("#header .badge").allTextContents(), [
        "Reduced to the extremes of each series, at most 5 points",
        "Reduced to sums of I/O operations, in 5 time steps",
    ]);
    assert.match(String((await downloadFrom(card, "SVG")).contents), /Reduced to sums/);
    assert.deepEqual((await dataOf(card)).reduced, { max_points: 5 });
    assert.equal((await downloadFrom(card, "Data (CSV)")).name, "heatmap_io_io_ops_reduced.csv");
});

pageTest("cells and their values have core's colours, amplified or not", async (open) => {
    const files = [job(12)];
    const page = await open(writeReport(...files), tab);
    for (const [colorMap, amplify] of Object.entries({ viridis: 0, hot: 1, greys: 3 })) {
        await choose(page, { "Time bins": 17, Values: true, Colours: colorMap, "Thicken odd rows": amplify });
        const svg = String((await downloadFrom(page.locator(".heatmap"), "SVG")).contents);
        const cells = [.../crispEdges">.*?<\/g>/.exec(svg)[0].matchAll(/rgb\((\d+),(\d+),(\d+)\)/g)];
        const texts = [...svg.matchAll(/fill="#(000000|ffffff)">\d+</g)];
        const expected = oracle("colors", { files, timeBins: 17, colorMap, amplify });
        assert.deepEqual([cells.length, texts.length], [expected.length, expected.length]);
        expected.forEach(({ cell, text }, index) => {
            // The page looks colours up in 256 steps.
            const misses = [16, 8, 0].map((shift, channel) =>
                Math.abs(cells[index][channel + 1] - ((cell >> shift) & 0xff)),
            );
            assert.ok(Math.max(...misses) <= 3, `${colorMap}, cell ${index}`);
            assert.equal(parseInt(texts[index][1], 16), text);
        });
    }
});

pageTest("another metric ends a zoom of the band's values", async (open) => {
    const page = await open(writeReport(job(8)), tab);
    const reset = page.getByRole("button", { name: "Reset the zoom" });
    await drag(page.locator(".band"), [0.5, 0.2], [0.5, 0.6]);
    assert.equal(await reset.isVisible(), true);
    await choose(page, { Show: "Temperature [°C]" });
    assert.equal(await reset.isVisible(), false);
});

pageTest("the band lines up with rows that have long names", async (open) => {
    const page = await open(writeReport(data("hws/before.yaml")), tab);
    await page.locator(".heatmap .chart").hover();
    const [above, below] = await page.locator(".cursor-line").evaluateAll((all) => all.map(({ style }) => style.left));
    assert.ok(Math.abs(parseFloat(above) - parseFloat(below)) < 0.01, `${above} and ${below}`);
});
