import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dataOf, downloaded, drawn, downloadFrom, pageTest, press } from "./support/page.js";
import { data, exportedPlots, plotsWithoutRunNames, recording, writeInput, writeReport } from "./support/program.js";

const tab = "#tab=Custom Plots";
const gpu = (watts) => ({
    times: [0, 1],
    series: { "power.draw": ["W", watts], "heat.core": ["°C", [40, 41]] },
    events: [[0.5, "solve"]],
});
const twice = recording("twice.yaml", gpu([1, 2]), gpu([3, 4]));
const report = writeReport(twice);

async function addSeries(page, metric, sampler) {
    await press(page, "+ Add Series");
    await page.getByRole("dialog").getByRole("button", { name: metric }).click();
    await press(page.getByRole("dialog"), sampler);
    await press(page, "Add");
}

async function exportedFile(page) {
    const { name, contents } = await downloaded(page, () => press(page, "Export"));
    assert.equal(name, "custom_plots.json");
    return String(contents);
}

async function importText(page, text) {
    await page.locator("[type=file]").setInputFiles(writeInput("plots.json", text));
    const notice = await page.locator(".notice").textContent();
    await press(page, "Dismiss");
    return notice;
}

pageTest(
    "a second unit gets the right axis, one series can stand against another, and deleting can be undone",
    async (open) => {
        const page = await open(report, tab);
        assert.equal(await page.getByRole("button", { name: "Export" }).isDisabled(), true);
        await press(page, "+ New Plot");
        await addSeries(page, "Core", "gpu_0");
        const offered = async () => {
            await press(page, "+ Add Series");
            const options = await page.locator(".option:enabled").allTextContents();
            await press(page, "Cancel");
            return options;
        };
        assert.deepEqual(await offered(), ["Core", "Draw"]);
        await addSeries(page, "Draw", "gpu_0");
        assert.match(
            String((await downloadFrom(page.locator(".card"), "SVG")).contents),
            />Core \[°C\]<.*>Draw \[W\]</s,
        );
        await page.getByLabel("X axis").selectOption({ label: "against Draw" });
        await page.locator(".against circle").first().waitFor();
        await page.getByLabel("Plot title").fill("温度");
        await page.getByLabel("X axis").selectOption({ label: "against the time" });
        await page.getByLabel("Colour of gpu_0 · Core").fill("#123456");
        await drawn(page);
        const image = await downloadFrom(page.locator(".card"), "SVG");
        assert.ok(String(image.contents).includes("#123456"));
        assert.equal(image.name, "温度.svg");
        await press(page, "+ New Plot");
        await page.getByRole("button", { name: "Delete plot" }).first().dblclick();
        assert.equal(await page.locator(".card").count(), 1);
        await press(page, "Undo");
        assert.equal(await page.getByLabel("Plot title").first().inputValue(), "温度");
        await press(page.locator(".card").last(), "Delete plot");
        await page.getByRole("checkbox", { name: "heat" }).uncheck();
        assert.deepEqual(await offered(), ["Draw"]);
    },
);

pageTest("hovering a device previews its curve, and Cancel adds nothing", async (open) => {
    const page = await open(report, tab);
    await press(page, "+ New Plot");
    await press(page, "+ Add Series");
    await page.getByRole("button", { name: "Draw" }).click();
    assert.equal(await page.locator("dialog canvas").isVisible(), false);
    await page.getByRole("button", { name: "gpu_0 #2" }).hover();
    await page.locator("dialog canvas").waitFor();
    await press(page, "Cancel");
    assert.equal(await page.locator(".chip").count(), 0);
});

pageTest("a plot of a repeated device goes through its file into the command line and back", async (open) => {
    const page = await open(report, tab);
    await press(page, "+ New Plot");
    await page.getByLabel("Plot title").fill("Both");
    await addSeries(page, "Draw", "gpu_0 #2");
    await addSeries(page, "Draw", "gpu_0");
    await page.getByRole("checkbox", { name: "gpu_0 #2 · Draw" }).check();
    await drawn(page);
    const built = await dataOf(page.locator(".card"));
    assert.deepEqual(
        built.series.map((one) => [one.data.y, one.events.length]),
        [
            [[3, 4], 1],
            [[1, 2], 0],
        ],
    );

    const file = await exportedFile(page);
    assert.deepEqual(exportedPlots(twice, "--custom-plots", writeInput("plots.json", file)).get("Both.json"), built);
    await importText(page, file);
    assert.deepEqual(await dataOf(page.locator(".card").nth(1)), built);

    await page.getByRole("checkbox", { name: "power" }).uncheck();
    await page.getByText("No plots match the current filters.").waitFor();
    await page.getByRole("checkbox", { name: "power" }).check();
    await press(page.locator(".card").first(), "Delete plot");
    assert.equal(await page.locator(".card").count(), 1);
});

pageTest("Import and --custom-plots read the Python tool's file alike", async (open) => {
    const input = data("hws/mpi_4_ranks.yaml");
    const sample = readFileSync(data("config/custom_plots_mpi_compare.json"), "utf8");
    const file = writeInput("plots.json", sample.replaceAll("gpu_nvidia_device_0", "gpu_nvidia_device_0_23"));
    const inputs = [input, writeInput("other.yaml", readFileSync(input))];
    const preloaded = await exportedFile(await open(writeReport(...inputs, "--custom-plots", file), tab));
    assert.deepEqual(plotsWithoutRunNames(preloaded).custom_plots[0], JSON.parse(readFileSync(file)).custom_plots[0]);
    const page = await open(writeReport(...inputs), tab);
    await importText(page, readFileSync(file, "utf8").replaceAll('"rank": "0"', '"rank": 0'));
    assert.equal(await exportedFile(page), preloaded);
});

pageTest("imported plots find their runs by name, and otherwise by position", async (open) => {
    const [low, high, other] = ["low", "high", "other"].map((name, index) =>
        recording(`${name}.yaml`, gpu([index, index])),
    );
    const first = await open(writeReport(low, high), tab);
    await press(first, "+ New Plot");
    await addSeries(first, "Draw", "high · gpu_0");
    const file = await exportedFile(first);
    for (const [inputs, wanted] of [
        [[high, low], "high"],
        [[low, other], "other"],
    ]) {
        const page = await open(writeReport(...inputs), tab);
        await importText(page, file);
        assert.equal(await page.locator(".chip").textContent(), `${wanted} · gpu_0 · Draw`);
        const written = exportedPlots(...inputs, "--custom-plots", writeInput("plots.json", file));
        assert.equal(written.get("custom_plot.json").series[0].meta.source, wanted);
    }
});

pageTest(
    "a plot against a metric names the series that lack it, and without any goes back to the time",
    async (open) => {
        const cpu = { device: "cpu", times: [0, 1], series: { "power.draw": ["W", [5, 6]] } };
        const page = await open(writeReport(recording("node.yaml", gpu([1, 2]), cpu)), tab);
        await press(page, "+ New Plot");
        await addSeries(page, "Draw", "gpu_0");
        await page.getByLabel("X axis").selectOption({ label: "against Core" });
        await addSeries(page, "Draw", "CPU");
        await page.getByText("CPU · Draw is left out: its device has no Core.").waitFor();
        await press(page, "Remove gpu_0 · Draw");
        assert.deepEqual((await dataOf(page.locator(".card"))).series[0].data.y, [5, 6]);
        assert.equal(JSON.parse(await exportedFile(page)).custom_plots[0].against, undefined);
    },
);

pageTest("Import names what it skips, and refuses what is no such file", async (open) => {
    const page = await open(report, tab);
    assert.match(await importText(page, "{ broken"), /plots\.json: .*JSON/);
    assert.match(await importText(page, "[]"), /no list "custom_plots"/);
    const series = [
        ["power", "draw"],
        ["heat", "core"],
        ["no", "such"],
    ].map(([group, metric]) => ({ group, metric, device: "gpu_0" }));
    const notice = await importText(page, `\ufeff${JSON.stringify({ custom_plots: [{ series }] })}`);
    assert.match(notice, /heat\.core.*is in "°C".*\n.*not found in data: no\.such/);
    assert.equal(await page.locator(".chip").count(), 1);
});
