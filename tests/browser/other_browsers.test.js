// Firefox as Debian has it, which Playwright cannot drive; and a trait of WebKit's.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { colouredPixels, drawn, findOnPath, pageTest } from "./support/page.js";
import { data, newFolder, writeReport } from "./support/program.js";

const report = writeReport(data("hws/before.yaml"), data("hws/after.yaml"));

function lookAtTab() {
    const isColoured = (canvas) => {
        const pixels = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
        return pixels.some((red, index) => index % 4 === 0 && Math.abs(red - pixels[index + 2]) > 70);
    };
    const leavesItsCell = (bar) => bar.getBoundingClientRect().width > bar.parentElement.getBoundingClientRect().width;
    return {
        hasCharts:
            [...document.querySelectorAll("#content canvas")].filter(({ width }) => width > 0).some(isColoured) ||
            [...document.querySelectorAll("#content svg")].some(
                (drawing) => drawing.getBoundingClientRect().width > 300,
            ),
        hasText: document.getElementById("content").innerText.length > 0,
        strayBars: [...document.querySelectorAll(".cell-bar")].filter(leavesItsCell).length,
    };
}

/** Firefox may take minutes to start on a busy machine. */
const patience = 240_000;

async function openTab(page, name) {
    const names = await page.$$eval("[role=tab]", (tabs) => tabs.map(({ textContent }) => textContent));
    await (await page.$$("[role=tab]"))[names.indexOf(name)].click();
    await page.waitForSelector("html[data-drawn=true]");
}

async function eachTabShows(page) {
    const names = await page.$$eval("[role=tab]", (tabs) => tabs.map(({ textContent }) => textContent));
    assert.ok(["Summary", "Comparison", "Heatmap", "Timeline", "All"].every((name) => names.includes(name)));
    for (const name of names) {
        await openTab(page, name);
        const expected = { hasCharts: name !== "Custom Plots", hasText: true, strayBars: 0 };
        assert.deepEqual(await page.evaluate(lookAtTab), expected, name);
    }
}

/** From and to are shares of the element's width. Gives the ends of the range that the chip then names. */
async function dragAcross(page, selector, [from, to], chip, key) {
    const { x, y, width, height } = await (await page.$(selector)).boundingBox();
    const at = (share) => [Math.round(x + share * width), Math.round(y + height / 2)];
    if (key) await page.keyboard.down(key);
    await page.mouse.move(...at(from));
    await page.mouse.down();
    await page.mouse.move(...at(to), { steps: 2 });
    await page.mouse.up();
    if (key) await page.keyboard.up(key);
    await page.waitForSelector("html[data-drawn=true]");
    const text = await page.$eval(`[title="${chip}"]`, ({ textContent }) => textContent);
    return /([\d.]+) – ([\d.]+) s/.exec(text).slice(1).map(Number);
}

async function dragsWork(page) {
    await openTab(page, "Timeline");
    const onTimeline = await dragAcross(page, "[data-track] .track-canvas", [0.3, 0.6], "Clear the measured range");
    assert.ok(onTimeline[0] > 2 && onTimeline[1] < 11, String(onTimeline));
    await openTab(page, "All");
    const zoom = await dragAcross(page, ".chart", [0.4, 0.7], "Reset the zoom");
    assert.ok(zoom[0] > 2 && zoom[1] < 12, String(zoom));
    const panned = await dragAcross(page, ".chart", [0.4, 0.6], "Reset the zoom", "Control");
    assert.ok(
        panned[0] < zoom[0] - 0.5 && Math.abs(panned[1] - panned[0] - (zoom[1] - zoom[0])) < 0.03,
        String(panned),
    );
    const measured = await dragAcross(page, ".chart", [0.4, 0.6], "Clear the measured range", "Shift");
    assert.ok(measured[0] > panned[0] && measured[1] < panned[1], String(measured));
}

/** Firefox makes an empty file first, and writes a ".part" beside it. */
async function savedFile(folder, ending) {
    for (const end = Date.now() + patience; Date.now() < end; await setTimeout(50)) {
        const names = readdirSync(folder);
        const name = names.find((one) => one.endsWith(ending));
        if (name && !names.some((one) => one.endsWith(".part")) && statSync(join(folder, name)).size > 0)
            return readFileSync(join(folder, name));
    }
    return assert.fail(`no ${ending} file was saved`);
}

async function downloadsArrive(page, folder) {
    const download = async (item, ending) => {
        await page.bringToFront();
        await page.click(".card [aria-label=Download]");
        await page.click(`[role=menuitem]::-p-text("${item}")`);
        return savedFile(folder, ending);
    };
    await openTab(page, "All");
    assert.equal(String((await download("PNG", ".png")).subarray(1, 4)), "PNG");
    assert.match(String(await download("SVG", ".svg")), /<polyline.*>before<.*<\/svg>/s);
    assert.deepEqual(
        JSON.parse(await download("Data (JSON)", ".json")).series.map(({ label }) => label),
        ["before", "after"],
    );
    await openTab(page, "Heatmap");
    assert.match(String(await download("Data (CSV)", ".csv")), /^row,start_s,end_s,value\ncpu_device,/);
}

test("Firefox", async (context) => {
    const downloads = newFolder();
    const browser = await puppeteer.launch({
        browser: "firefox",
        executablePath: findOnPath("firefox-esr", "firefox"),
        timeout: patience,
        extraPrefsFirefox: {
            "browser.download.folderList": 2,
            "browser.download.dir": downloads,
            "browser.download.alwaysOpenPanel": false,
            "browser.download.viewableInternally.enabledTypes": "",
        },
    });
    context.after(() => browser.close());
    const page = await browser.newPage();
    page.setDefaultTimeout(patience);
    await page.setViewport({ width: 1400, height: 900 });
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    await page.goto(`${pathToFileURL(report).href}#tab=Heatmap`);
    await page.waitForSelector("html[data-drawn=true]");

    await context.test("shows each tab", () => eachTabShows(page));
    await context.test("zooms, pans and measures by dragging", () => dragsWork(page));
    await context.test("saves images and data", () => downloadsArrive(page, downloads));
    assert.deepEqual(problems, []);
});

pageTest("a language that is no valid tag, as WebKit has under LANG=C", async (open) => {
    const page = await open(report, "#tab=All");
    await page.addInitScript(() => Object.defineProperty(Navigator.prototype, "language", { get: () => "c" }));
    await page.reload();
    await drawn(page);
    assert.ok((await colouredPixels(page))[0] > 100);
});
