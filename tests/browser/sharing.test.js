// The report as a file that is mailed: share links, the network, and the reader's locale.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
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
import { data, powerPlot, writeInput, writeReport } from "./support/program.js";
import { fragmentOf, sharedState, shareFragment } from "./support/share.js";

const pair = [data("hws/before.yaml"), data("hws/after.yaml")];
const report = writeReport(...pair);

pageTest("a share link restores the tab, filters, zoom, labels, selection and custom plots", async (open) => {
    const page = await open(writeReport(...pair, "--custom-plots", powerPlot()));
    await openTab(page, "Energy and Power");
    await page.getByRole("checkbox", { name: "CPU", exact: true }).uncheck();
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
        assert.equal(await page.getByRole("tab", { selected: true }).textContent(), "Comparison");
    }
});

pageTest("the notice leaves when a good link is pasted after a damaged one", async (open) => {
    const page = await open(report, "#damaged");
    await page.getByRole("alert").waitFor();
    await page.evaluate(() => (location.hash = "#tab=All"));
    await page.getByRole("alert").waitFor({ state: "detached" });
});

/** The text of every tab, with the tooltip, the image and the data of its first chart. */
async function everythingRead(page) {
    const texts = [];
    for (const tab of await tabNames(page)) {
        await openTab(page, tab);
        const card = page.locator(".card").first();
        if (await card.count()) {
            await card.locator(".chart").hover({ position: { x: 200, y: 60 } });
            texts.push(await page.getByRole("tooltip").textContent());
            for (const item of ["SVG", "Data (JSON)"]) texts.push(String((await downloadFrom(card, item)).contents));
            await drag(card, [0.3, 0.3], [0.7, 0.3]);
        }
        texts.push(await page.locator("#app").innerText());
    }
    return texts;
}

pageTest("a German browser in another time zone shows the same", async (open) => {
    const path = writeReport(...pair, "--metric", "power", "--align", "clock", "--custom-plots", powerPlot());
    const german = await open(path, "", { locale: "de-DE", timezoneId: "Asia/Kathmandu" });
    assert.deepEqual(await german.evaluate(() => [(1234.5).toLocaleString(), new Date(2026, 0).getTimezoneOffset()]), [
        "1.234,5",
        -345,
    ]);
    const expected = await everythingRead(await open(path, "", { locale: "en-US", timezoneId: "UTC" }));
    assert.deepEqual(await everythingRead(german), expected);
});

pageTest("the page forbids every request, and carries the licences", async (open) => {
    const page = await open(report);
    const policy = await page.locator("meta[http-equiv=Content-Security-Policy]").getAttribute("content");
    assert.match(policy, /^default-src 'none'/);
    assert.doesNotMatch(policy, /http|unsafe|\*/);
    await press(page, "Help");
    assert.match(await page.locator("dialog pre").textContent(), /lz-string.*Permission is hereby/s);
});

pageTest("a file that was cut short says so", async (open) => {
    const whole = readFileSync(report, "utf8");
    const page = await open(writeInput("cut.html", whole.slice(0, whole.indexOf('id="block-0"') + 100)), "#tab=All");
    assert.match(await page.locator(".card").first().textContent(), /cut short/);

    // Cut before the page's script, nothing is left that could notice.
    const early = writeInput("cut.html", whole.slice(0, whole.indexOf('id="index"') + 100));
    await page.goto(pathToFileURL(early).href);
    await page.getByText("It needs the whole file").waitFor();
});

pageTest("--cdn is accepted, and the page still needs no network", async (open) => {
    const page = await open(writeReport(...pair, "--cdn"), "#tab=All");
    assert.ok((await colouredPixels(page))[0] > 100);
});
