// Firefox as Debian has it, which Playwright cannot drive; and a trait of WebKit's.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { colouredPixels, drawn, findOnPath, pageTest } from "./support/page.js";
import { data, writeReport } from "./support/program.js";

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

test("each tab in Firefox", async (context) => {
    const browser = await puppeteer.launch({
        browser: "firefox",
        executablePath: findOnPath("firefox-esr", "firefox"),
        timeout: 120_000,
    });
    context.after(() => browser.close());
    const page = await browser.newPage();
    await page.setViewport({ width: 1400, height: 900 });
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    await page.goto(`${pathToFileURL(report).href}#tab=Heatmap`);
    await page.waitForSelector("html[data-drawn=true]");
    const names = await page.$$eval("[role=tab]", (tabs) => tabs.map(({ textContent }) => textContent));
    assert.ok(["Summary", "Comparison", "Heatmap", "Timeline", "All"].every((name) => names.includes(name)));
    for (const [index, name] of names.entries()) {
        await (await page.$$("[role=tab]"))[index].click();
        await page.waitForSelector("html[data-drawn=true]");
        const expected = { hasCharts: name !== "Custom Plots", hasText: true, strayBars: 0 };
        assert.deepEqual(await page.evaluate(lookAtTab), expected, name);
    }
    assert.deepEqual(problems, []);
});

pageTest("a language that is no valid tag, as WebKit has under LANG=C", async (open) => {
    const page = await open(report, "#tab=All");
    await page.addInitScript(() => Object.defineProperty(Navigator.prototype, "language", { get: () => "c" }));
    await page.reload();
    await drawn(page);
    assert.ok((await colouredPixels(page))[0] > 100);
});
