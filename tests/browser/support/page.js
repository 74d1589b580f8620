// Opens reports in Chromium. Every test fails on a console error or a request.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export function findOnPath(...names) {
    const paths = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
    return paths.find(existsSync) ?? assert.fail(`the browser tests need ${names[0]} on the PATH`);
}

let browser;
let closing;

function closeBrowser() {
    browser.close();
    browser = undefined;
}

export function drawn(page) {
    return page.waitForSelector("html[data-drawn=true]", { state: "attached" });
}

/** `body` gets open(path, fragment, contextOptions), which gives a drawn page. */
export function pageTest(name, body) {
    test(name, async () => {
        clearTimeout(closing);
        browser ??= await chromium.launch({ executablePath: findOnPath("chromium", "chromium-browser") });
        const problems = [];
        const open = async (path, fragment = "", options = {}) => {
            const permissions = ["clipboard-read", "clipboard-write"];
            const context = await browser.newContext({
                viewport: { width: 1400, height: 900 },
                permissions,
                ...options,
            });
            await context.route(/^https?:/, (route) => {
                problems.push(`request for ${route.request().url()}`);
                return route.abort();
            });
            context.on("console", (message) => message.type() === "error" && problems.push(message.text()));
            context.on("weberror", (failure) => problems.push(failure.error().stack));
            // A busy machine is slow, and no test is about speed.
            context.setDefaultTimeout(60_000);
            const page = await context.newPage();
            await page.goto(pathToFileURL(path).href + fragment);
            await drawn(page);
            return page;
        };
        try {
            await body(open);
        } finally {
            await Promise.all(browser.contexts().map((context) => context.close()));
            // Unless another test follows. Node 18 runs no top-level after() hook while the browser keeps it busy.
            closing = setTimeout(closeBrowser, 200);
            assert.deepEqual(problems, []);
        }
    });
}

export async function press(scope, name) {
    await scope.getByRole("button", { name, exact: true }).click();
    await drawn(scope.page?.() ?? scope);
}

export async function openTab(page, name) {
    await page.getByRole("tab", { name, exact: true }).click();
    await drawn(page);
}

export function tabNames(page) {
    return page.getByRole("tab").allTextContents();
}

export function cardTitles(page) {
    return page.locator(".card h3").evaluateAll((headings) => headings.map(({ title }) => title));
}

export async function downloaded(page, action) {
    const [download] = await Promise.all([page.waitForEvent("download"), action()]);
    return { name: download.suggestedFilename(), contents: readFileSync(await download.path()) };
}

export async function downloadFrom(card, item) {
    await card.getByRole("button", { name: "Download" }).click();
    return downloaded(card.page(), () => card.page().getByRole("menuitem", { name: item }).click());
}

/** Chooses PDF, and gives the window once it has asked to be printed. */
export async function printWindow(card) {
    const page = card.page();
    await page.evaluate(() => {
        const openWindow = window.open;
        window.open = (...args) => Object.assign(openWindow(...args), { print: () => (window.printed = true) });
    });
    await press(card, "Download");
    const [popup] = await Promise.all([
        page.waitForEvent("popup"),
        page.getByRole("menuitem", { name: "PDF" }).click(),
    ]);
    await page.waitForFunction(() => window.printed, null, { polling: 50 });
    return popup;
}

export async function dataOf(card) {
    return JSON.parse((await downloadFrom(card, "Data (JSON)")).contents);
}

/** From and to are shares of the chart's width and height. */
export async function drag(card, from, to) {
    const { mouse } = card.page();
    const { x, y, width, height } = await card.locator(".chart").boundingBox();
    await mouse.move(x + from[0] * width, y + from[1] * height);
    await mouse.down();
    await mouse.move(x + to[0] * width, y + to[1] * height, { steps: 2 });
    await mouse.up();
    await drawn(card.page());
}

/** Scrolls through the tab, and calls `visit` once for each card. */
export async function eachCard(page, visit) {
    const seen = new Set();
    for (let before = -1; seen.size > before; await scrollBy(page, 600)) {
        before = seen.size;
        const charts = await page
            .locator("[data-chart]")
            .evaluateAll((cards) => cards.map(({ dataset }) => Number(dataset.chart)));
        for (const chart of charts.filter((one) => !seen.has(one))) {
            const card = page.locator(`[data-chart="${chart}"]`);
            if ((await card.count()) === 0) continue;
            seen.add(chart);
            await visit(card, chart);
        }
    }
    return seen.size;
}

export async function scrollBy(page, pixels) {
    await page.evaluate(async (by) => {
        document.getElementById("content").scrollTop += by;
        await new Promise(requestAnimationFrame);
    }, pixels);
    await drawn(page);
}

/** How many pixels of each chart's canvas have a strong colour, which neither the grid nor the text has. */
export function colouredPixels(page) {
    return page.locator(".chart").evaluateAll((charts) =>
        charts.map((chart) => {
            const canvas = chart.querySelector("canvas");
            const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
            const spread = (channels) => Math.max(...channels) - Math.min(...channels);
            return data.filter(
                (_, index) => index % 4 === 0 && data[index + 3] > 100 && spread(data.subarray(index, index + 3)) > 60,
            ).length;
        }),
    );
}

export function clipboard(page) {
    return page
        .getByRole("status")
        .waitFor()
        .then(() => page.evaluate(() => navigator.clipboard.readText()));
}

/** Like deepEqual, but numbers may differ in their last digits, and NaN equals null. */
export function assertClose(actual, expected, path = "value") {
    if (typeof expected === "number") {
        assert.ok(
            typeof actual === "number" && Math.abs(actual - expected) <= 1e-9 * Math.max(1, Math.abs(expected)),
            `${path}: ${actual} is not ${expected}`,
        );
    } else if (expected !== null && typeof expected === "object") {
        assert.deepEqual(Object.keys(actual).sort(), Object.keys(expected).sort(), path);
        for (const key of Object.keys(expected)) assertClose(actual[key], expected[key], `${path}.${key}`);
    } else {
        assert.equal(Number.isNaN(actual) ? null : actual, expected, path);
    }
}
