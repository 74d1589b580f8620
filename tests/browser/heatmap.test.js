// The page's re-binning against --heatmap.

import assert from "node:assert/strict";
import { assertClose, dataOf, downloadFrom, drag, drawn, pageTest } from "./support/page.js";
import { data, hwsReport, job, sequence, writeInput, writeReport } from "./support/program.js";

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

function trace() {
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
    const layers = ["POSIX", "MPIIO"].flatMap((layer) => [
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
    await choose(page, { Rows: "devices", "Rank bins": 3, Cell: "maximum", "Sort by deviation": true });
    const options = [...input, "--group-by", "device", "--ybins", 3, "--cell", "max", "--sort-rows"];
    const whole = await assertSameCells(page, "power.power_usage", ...options);

    await drag(page.locator(".heatmap"), [0.4, 0.3], [0.6, 0.3]);
    const edges = (await dataOf(page.locator(".band"))).x_edges_s;
    assert.ok(edges[0] > whole.x_edges_s[0]);
    await assertSameCells(page, "power.power_usage", ...options, "--range", `${edges[0]}:${edges[9]}`);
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
        Metric: "I/O bytes",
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
        await choose(page, { Amplify: 2 });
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
    assert.match(await page.locator(".heatmap").textContent(), /--ranks-per-node/);
    await choose(page, { Rows: "ranks", "Time bins": 1e9 });
    assert.match(await page.locator(".heatmap").textContent(), /at most 10,000 time bins/);
    await choose(page, { "Time bins": 3 });
    assert.equal((await dataOf(page.locator(".heatmap"))).cells[0].length, 3);
});
