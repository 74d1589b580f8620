// What the page says must stay true whatever the reader ticks, points at or is sent.

import assert from "node:assert/strict";
import { openTab, pageTest, press } from "./support/page.js";
import { recording, sequence, writeReport } from "./support/program.js";
import { shareFragment } from "./support/share.js";

function flat(name, watts) {
    const times = sequence(21, (index) => index);
    return recording(`${name}.yaml`, { times, series: { "power.power_usage": ["W", times.map(() => watts)] } });
}

const runs = [flat("before", 100), flat("after", 150), flat("tuned", 80)];
const content = (page) => page.locator("#content").innerText();

pageTest("the Comparison shows only while the runs that it compares are ticked", async (open) => {
    const page = await open(writeReport(...runs), "#tab=Comparison");
    assert.match(await content(page), /50\.0% more energy/);
    await page.getByLabel("Show after").uncheck();
    await page.getByText("50.0% more energy").waitFor({ state: "detached" });
    assert.doesNotMatch(await content(page), /% (more|less) energy/);
    await press(page, "Tick the compared runs");
    assert.match(await content(page), /50\.0% more energy/);
    assert.ok(await page.getByLabel("Show after").isChecked());
});

pageTest("a share link names the same runs in a report of another order", async (open) => {
    const first = await open(writeReport(runs[0], runs[1]));
    await first.getByLabel("Name of run 2").fill("hungry");
    await first.keyboard.press("Enter");
    const second = await open(writeReport(runs[1], runs[0]), await shareFragment(first));
    assert.equal(await second.getByLabel("Name of run 1").inputValue(), "hungry");
    assert.equal(await second.getByLabel("Name of run 2").inputValue(), "before");
});

const times = sequence(9001, (index) => index);
const power = times.map((time) => (time === 4500 ? 999.5 : 303));
const spike = recording("spike.yaml", { times, series: { "power.power_usage": ["W", power] } });

pageTest("pointing near a spike of one sample reads it", async (open) => {
    const page = await open(writeReport(spike), "#tab=All");
    const { x, y, width, height } = await page.locator(".chart").first().boundingBox();
    const read = new Set();
    for (let across = 0.45; across < 0.65; across += 0.01) {
        await page.mouse.move(x + across * width, y + 0.3 * height);
        read.add(/[\d.]+ W/.exec(await page.getByRole("tooltip").textContent())[0]);
    }
    assert.deepEqual([...read].sort(), ["303 W", "999.5 W"]);
});

pageTest("a reduced series keeps its true mean", async (open) => {
    const page = await open(writeReport(spike, "--max-points", 20));
    await openTab(page, "All");
    assert.match(await page.locator(".card").first().innerText(), /mean ≈303\.1\s+max 999\.5/);
});
