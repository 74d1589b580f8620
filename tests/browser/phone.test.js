// The report on a screen of 390 pixels.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { drag, drawn, openTab, pageTest, press, tabNames } from "./support/page.js";
import { data, job, powerPlot, recording, writeInput, writeReport, yamlText } from "./support/program.js";

const phone = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };

const pair = ["before", "after"].map((name) =>
    writeInput(`job_4711_with_a_long_name_${name}.yaml`, readFileSync(data(`hws/${name}.yaml`))),
);
const report = writeReport(...pair, "--custom-plots", powerPlot());

/** What sticks out of the screen or is cut short. The tabs and wide tables have scroll bars of their own. */
function misfits() {
    const shown = (selector) =>
        [...document.querySelectorAll(selector)].filter((one) => one.getClientRects().length > 0);
    const sticksOut = (element) => {
        const { left, right } = element.getBoundingClientRect();
        return (
            (left < -0.5 || right > 390.5) &&
            !element.parentElement.closest("[role=tablist], .table-holder, .timeline-bar, svg")
        );
    };
    const isCut = ({ scrollWidth, clientWidth }) => scrollWidth > clientWidth + 1;
    return [
        ...shown("#header *, #tabs *, .card *, .toolbar *, .coverage *, .box, .tile, dialog *").filter(sticksOut),
        ...shown("html, #content, dialog, .card > *, .card h3, .statistics th, .legend span, .tile").filter(isCut),
    ].map((element) => element.outerHTML.slice(0, 120));
}

async function assertFits(page, where) {
    await drawn(page);
    assert.deepEqual(await page.evaluate(misfits), [], where);
}

pageTest("each tab fits", async (open) => {
    for (const path of [report, writeReport(job(3))]) {
        const page = await open(path, "", phone);
        for (const tab of await tabNames(page)) {
            await openTab(page, tab);
            await assertFits(page, tab);
        }
    }
});

pageTest("a custom plot fits with a zoom, a measured range, its picker and another x axis", async (open) => {
    const page = await open(report, "#tab=Custom Plots", phone);
    const card = page.locator(".card");
    assert.ok((await page.getByLabel("Plot title").boundingBox()).width > 250);
    await drag(card, [0.3, 0.4], [0.8, 0.4]);
    await page.keyboard.down("Shift");
    await drag(card, [0.4, 0.4], [0.6, 0.4]);
    await page.keyboard.up("Shift");
    await card.locator("caption").waitFor();
    await assertFits(page, "measured");
    await press(page, "+ Add Series");
    await assertFits(page, "picker");
    await press(page, "Cancel");
    await page.getByLabel("X axis").selectOption({ index: 1 });
    await assertFits(page, "against");
    await press(page, "Help");
    await assertFits(page, "help");
});

pageTest("the filters are in a drawer", async (open) => {
    const page = await open(report, "#tab=All", phone);
    assert.equal(await page.locator("#sidebar").isVisible(), false);
    await press(page, "Filters");
    assert.equal(await page.locator("#sidebar").isVisible(), true);
});

pageTest("a legend of states shows all its lines", async (open) => {
    const states = ["waiting for the data loader", "waiting for the network", "writing a checkpoint", "computing"];
    const series = { "a.state": ["string", states.map(yamlText)] };
    const page = await open(writeReport(recording("states.yaml", { times: [0, 1, 2, 3], series })), "#tab=All", phone);
    const [shown, whole] = await page
        .locator(".card > footer")
        .evaluate((footer) => [footer.clientHeight, footer.scrollHeight]);
    assert.ok(shown > 30 && shown === whole, `${shown} of ${whole}`);
});
