// custom_plots.json. The reader picks the file after the report was written, so the page needs the rules of
// core/workspace/charts/custom_plots_file.cpp too. tests/browser/choices.test.js holds the two equal.

import type { Payload, Sampler } from "../data/payload";
import { findChart, samplerOf, seriesOf } from "./catalog";
import { dropLostAgainst, mostUnits, nextSeriesColor, unitsOf } from "./custom_plots";
import { isRecord } from "./shape";
import type { CurveRef, CustomPlot, CustomSeries } from "./state";

type Fields = Record<string, unknown>;

export interface ImportedPlots {
    plots: CustomPlot[];
    warnings: string[];
}

function seriesFields(data: Payload, custom: CustomSeries, color: string | undefined): Fields {
    const { group, metric } = data.metrics[data.charts[custom.chart].metric];
    const { name, rank, occurrence } = samplerOf(data, seriesOf(data, custom));
    const run = data.runs[custom.run];
    const repeat = (count: number): string | undefined => (count > 1 ? String(count) : undefined);
    const repeats = { occurrence: repeat(occurrence), rerun: repeat(run.occurrence) };
    return {
        group,
        metric,
        device: name,
        rank,
        source: run.sourceId,
        run: data.state.runs[custom.run].key,
        color,
        ...repeats,
    };
}

export function customPlotsFile(data: Payload, plots: CustomPlot[]): Fields {
    const entries = plots.map(({ title, series, against }) => {
        // The Python tool knows one unit and the time, and passes over the keys for anything else.
        const units = unitsOf(data, { series });
        const [left, right] = [true, false].map((isLeft) =>
            series
                .filter(({ chart }) => (data.charts[chart].unit === units[0]) === isLeft)
                .map((one) => seriesFields(data, one, one.color)),
        );
        return {
            title,
            series: left,
            ...(right.length > 0 && { right_series: right }),
            ...(against !== "" && { against }),
            event_series: series
                .filter(({ showEvents }) => showEvents)
                .map((one) => seriesFields(data, one, undefined)),
        };
    });
    return { custom_plots: entries };
}

/** The Python tool writes every leaf as a string, and people write numbers. */
function leaf(value: unknown, fallback = ""): string {
    return typeof value === "number" || (typeof value === "string" && value !== "") ? String(value) : fallback;
}

function fieldsOf(value: unknown): Fields {
    return isRecord(value) ? value : {};
}

function objectsIn(list: unknown): Fields[] {
    return Array.isArray(list) ? list.map(fieldsOf) : [];
}

type SeriesName = Record<"group" | "metric" | "device" | "occurrence" | "rank" | "source" | "rerun" | "run", string>;

function seriesName(fields: Fields): SeriesName {
    return {
        group: leaf(fields.group),
        metric: leaf(fields.metric),
        device: leaf(fields.device),
        occurrence: leaf(fields.occurrence, "1"),
        rank: leaf(fields.rank, "none").toLowerCase(),
        source: leaf(fields.source, "s0"),
        rerun: leaf(fields.rerun, "1"),
        run: leaf(fields.run),
    };
}

function describe({ group, metric, device, occurrence, rank, source, rerun }: SeriesName): string {
    const repeat = (count: string): string => (count === "1" ? "" : ` #${count}`);
    return `${group}.${metric} of ${device}${repeat(occurrence)}, rank ${rank}, source ${source}${repeat(rerun)}`;
}

/** NaN for any other text, which then equals nothing. */
function integerIn(text: string): number {
    return /^\s*[+-]?\d+\s*$/.test(text) ? Number(text) : NaN;
}

/** Names count only if the report has all that the file gives. Otherwise the file is a pattern for other runs. */
function hasAllRuns({ state }: Payload, plots: Fields[]): boolean {
    return plots
        .flatMap((plot) => [...objectsIn(plot.series), ...objectsIn(plot.right_series)])
        .every((series) => state.runs.some(({ key }) => key === leaf(series.run)));
}

function findRun(data: Payload, name: SeriesName, byName: boolean, warnings: string[]): number {
    const takesOnlyFile = name.source !== "s0" && data.runs.every(({ sourceId }) => sourceId === "s0");
    const source = takesOnlyFile ? "s0" : name.source;
    const placed = data.runs.findIndex((one) => one.sourceId === source && one.occurrence === integerIn(name.rerun));
    const { runs } = data.state;
    if (byName)
        return placed >= 0 && runs[placed].key === name.run ? placed : runs.findIndex(({ key }) => key === name.run);
    if (takesOnlyFile)
        warnings.push(`${describe(name)} names another file, but only one is open; it is taken from that one`);
    return placed;
}

function findCurve(data: Payload, name: SeriesName, run: number): CurveRef | undefined {
    const rank = name.rank === "none" ? name.rank : String(integerIn(name.rank));
    const isWanted = (sampler: Sampler): boolean =>
        sampler.name === name.device && sampler.rank === rank && sampler.occurrence === integerIn(name.occurrence);
    for (const device of data.devices) {
        const chart = findChart(data, device, name, run);
        if (chart !== undefined && isWanted(samplerOf(data, seriesOf(data, { chart, run })))) return { chart, run };
    }
    return undefined;
}

function resolve(
    data: Payload,
    name: SeriesName,
    run: number,
    plot: CustomPlot,
    most: number,
    warnings: string[],
): CurveRef | undefined {
    const text = describe(name);
    const curve = findCurve(data, name, run);
    const chart = curve && data.charts[curve.chart];
    const units = unitsOf(data, plot);
    if (!chart) warnings.push(`series not found in data: ${text}, skipping.`);
    else if (chart.isState) warnings.push(`${text} is a series of states, which has no curve, skipping.`);
    else if (units.length >= most && !units.includes(chart.unit))
        warnings.push(`${text} is in "${chart.unit}" and its plot in "${units[units.length - 1]}", skipping.`);
    else return curve;
    return undefined;
}

function readPlot(data: Payload, fields: Fields, byName: boolean, warnings: string[]): CustomPlot {
    const plot: CustomPlot = { title: leaf(fields.title), series: [], against: leaf(fields.against) };
    const withEvents = objectsIn(fields.event_series).map(seriesName).map(describe);
    const listed = objectsIn(fields.series);
    if (listed.length === 0) warnings.push(`the plot "${plot.title}" has no list of series, and is left out`);
    for (const series of [...listed, ...objectsIn(fields.right_series)]) {
        const name = seriesName(series);
        const run = findRun(data, name, byName, warnings);
        const curve = resolve(data, name, run, plot, listed.includes(series) ? 1 : mostUnits, warnings);
        const color = leaf(series.color, nextSeriesColor(data, plot));
        if (curve) plot.series.push({ ...curve, color, showEvents: withEvents.includes(describe(name)) });
    }
    dropLostAgainst(data, plot);
    return plot;
}

/** Throws for text that is no such file. */
export function parseCustomPlots(data: Payload, json: string): ImportedPlots {
    const root = fieldsOf(JSON.parse(json));
    const version = leaf(root.format_version, "1");
    if (version.split(".")[0] !== "1") throw new Error(`format_version ${version} is newer than this report knows`);
    if (!Array.isArray(root.custom_plots))
        throw new Error('there is no list "custom_plots"; give a file that the Custom Plots tab exported');
    const warnings: string[] = [];
    const listed = objectsIn(root.custom_plots);
    const byName = hasAllRuns(data, listed);
    const plots = listed.map((plot) => readPlot(data, plot, byName, warnings));
    return { plots: plots.filter(({ series }) => series.length > 0), warnings };
}
