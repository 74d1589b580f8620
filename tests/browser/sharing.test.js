// The report as a file that is mailed: share links, the network, and names that look like markup.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
    cardTitles,
    colouredPixels,
    dataOf,
    downloadFrom,
    drag,
    openTab,
    pageTest,
    press,
    tabNames,
} from "./support/page.js";
import { data, powerPlot, recording, root, writeInput, writeReport } from "./support/program.js";
import { fragmentOf, sharedState, shareFragment } from "./support/share.js";

const pair = [data("hws/before.yaml"), data("hws/after.yaml")];
const report = writeReport(...pair);

pageTest("a share link restores the tab, filters, zoom, labels, selection and custom plots", async (open) => {
    const page = await open(writeReport(...pair, "--custom-plots", powerPlot()));
    await openTab(page, "Energy and Power");
    await page.getByRole("checkbox", { name: "cpu_device" }).uncheck();
    await page.getByLabel("Name of run 2").fill("tuned ✓");
    await page.keyboard.press("Enter");
    await page.getByLabel("Show before").uncheck();
    await drag(page.locator(".card").first(), [0.3, 0.2], [0.6, 0.6]);

    const restored = await open(report, await shareFragment(page));
    assert.deepEqual(await cardTitles(restored), await cardTitles(page));
    assert.deepEqual(await dataOf(restored.locator(".card").first()), await dataOf(page.locator(".card").first()));
    await openTab(restored, "Custom Plots");
    assert.equal(await restored.getByLabel("Plot title").inputValue(), "GPU power draw");
});

pageTest("a link of the first version keeps opening", async (open) => {
    const heatmap = {
        run: 0,
        subtrahend: null,
        what: "",
        timeBins: 0,
        rankBins: 0,
        rows: "automatic",
        cell: "mean",
        layers: "posix",
        operations: "both",
        sortByDeviation: false,
        colorMap: "viridis",
        showValues: false,
        amplify: 0,
    };
    const runs = ["old", "new"].map((label) => ({ label, selected: true, showEvents: false }));
    const filters = { hiddenDevices: ["none/1/cpu_device"], hiddenMetrics: [], collapsed: [] };
    const state = {
        tab: "All",
        summaryRun: 0,
        runs,
        ...filters,
        linkedZoom: true,
        zoom: [2, 5],
        ownZooms: [],
        customPlots: [],
        heatmap,
    };
    const { meta, series, view } = await dataOf((await open(report, fragmentOf(state))).locator(".card").first());
    assert.deepEqual([meta.device, series[1].label, view.x_range], ["gpu_nvidia_device_0_23", "new", [2, 5]]);
});

pageTest("a damaged link gives a notice and the default view", async (open) => {
    const state = { ...(await sharedState(await open(report))), tab: "All" };
    const whole = fragmentOf(state);
    const cases = [
        [whole.slice(0, -40), /damaged/],
        ["#%zz", /damaged/],
        [fragmentOf({ ...state, zoom: "far" }), /damaged/],
        [fragmentOf({ ...state, runs: [] }), /other runs/],
        [whole.replace("#v1", "#v2"), /newer/],
    ];
    for (const [fragment, reason] of cases) {
        const page = await open(report, fragment);
        assert.match(await page.getByRole("alert").textContent(), reason);
        assert.equal(await page.getByRole("tab", { selected: true }).textContent(), "Summary");
    }
});

pageTest("names stay text in the page and in its SVG", async (open) => {
    const name = "</script><b id=markup>&amp;<!--";
    const series = { [`power.${name}`]: [name, [1, 2]], "power.power_usage": ["W", [1, 2]] };
    const input = recording("<b id=markup>.yaml", {
        device: `${name}\u0001`,
        times: [0, 1],
        series,
        events: [[0.5, name]],
    });
    const plots = {
        custom_plots: [
            { title: name, series: [{ group: "power", metric: name, device: `${name}\u0001`, color: "url(#x)" }] },
        ],
    };
    const files = [
        "--custom-plots",
        writeInput("p.json", JSON.stringify(plots)),
        "--view-config",
        writeInput("v.yaml", `views: [{name: "${name}"}]`),
    ];
    const page = await open(writeReport(input, input.replace(/\/(?=[^/]*$)/, "/./"), "--title", name, ...files));
    assert.equal(await page.title(), name);
    assert.ok((await tabNames(page)).includes(name));
    for (const tab of await tabNames(page)) {
        await openTab(page, tab);
        assert.equal(await page.locator("#markup").count(), 0, tab);
    }
    const markup = String((await downloadFrom(page.locator(".card"), "SVG")).contents);
    const parsed = await page.evaluate((text) => {
        const svg = new DOMParser().parseFromString(text, "image/svg+xml");
        return {
            title: svg.querySelector("title").textContent,
            strays: svg.querySelectorAll("b, script, parsererror").length,
        };
    }, markup);
    assert.deepEqual(parsed, { title: name, strays: 0 });
    assert.doesNotMatch(markup, /url\(#x\)/);
});

pageTest("the page forbids every request, and carries the licences", async (open) => {
    const page = await open(report);
    const policy = await page.locator("meta[http-equiv=Content-Security-Policy]").getAttribute("content");
    assert.match(policy, /^default-src 'none'/);
    assert.doesNotMatch(policy, /http|unsafe|\*/);
    await press(page, "Help");
    assert.match(
        await page.locator("dialog pre").textContent(),
        /uPlot.*Permission is hereby.*lz-string.*Permission is hereby/s,
    );
});

pageTest("a file that was cut short says so", async (open) => {
    const whole = readFileSync(report, "utf8");
    const page = await open(writeInput("cut.html", whole.slice(0, whole.indexOf('id="block-0"') + 100)), "#tab=All");
    assert.match(await page.locator(".card").first().textContent(), /cut short/);
});

const { version } = JSON.parse(readFileSync(join(root, "node_modules/uplot/package.json")));
const libraryUrl = `https://cdn.jsdelivr.net/npm/uplot@${version}/dist/uPlot.iife.min.js`;

pageTest(
    "--cdn links the version that is otherwise embedded, with its hash",
    async (open) => {
        const linked = writeReport(...pair, "--cdn");
        assert.ok(readFileSync(linked).length < readFileSync(report).length - 40_000);
        const page = await open(linked, "#tab=All");
        assert.match(await page.locator(`script[src="${libraryUrl}"]`).getAttribute("integrity"), /^sha384-/);
        assert.ok((await colouredPixels(page))[0] > 100);
    },
    { [libraryUrl]: join(root, "node_modules/uplot/dist/uPlot.iife.min.js") },
);
