// The cells of a heatmap over one time range, by the rules of core/workspace/heatmap.

import type { Payload } from "../data/payload";
import { countText, fixedNumber } from "../model/format";
import { clamp, rangeOf, shareOf, span, type Range } from "../model/range";
import { medianOfSorted, sortedValues } from "../model/statistics";
import { binAxisTitle } from "./labels";
import type { HeatmapPlan } from "./plan";
import type { Binned } from "./source";

export interface GridRow {
    label: string;
    id: string;
    cells: Float64Array;
    chart: number | undefined;
}

export interface HeatmapGrid {
    /** From top to bottom. */
    rows: GridRow[];
    /** One more than there are columns. */
    edges: number[];
    xLabel: string;
    /** Over the rows, for each column. */
    band: Record<"minimum" | "median" | "maximum", number[]>;
    /** The ends of the colour bar; null where every cell is empty. */
    valueRange: Range | null;
}

/** It is drawn as background: no sample, or no I/O. */
export function isEmptyCell({ subject, other }: HeatmapPlan, value: number): boolean {
    return Number.isNaN(value) || (value === 0 && subject.isIo && !other);
}

function columnCount({ heatmap }: Payload, { choices, source, other }: HeatmapPlan, fittingBins: number): number {
    const rows = Math.max(1, source.rows.length, other?.rows.length ?? 0);
    const most = Math.min(heatmap.mostTimeBins, Math.floor(heatmap.mostCells / rows));
    if (choices.timeBins > most)
        throw new Error(`A heatmap of ${countText(rows, "row")} can have at most ${fixedNumber(most, 0)} time bins.`);
    return choices.timeBins || Math.min(most, Math.max(1, fittingBins));
}

/** For each row, the chart of the member that lies farthest from its counterpart, or else from the median of all. */
function oddestCharts({ members }: Binned, other: Binned | undefined): (number | undefined)[] {
    const counterparts = new Map(other?.members.map(({ chart, figure }) => [chart, figure]));
    const usual = medianOfSorted(sortedValues(Float64Array.from(members, ({ figure }) => figure)));
    const best: ({ chart: number; distance: number } | undefined)[] = [];
    for (const { row, chart, figure } of members) {
        const apart = Math.abs(figure - (other ? (counterparts.get(chart) ?? NaN) : usual));
        const distance = Number.isNaN(apart) ? -1 : apart;
        if (distance > (best[row]?.distance ?? -2)) best[row] = { chart, distance };
    }
    return best.map((entry) => entry?.chart);
}

/** A row without a counterpart has no difference. */
function binnedRows({ source, other }: HeatmapPlan, edges: number[]): GridRow[] {
    const columns = edges.length - 1;
    const [own, theirs] = [source.bin(edges), other?.bin(edges)];
    const charts = oddestCharts(own, theirs);
    const counterparts = new Map(other?.rows.map(({ key }, row) => [key, row]));
    return source.rows.map(({ label, id, key }, row) => {
        const cells = own.cells.subarray(row * columns, (row + 1) * columns);
        const start = (counterparts.get(key) ?? NaN) * columns;
        return {
            label,
            id,
            cells: theirs ? cells.map((value, column) => value - theirs.cells[start + column]) : cells,
            chart: charts[row],
        };
    });
}

function bandOver(rows: GridRow[], columns: number): HeatmapGrid["band"] {
    const band: HeatmapGrid["band"] = { minimum: [], median: [], maximum: [] };
    const values = new Float64Array(rows.length);
    for (let column = 0; column < columns; column++) {
        rows.forEach(({ cells }, row) => (values[row] = cells[column]));
        const sorted = sortedValues(values);
        band.minimum.push(sorted.at(0) ?? NaN);
        band.median.push(medianOfSorted(sorted));
        band.maximum.push(sorted.at(-1) ?? NaN);
    }
    return band;
}

/** By the mean distance from the median of each column, largest first. */
function sortedByDeviation(rows: GridRow[], median: number[]): GridRow[] {
    const scored = rows.map((row) => {
        const distances = row.cells
            .map((value, column) => Math.abs(value - median[column]))
            .filter((value) => value >= 0);
        return {
            row,
            deviation: distances.length > 0 ? distances.reduce((sum, value) => sum + value) / distances.length : -1,
        };
    });
    return scored.sort((a, b) => b.deviation - a.deviation).map(({ row }) => row);
}

function colorRange(plan: HeatmapPlan, { minimum, maximum }: HeatmapGrid["band"]): Range | null {
    const range = rangeOf([...minimum, ...maximum].filter((value) => !isEmptyCell(plan, value)));
    if (!range) return null;
    const reach = Math.max(Math.abs(range[0]), Math.abs(range[1]));
    if (plan.other) return [-reach, reach];
    return plan.subject.isIo ? [0, range[1]] : range;
}

export function buildGrid(data: Payload, plan: HeatmapPlan, time: Range, fittingBins: number): HeatmapGrid {
    const columns = columnCount(data, plan, fittingBins);
    const edges = [
        ...Array.from({ length: columns }, (_, column) => time[0] + (span(time) * column) / columns),
        time[1],
    ];
    const rows = binnedRows(plan, edges);
    const band = bandOver(rows, columns);
    return {
        rows: plan.choices.sortByDeviation ? sortedByDeviation(rows, band.median) : rows,
        edges,
        xLabel: binAxisTitle(data.xLabel, span(time) / columns, plan.source.isTimed),
        band,
        valueRange: colorRange(plan, band),
    };
}

export function columnAt({ edges }: HeatmapGrid, time: number): number {
    const columns = edges.length - 1;
    return clamp(Math.floor(shareOf([edges[0], edges[columns]], time) * columns), [0, columns - 1]);
}
