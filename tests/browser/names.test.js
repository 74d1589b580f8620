// Names from a user's file stay text, wherever the page puts them.

import assert from "node:assert/strict";
import { oddNames } from "./support/names.js";
import {
    clipboard,
    dataOf,
    downloaded,
    downloadFrom,
    drawn,
    openTab,
    pageTest,
    press,
    printWindow,
    tabNames,
} from "./support/page.js";
import { exportedPlots, hwsReport, sampler, writeInput, writeReport, yamlText } from "./support/program.js";
import { shareFragment } from "./support/share.js";

const inXml = (name) => name.replace(/[\p{Cc}\ufffe]/gu, "\ufffd");

/** Two runs in which the name is a device, a group, a metric, a unit, a state, a fact, an event and the file's name. */
function recordings(name) {
    const series = {
        [`${name}.${name}`]: [name, [1, 2]],
        "power.power_usage": ["W", [1, 2]],
        "z.state": ["string", [yamlText(name), '"b"']],
    };
    // hws writes an event's name as it is, on one line.
    const events = [[0.5, name.replace(/[\n\r]/g, " ")]];
    const fact = `general:\n  ${yamlText(name)}:\n    unit: "string"\n    values: ${yamlText(name)}\n`;
    const text = sampler({ device: name, times: [0, 1], series, events }) + fact;
    return [1, 2].map((run) => writeInput(`${name.replaceAll("/", "|")}${run}.yaml`, text));
}

function customPlots(name) {
    const series = [{ group: name, metric: name, device: name, color: "url(#x)" }];
    return writeInput("plots.json", JSON.stringify({ custom_plots: [{ title: name, series, event_series: series }] }));
}

async function assertNoMarkup(page, where) {
    assert.equal(await page.locator("#markup, #app script").count(), 0, where);
}

async function assertTextInImage(card, name) {
    const file = await downloadFrom(card, "SVG");
    assert.match(file.name, /^[\p{L}\p{M}\w-]+\.svg$/u);
    assert.doesNotMatch(String(file.contents), /url\(#x\)/);
    const { title, strays } = await card.evaluate((_, markup) => {
        const svg = new DOMParser().parseFromString(markup, "image/svg+xml");
        return {
            title: svg.querySelector("title").textContent,
            strays: svg.querySelectorAll("b, i, script, parsererror").length,
        };
    }, String(file.contents));
    assert.ok(title.includes(inXml(name)), title);
    assert.equal(strays, 0);
}

async function assertNoFormulas(page) {
    for (const table of await page.locator(".box-table").all()) {
        await press(table, "Copy table");
        const rows = (await clipboard(page))
            .replace(/\n$/, "")
            .split("\n")
            .map((line) => line.split("\t"));
        await press(page, "Dismiss");
        assert.equal(rows.length, await table.locator("tr").count());
        assert.ok(rows.every((cells) => cells.length === rows[0].length));
        assert.deepEqual(
            rows.flat().filter((cell) => /^\s*[=+\-@]/.test(cell) && Number.isNaN(Number(cell))),
            [],
        );
    }
}

// The first holds every odd name. The others matter only as a whole.
for (const name of [`=${oddNames.join("")}`, "-1", "__proto__", "constructor"]) {
    pageTest(`${JSON.stringify(name.slice(0, 12))} in every tab, tooltip, download and copied table`, async (open) => {
        const inputs = recordings(name);
        const plots = ["--custom-plots", customPlots(name)];
        const views = writeInput("views.yaml", `views: [{name: ${yamlText(name)}, group_by: [device, group]}]`);
        const report = writeReport(...inputs, ...plots, `--title=${name}`, "--view-config", views);
        const page = await open(report, "", { viewport: { width: 1400, height: 1400 } });
        assert.equal(await page.locator("h1").textContent(), name);

        await page.getByText("Device info").click();
        await page.locator(".facts").first().waitFor();
        assert.deepEqual(
            (await page.locator(".facts dt, .facts dd").allTextContents()).filter((text) => text === name).length,
            6,
        );
        const card = page.locator(".card", { has: page.locator("h3", { hasNotText: /Power$|State$/ }) });
        await assertTextInImage(card, name);
        const file = await downloadFrom(card, "Data (JSON)");
        assert.deepEqual(JSON.parse(file.contents), exportedPlots(...inputs).get(file.name));
        assert.deepEqual(JSON.parse(file.contents).meta, { device: name, rank: "none", group: name, metric: name });
        assert.ok((await page.locator(".legend > span").allTextContents()).includes(name));

        assert.ok((await tabNames(page)).includes(name));
        for (const tab of await page.getByRole("tab").all()) {
            await tab.click();
            await assertNoFormulas(page);
            await assertNoMarkup(page, await tab.textContent());
        }

        const custom = page.locator(".card");
        await custom.locator(".chart").hover();
        assert.ok((await page.getByRole("tooltip").textContent()).includes(name));
        await assertNoMarkup(page, "tooltip");
        await assertTextInImage(custom, name);
        const popup = await printWindow(custom);
        assert.equal(await popup.locator("svg > title").textContent(), inXml(name));
        await assertNoMarkup(popup, "print window");
        await popup.close();
        const exported = JSON.parse((await downloaded(page, () => press(page, "Export"))).contents);
        assert.equal(exported.custom_plots[0].series[0].device, name);
        const restored = await open(report, await shareFragment(page));
        assert.deepEqual(await dataOf(restored.locator(".card")), await dataOf(custom));

        const mapped = await open(report, "#tab=Heatmap");
        await mapped.getByLabel("Time bins").fill("1");
        await mapped.getByLabel("Time bins").blur();
        await drawn(mapped);
        const csv = await downloadFrom(mapped.locator(".heatmap"), "Data (CSV)");
        assert.match(csv.name, /^[\w-]+\.csv$/);
        assert.equal(
            String(csv.contents),
            hwsReport("--heatmap", "power.power_usage", "--format", "csv", "--xbins", 1, inputs[0]),
        );
    });
}

pageTest("the hosts and files of a trace", async (open) => {
    const name = "=<b id=markup>&</script>";
    const trace = [
        "# darshan log version: 3.21",
        "# nprocs: 1",
        "# DXT_POSIX module data",
        `# DXT, file_id: 1, file_name: ${name}`,
        `# DXT, rank: 0, hostname: ${name}`,
        "# DXT, write_count: 1, read_count: 0",
        " X_POSIX 0 write 0 0 10 0.1 0.2",
        "",
    ];
    const page = await open(writeReport(writeInput("io.txt", trace.join("\n"))));
    assert.ok((await page.locator("td").allTextContents()).includes(name));
    await assertNoFormulas(page);
    await openTab(page, "Heatmap");
    await page.getByLabel("Rows", { exact: true }).selectOption({ label: "hosts" });
    await drawn(page);
    await page.locator(".heatmap .chart").hover();
    assert.ok((await page.getByRole("tooltip").textContent()).includes(name));
    await assertNoMarkup(page, "heatmap");
    assert.ok(String((await downloadFrom(page.locator(".heatmap"), "Data (CSV)")).contents).includes(`\n'${name},`));
});

pageTest("the stages of a profile, and the counters and units of perf logs", async (open) => {
    const name = "=<b id=markup>\t=1\n@2";
    const profile = (seconds) =>
        JSON.stringify({ pipeline: name, system: { cpu_name: name }, stages: [{ name, wall_time_s: seconds }] });
    const counter = (count) =>
        [name, "cycles"]
            .map(
                (event) =>
                    `${JSON.stringify({ "counter-value": String(count), unit: name, event, "pcnt-running": 100 })}\n`,
            )
            .join("");
    for (const [textOf, tabs] of [
        [profile, ["Summary", "Comparison"]],
        [counter, ["Summary", "Matrix"]],
    ]) {
        const inputs = ["a-1", "a-2", "a-4", "b-1", "b-2", "b-4"].map((stem, index) =>
            writeInput(`${stem}.json`, textOf(index + 1)),
        );
        const page = await open(writeReport(...inputs));
        for (const tab of tabs) {
            await openTab(page, tab);
            assert.ok((await page.locator("#content").textContent()).includes("<b id=markup>"), tab);
            await assertNoMarkup(page, tab);
            await assertNoFormulas(page);
        }
    }
});
