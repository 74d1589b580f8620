import assert from "node:assert/strict";
import { clipboard, downloaded, drawn, openTab, pageTest, press } from "./support/page.js";
import { data, job, oracle, recording, sequence, writeInput, writeReport } from "./support/program.js";

const before = data("hws/before.yaml");
const trackIds = (page) => page.locator("[data-track]").evaluateAll((rows) => rows.map(({ dataset }) => dataset.track));
const track = (page, id) => page.locator(`[data-track="${id}"]`);

async function type(page, label, text) {
    await page.getByLabel(label, { exact: true }).fill(text);
    await page.keyboard.press("Enter");
    await drawn(page);
}

async function measure(page) {
    const { x, y, width } = await page.locator("[data-track] .track-canvas").first().boundingBox();
    await page.mouse.move(x + 0.3 * width, y + 20);
    await page.mouse.down();
    await page.mouse.move(x + 0.5 * width, y + 20, { steps: 2 });
    await page.mouse.up();
    await drawn(page);
}

async function exported(page, item = "SVG") {
    await press(page, "Download");
    const { name, contents } = await downloaded(page, () => page.getByRole("menuitem", { name: item }).click());
    return { name, text: String(contents) };
}

async function measureByKeys(page, from, to) {
    await page.keyboard.press("m");
    await page.keyboard.type(String(from));
    await page.keyboard.press("Tab");
    await page.keyboard.type(`${to}\n`);
    await drawn(page);
}

async function hover(page, row, share) {
    const { x, y, width } = await row.locator(".track-canvas").boundingBox();
    await page.mouse.move(x + 48 + share * (width - 56), y + 20);
}

/** Ten seconds at one power. */
function steadyRun(name, watts) {
    const series = { "power.power_usage": ["W", sequence(11, () => watts)] };
    return recording(`${name}.yaml`, { times: sequence(11, (index) => index), series, events: [[3, "solve"]] });
}

pageTest("tracks are arranged and measured as core does it", async (open) => {
    const page = await open(writeReport(before), "#tab=Timeline", { viewport: { width: 1600, height: 1000 } });
    const [total, power, utilisation, clock] = await trackIds(page);
    await press(track(page, clock), "Pin");
    await track(page, power).getByRole("button", { expanded: false }).click();
    await press(track(page, utilisation), "Move or resize");
    await page.getByRole("menuitem", { name: "Move up" }).click();
    const choices = { pinned: [clock], unfolded: [power], order: [total, utilisation, power] };
    assert.deepEqual(await trackIds(page), oracle("rows", { files: [before], ...choices }));

    await measure(page);
    await type(page, "From", "1.25");
    await type(page, "to", "4.5");
    assert.deepEqual(
        await page.locator(".measurements .reading").allTextContents(),
        oracle("measurements", { files: [before], range: [1.25, 4.5] }),
    );
    await press(page, "Download");
    const { contents } = await downloaded(page, () => page.getByRole("menuitem", { name: "SVG" }).click());
    assert.match(String(contents), /Total power \[W\]/);
});

pageTest("a share link, a reload and Back keep what the reader made", async (open) => {
    const report = writeReport(before);
    const page = await open(report);
    await openTab(page, "Timeline");
    await measure(page);
    await page.keyboard.press("n");
    await type(page, "Name", "<b>mine");
    await page.keyboard.press("w");
    await press(page, "Copy share link");
    const shown = (own) =>
        Promise.all([own.locator(".zoom-controls").textContent(), own.locator(".lane-title").allTextContents()]);
    const expected = await shown(page);
    assert.match(expected[0], /Measured .*Δ/);
    assert.ok(expected[1].includes("Notes"));
    assert.deepEqual(await shown(await open(report, new URL(await clipboard(page)).hash)), expected);
    await page.reload();
    await drawn(page);
    assert.deepEqual(await shown(page), expected);
    await page.goBack();
    await page.getByRole("tab", { name: "Summary", selected: true }).waitFor();
    await openTab(page, "Timeline");
    assert.deepEqual(await shown(page), expected);
});

pageTest("a finding brings its culprit's tracks together", async (open) => {
    const page = await open(writeReport(job(24)));
    await page.locator(".sentence.doubt").first().click();
    await drawn(page);
    assert.deepEqual(await page.locator(".pinned .track-name").allTextContents(), [
        "Power [W]Rank 5 · gpu_0",
        "Temperature [°C]Rank 5 · gpu_0",
    ]);
    assert.ok((await page.locator(".pinned .track-marks i").count()) > 0);
});

pageTest("a part of the ledger leads to the GPU that the others wait for", async (open) => {
    const page = await open(writeReport(data("../../resources/examples/example.csv")));
    assert.match(await page.locator(".box").first().locator(".lead").textContent(), /^20% of the energy.*GPU 0\.$/);
    await page.locator(".stacked-bar").getByRole("button", { name: "Stalls" }).click();
    await drawn(page);
    assert.equal(await page.locator(".pinned .track-name").first().textContent(), "ActivityGPU 0");
    await track(page, "ledger").getByRole("button", { expanded: false }).click();
    await drawn(page);
    assert.equal((await trackIds(page)).filter((id) => id.startsWith("ledger/")).length, 4);
});

pageTest("the keyboard measures, and an end that passes the other takes it along", async (open) => {
    const page = await open(writeReport(before), "#tab=Timeline");
    const ends = () => page.locator(".timeline-bar input").evaluateAll((all) => all.map(({ value }) => value));
    for (const wanted of [
        ["2", "4"],
        ["8", "10"],
        ["1", "2"],
    ]) {
        await measureByKeys(page, ...wanted);
        assert.deepEqual(await ends(), wanted);
    }
});

pageTest("a wide measurement keeps its table, and the values under the pointer keep off it", async (open) => {
    const page = await open(writeReport(before), "#tab=Timeline");
    await measureByKeys(page, 0, 12);
    const table = await page.locator(".measurements").boundingBox();
    await page.mouse.move(table.x + 20, table.y + 10);
    assert.ok((await page.getByRole("tooltip").boundingBox()).y >= table.y + table.height);
});

pageTest("a right click names a range, and one inside another can be chosen", async (open) => {
    const page = await open(writeReport(before), "#tab=Timeline");
    for (const [name, from, to] of [
        ["outer", 1, 11],
        ["inner", 7, 9],
    ]) {
        await measureByKeys(page, from, to);
        await page.locator("[data-track] .track-canvas").first().click({ button: "right" });
        await type(page, "Name", name);
    }
    await page.locator(".lane .track-canvas").last().click();
    assert.match(await page.getByRole("button", { name: "Reset the zoom" }).textContent(), /Δ 2 s/);
    for (let press = 0; press < 40; press++) await page.keyboard.press("w");
    assert.match(await page.getByRole("button", { name: "Reset the zoom" }).textContent(), /Δ 0\.(1|09)\d* s/);
});

pageTest("bands and measurements are of the ticked runs", async (open) => {
    const runs = sequence(20, (index) => steadyRun(`run${String.fromCharCode(97 + index)}`, 100 + 10 * index));
    const page = await open(writeReport(...runs), "#tab=Timeline");
    const values = page.locator("[data-track] .track-values").first();
    await measureByKeys(page, 2, 4);
    assert.match(await page.locator(".measurements").textContent(), /and 12 more/);
    await hover(page, page.locator("[data-track]").first(), 0.8);
    assert.equal(await values.textContent(), "100 ‹ 195 ‹ 290");
    await page.getByRole("button", { name: /none$/ }).first().click();
    await page.getByLabel("Show runt").check();
    await drawn(page);
    assert.equal(
        await page
            .locator(".ruler-tag")
            .textContent()
            .then((text) => text.split(" s · ")[1]),
        "runt: 580.0 J · 290.0 W",
    );
    await hover(page, page.locator("[data-track]").first(), 0.8);
    assert.equal(await values.textContent(), "290");
    assert.deepEqual(await page.locator(".lane .lane-title").allTextContents(), ["Phases of runt"]);
});

pageTest("a band of many runs says that it still holds an unticked one", async (open) => {
    const gpu = (index) => ({ device: `gpu_${index}`, times: [0, 1], series: { "power.power_usage": ["W", [5, 6]] } });
    const runs = sequence(40, (run) => recording(`crowd${run}.yaml`, gpu(0), gpu(1)));
    const page = await open(writeReport(...runs), "#tab=Timeline");
    await page.getByLabel("Show crowd0").uncheck();
    await drawn(page);
    assert.equal(await page.locator("[data-track]").count(), 2);
    assert.equal(await page.locator("[data-track]").getByText("Includes unticked ones").count(), 2);
});

pageTest("the filters thin the tracks, and a band gives way to the ticked devices", async (open) => {
    const page = await open(writeReport(job(10)), "#tab=All");
    await page.getByRole("checkbox", { name: "Rank 5" }).uncheck();
    await page
        .getByRole("checkbox", { name: /temperature/i })
        .first()
        .uncheck();
    await openTab(page, "Timeline");
    assert.deepEqual(await page.locator(".track-name b").allTextContents(), ["Total power [W]", "Power [W]"]);
    const keys = await page.locator(".track-legend .legend > span").allTextContents();
    assert.deepEqual(
        keys.map((key) => key.split(" · ")[0]),
        [0, 1, 2, 3, 4, 6, 7, 8, 9].map((rank) => `Rank ${rank}`),
    );
});

pageTest("an export has every track, the lanes' titles, and says what it lacks", async (open) => {
    for (const [ranks, lacks] of [
        [40, false],
        [120, true],
    ]) {
        const page = await open(writeReport(job(ranks), "--max-points", 20), "#tab=Timeline");
        await page.locator("[data-track]").nth(1).getByRole("button", { expanded: false }).click();
        const { text } = await exported(page);
        assert.match(text, /Rank 39 · .*Reduced to the extremes/s);
        assert.equal(text.includes("Left out for want of room"), lacks);
        assert.equal(await page.getByRole("alert").count(), Number(lacks));
    }
    const page = await open(writeReport(data("../../resources/examples/example.csv")), "#tab=Timeline");
    const { text } = await exported(page);
    for (const words of ["Time of day", "09:01:00", "1 min 30 s", "Activity", "Stall"])
        assert.ok(text.includes(`>${words}`), words);
    assert.equal(text.split("GPU 3").length, 2);
    assert.match((await exported(await open(writeReport(before), "#tab=Timeline"))).text, />Phases</);
});

pageTest("a log without stamps counts samples", async (open) => {
    const rows = sequence(101, () => "0, 100 W\n").join("");
    const page = await open(writeReport(writeInput("bare.csv", `index, power.draw [W]\n${rows}`)), "#tab=Timeline");
    await hover(page, page.locator("[data-track]").first(), 0.5);
    assert.equal(await page.locator(".ruler-tag").textContent(), "50 samples");
    await measureByKeys(page, 10, 30);
    assert.equal(await page.locator(".ruler-tag").textContent(), "20 samples");
});

pageTest("a pause has no values", async (open) => {
    const events = [
        [0, "sampling_started"],
        [1.1, "sampling_paused"],
        [8.9, "sampling_resumed"],
        [10, "sampling_stopped"],
    ];
    const gpu = (device) => ({
        device,
        events,
        times: [0, 1, 9, 10],
        series: { "power.power_usage": ["W", [50, 50, 90, 90]] },
    });
    const page = await open(
        writeReport(recording("paused.yaml", gpu("gpu_nvidia_device_0"), gpu("gpu_nvidia_device_1"))),
        "#tab=Timeline",
    );
    const valuesAt = async (share) => {
        await hover(page, page.locator("[data-track]").first(), share);
        return page.locator(".track-values span").allTextContents();
    };
    assert.deepEqual(await valuesAt(0.05), ["100", "50", "50"]);
    assert.deepEqual(await valuesAt(0.4), []);
});

pageTest("at 390 px no icon covers a name, and the tracks fill the height", async (open) => {
    const phone = { viewport: { width: 390, height: 844 }, hasTouch: true };
    const page = await open(writeReport(data("../../resources/examples/example.csv")), "#tab=Timeline", phone);
    const rows = await page
        .locator("[data-track]:not(.folder)")
        .evaluateAll((all) =>
            all.map((row) =>
                [".track-name", ".tools"].map((part) => row.querySelector(part).getBoundingClientRect().toJSON()),
            ),
        );
    assert.equal(rows.length, 5);
    for (const [name, tools] of rows) assert.ok(name.right <= tools.left && tools.right <= 390);
    const [last, legend] = await Promise.all(
        [page.locator("[data-track]").last(), page.locator(".track-legend")].map((one) => one.boundingBox()),
    );
    assert.ok(Math.abs(legend.y - last.y - last.height) < 10 && legend.y + legend.height <= 844);
});
