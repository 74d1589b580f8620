// Runs the real programs, and writes their inputs.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../..", import.meta.url));

const scratch = mkdtempSync(join(tmpdir(), "hws-browser-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

const reportProgram = process.env.HWS_REPORT ?? join(root, "build/release/bin/hws-report");

function run(program, args, more = {}) {
    const options = { encoding: "utf8", maxBuffer: 1 << 28, stdio: ["ignore", "pipe", "pipe"], ...more };
    return execFileSync(program, args.map(String), options);
}

export function hwsReport(...args) {
    return run(reportProgram, args);
}

/** With hws-report on the path. */
export function runInShell(command, folder) {
    const PATH = resolve(dirname(reportProgram)) + delimiter + process.env.PATH;
    return run("sh", ["-c", command], { cwd: folder, env: { ...process.env, PATH } });
}

/** Core's answers; oracle/answers.h explains the topics. */
export function oracle(topic, question) {
    const program = process.env.HWS_ORACLE ?? join(root, "build/release/tests/report-oracle");
    const answers = JSON.parse(run(program, [topic, JSON.stringify(question)]));
    assert.ok(answers.length > 0, `core has no ${topic}`);
    return answers;
}

export function data(path) {
    return join(root, "tests/data", path);
}

export function newFolder() {
    return mkdtempSync(join(scratch, "files-"));
}

export function writeInput(name, contents, folder = newFolder()) {
    writeFileSync(join(folder, name), contents);
    return join(folder, name);
}

export function writeReport(...args) {
    const path = join(newFolder(), "report.html");
    hwsReport(...args, "-o", path);
    return path;
}

/** The contents of each file that --export-plots writes, by its name. */
export function exportedPlots(...args) {
    const folder = newFolder();
    hwsReport("--export-plots", folder, "--format", "json", ...args);
    return new Map(readdirSync(folder).map((name) => [name, JSON.parse(readFileSync(join(folder, name), "utf8"))]));
}

/** In quotes, with the characters escaped that YAML would not take as they are. */
export function yamlText(text) {
    const escape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
    return JSON.stringify(text).replace(/[\u007f-\u009f\u2028\u2029\ufffe]/g, escape);
}

/** One sampler in hws's layout. `series` maps "group.metric" to a unit and its values. */
export function sampler({ device = "gpu_0", times, series, events = [] }) {
    const list = (values) => `[${values.join(", ")}]`;
    const groups = new Map();
    for (const [name, [unit, values]] of Object.entries(series)) {
        const [group, metric] = name.split(".");
        const entry = `  ${yamlText(metric)}:\n    unit: ${yamlText(unit)}\n    values: ${list(values)}\n`;
        groups.set(group, (groups.get(group) ?? `${yamlText(group)}:\n`) + entry);
    }
    return [
        `device_identification: ${yamlText(device)}\nversion: "1.1.1"\nstart_time: "2026-03-04 10:00:00"\n`,
        `events:\n  time_points:\n    unit: "s"\n    values: ${list(events.map(([time]) => time))}\n`,
        `  names: ${list(events.map(([, name]) => `"${name}"`))}\n`,
        `time_points:\n  unit: "s"\n  values: ${list(times)}\n`,
        ...groups.values(),
    ].join("");
}

export function recording(name, ...samplers) {
    return writeInput(name, samplers.map((one) => `---\n${sampler(one)}`).join(""));
}

export function sequence(count, valueAt) {
    return Array.from({ length: count }, (_, index) => valueAt(index));
}

/** A job whose rank 5 draws half as much power again as the others. */
export function job(ranks) {
    const rankText = (rank) => {
        const power = sequence(60, (index) => (rank === 5 ? 300 : 200) + ((index * 7 + rank) % 5));
        const series = {
            "power.power_usage": ["W", power],
            "temperature.temperature": ["°C", power.map((w) => w / 4)],
        };
        const text = sampler({ times: sequence(60, (index) => index / 2), series });
        return `---\nrank: ${rank}\nsampler_0:\n${text.replace(/^(?=.)/gm, "  ")}`;
    };
    return writeInput("job.yaml", sequence(ranks, rankText).join(""));
}

/** A custom_plots.json with the power of the first GPU of the sample recordings, and its events. */
export function powerPlot() {
    const series = [{ group: "power", metric: "power_usage", device: "gpu_nvidia_device_0_23" }];
    return writeInput(
        "plots.json",
        JSON.stringify({ custom_plots: [{ title: "GPU power draw", series, event_series: series }] }),
    );
}

/** A custom_plots.json as the Python tool and version 1.0 read it. */
export function plotsWithoutRunNames(text) {
    return JSON.parse(text, (key, value) => (key === "run" ? undefined : value));
}
