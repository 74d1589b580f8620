import assert from "node:assert/strict";
import {
    assertClose,
    colouredPixels,
    dataOf,
    downloadFrom,
    drag,
    drawn,
    pageTest,
    press,
    printWindow,
    scrollBy,
} from "./support/page.js";
import { data, job, recording, sequence, writeReport } from "./support/program.js";

const times = sequence(20_000, (index) => index / 100);
const series = {
    "a.spike": ["W", sequence(20_000, (index) => (index === 7777 ? 999.5 : 100))],
    "b.ramp": ["W", times],
};
const events = [[50, "solve"], ...sequence(30, (index) => [150 + index / 50, `step${index}`])];
const report = writeReport(recording("run.yaml", { times, series, events }));

async function svgOf(card) {
    return String((await downloadFrom(card, "SVG")).contents);
}

pageTest("a drag zooms every chart, and a double click resets them", async (open) => {
    const page = await open(report, "#tab=All");
    const [first, second] = await page.locator(".card").all();
    await drag(first, [0.3, 0.4], [0.6, 0.42]);
    const { view } = await dataOf(first);
    assert.ok(view.x_range[0] > 20 && view.x_range[1] < 130 && view.y_range === null);
    assert.deepEqual((await dataOf(second)).view, view);
    await second.locator(".chart").dblclick();
    await drawn(page);
    assert.equal((await dataOf(first)).view.zoomed, false);

    await page.getByLabel("Link zoom").uncheck();
    await drag(first, [0.3, 0.4], [0.6, 0.4]);
    assert.deepEqual([(await dataOf(first)).view.zoomed, (await dataOf(second)).view.zoomed], [true, false]);
});

pageTest("the keyboard and Ctrl zoom and pan", async (open) => {
    const page = await open(report, "#tab=All");
    const card = page.locator(".card").first();
    const rangeAfter = async (key) => {
        await card.locator(".chart").press(key);
        await drawn(page);
        return (await dataOf(card)).view.x_range;
    };
    const zoomed = await rangeAfter("+");
    const panned = await rangeAfter("ArrowRight");
    assert.ok(zoomed[0] > 0 && zoomed[1] < 199 && panned[0] > zoomed[0]);
    await page.keyboard.down("Control");
    await drag(card, [0.4, 0.4], [0.6, 0.4]);
    await page.keyboard.up("Control");
    const [low, high] = (await dataOf(card)).view.x_range;
    assert.ok(low < panned[0] && Math.abs(high - low - (zoomed[1] - zoomed[0])) < 1e-6);
    assert.equal(await rangeAfter("0"), null);
    await rangeAfter("+");
    await page.locator("#content").press("Control+0");
    await drawn(page);
    assert.equal((await dataOf(card)).view.x_range, null);
});

pageTest("a zoom ends at one step between samples, and a pan at the ends of the run", async (open) => {
    const page = await open(
        writeReport(
            recording("short.yaml", {
                times: sequence(401, (index) => index / 2),
                series: { "a.b": ["W", sequence(401, () => 1)] },
            }),
        ),
        "#tab=All",
    );
    const card = page.locator(".card");
    const rangeAfter = async (key, count) => {
        for (let step = 0; step < count; step++)
            await card
                .locator(".chart")
                .press(key)
                .then(() => drawn(page));
        return (await dataOf(card)).view.x_range;
    };
    await rangeAfter("+", 1);
    assertClose(await rangeAfter("ArrowLeft", 4), [0, 125]);
    assertClose(await rangeAfter("+", 16), [62.25, 62.75]);
});

pageTest("hovering gives the value, and the other charts follow", async (open) => {
    const page = await open(report, "#tab=All");
    await page
        .locator(".chart")
        .first()
        .hover({ position: { x: 400, y: 100 } });
    const [, time] = /^(\d+\.\d{4}) s\s*run\s*100 W$/.exec(await page.getByRole("tooltip").textContent());
    assert.ok(Math.abs(parseFloat(await page.locator(".cursor-values").textContent()) - time) <= 0.06);
});

pageTest("the expanded view has a value zoom of its own, and closes three ways", async (open) => {
    const page = await open(report, "#tab=All");
    const [card, dialog] = [page.locator(".card").first(), page.getByRole("dialog")];
    for (const close of [
        () => page.keyboard.press("Escape"),
        () => press(dialog, "Close"),
        () => page.mouse.click(3, 3),
    ]) {
        await press(card, "Expand");
        await drag(dialog, [0.5, 0.2], [0.5, 0.6]);
        assert.notEqual((await dataOf(dialog)).view.y_range, null);
        await close();
        await dialog.waitFor({ state: "detached" });
    }
    assert.equal((await dataOf(card)).view.zoomed, false);
});

pageTest("images are named after the chart, and the SVG is a vector drawing with the spike", async (open) => {
    const page = await open(report, "#tab=All");
    const card = page.locator(".card").first();
    const png = await downloadFrom(card, "PNG");
    assert.equal(png.name, "gpu_0_-_a_spike.png");
    assert.equal(png.contents.readUInt32BE(16), await card.locator(".chart").evaluate((chart) => chart.clientWidth));

    const svg = await svgOf(card);
    assert.doesNotMatch(svg, /<image/);
    const [, points] = /clip-path[^>]*><polyline points="([^"]*)"/.exec(svg);
    const heights = points.split(" ").filter((_, index) => index % 2 === 1);
    assert.ok(heights.length < 3000 && Math.max(...heights) - Math.min(...heights) > 150);
});

pageTest("PDF prints one page of the chart's size", async (open) => {
    const page = await open(report, "#tab=All");
    const popup = await printWindow(page.locator(".card").first());
    const width = await popup.locator("svg").getAttribute("width");
    const pages = [...String(await popup.pdf({ preferCSSPageSize: true })).matchAll(/MediaBox \[0 0 ([\d.]+)/g)];
    assert.equal(pages.length, 1);
    assert.ok(Math.abs(pages[0][1] - width * 0.75) < 2);
});

pageTest("crowded event labels give way until a zoom makes room, and the switch hides them", async (open) => {
    const page = await open(report, "#tab=All");
    const card = page.locator(".card").first();
    const labels = async () => new Set((await svgOf(card)).match(/>(step\d+|solve)</g)).size;
    const crowded = await labels();
    assert.ok(crowded >= 1 && crowded <= 5);
    await drag(card, [0.72, 0.4], [0.8, 0.4]);
    await drag(card, [0.49, 0.4], [0.57, 0.4]);
    assert.ok((await labels()) > crowded);
    await page.getByLabel("Show events").uncheck();
    await drawn(page);
    assert.equal(await labels(), 0);
    assert.deepEqual((await dataOf(card)).events, []);
});

pageTest("the image of a comparison has a legend", async (open) => {
    const page = await open(
        writeReport(data("hws/before.yaml"), data("hws/after.yaml"), "--metric", "power"),
        "#tab=All",
    );
    assert.match(await svgOf(page.locator(".card").first()), />before<.*>after</);
});

pageTest("a large job has few cards at a time, and none is blank after scrolling down and back", async (open) => {
    const page = await open(writeReport(job(300)), "#tab=All");
    for (const pixels of [0, 5000, 1e7, -3000, -1e7]) {
        await scrollBy(page, pixels);
        const counts = await colouredPixels(page);
        assert.ok(counts.length >= 4 && counts.length <= 12, `${counts.length} cards`);
        assert.ok(
            counts.every((count) => count > 100),
            `${counts} after ${pixels}`,
        );
        if (pixels === 1e7) assert.equal(await page.locator('[data-chart="599"]').count(), 1);
    }
    assert.equal(await page.locator('[data-chart="0"]').count(), 1);
});

pageTest("the download menu leaves with its tab", async (open) => {
    const page = await open(report, "#tab=All");
    await press(page.locator(".card").first(), "Download");
    assert.equal(await page.getByRole("menu").count(), 1);
    await page.keyboard.press("]");
    assert.equal(await page.getByRole("menu").count(), 0);
});

pageTest("a series with another text in every sample keeps a short legend", async (open) => {
    const states = { "a.note": ["string", times.map((_, index) => `"text ${index}"`)] };
    const page = await open(writeReport(recording("notes.yaml", { times, series: states })), "#tab=All");
    const entries = await page.locator(".legend > span").allTextContents();
    assert.deepEqual([entries.length, entries.at(-1)], [25, "and 19,976 more states"]);
});
