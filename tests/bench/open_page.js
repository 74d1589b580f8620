// node open_page.js report|plotly PAGE [scroll] opens a page in a new headless Chromium and prints "name value" lines.

import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** Runs in the page before its own scripts. `opened` gives the time from navigation to the frame with the charts. */
function watchOpening(kind) {
    const ready = new Promise((resolve) => {
        // Plotly draws in inline scripts, which hold the page until it has loaded.
        if (kind === "plotly") return addEventListener("load", resolve);
        new MutationObserver(() => document.documentElement.dataset.drawn === "true" && resolve()).observe(document, {
            subtree: true,
            attributeFilter: ["data-drawn"],
        });
    });
    window.nextFrame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    window.opened = ready.then(window.nextFrame).then(() => performance.now());
}

/** Scrolls down and back, and counts the charts at every stop, and those among them with an empty canvas. */
async function scrollThrough(stops) {
    const scroller = document.querySelector("#content");
    const isVisible = (card) =>
        card.getBoundingClientRect().bottom > 0 && card.getBoundingClientRect().top < innerHeight;
    const hasInk = (canvas) =>
        canvas?.width > 0 && canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
    const counts = { seen: 0, blank: 0 };
    for (let stop = 0; stop <= 2 * stops; ++stop) {
        scroller.scrollTop = (scroller.scrollHeight * (stops - Math.abs(stops - stop))) / stops;
        await window.nextFrame();
        do await window.nextFrame();
        while (document.documentElement.dataset.drawn !== "true");
        const cards = [...document.querySelectorAll(".card")].filter(isVisible);
        counts.seen += cards.length;
        counts.blank += cards.filter((card) => !hasInk(card.querySelector("canvas"))).length;
    }
    return counts;
}

const [kind, path, scroll] = process.argv.slice(2);
const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
try {
    const page = await browser.newPage({ viewport: { width: 1600, height: 1000 } });
    const failure = new Promise((_, reject) => page.on("pageerror", reject));
    await page.addInitScript(watchOpening, kind);
    await page.goto(`${pathToFileURL(path)}#tab=All`, { timeout: 0 });
    console.log("open_ms", await Promise.race([failure, page.evaluate(() => window.opened)]));
    if ((await page.locator(kind === "plotly" ? ".scatterlayer .trace" : ".card canvas").count()) === 0)
        throw new Error(`${path} shows no chart`);
    if (scroll) {
        const { seen, blank } = await Promise.race([failure, page.evaluate(scrollThrough, 20)]);
        console.log(`seen ${seen}\nblank ${blank}`);
    }
} finally {
    await browser.close();
}
