// The texts that change with the bins. tests/browser/texts.test.js holds them to core's.

import { countText, generalNumber, metricPrefixes, quantityText, timeRangeText } from "../model/format";
import type { HeatmapPlan } from "./plan";

export function binAxisTitle(timeTitle: string, binSeconds: number): string {
    return `${timeTitle}, bins of ${generalNumber(binSeconds, 4)} s`;
}

export function binHeading({ edges }: { edges: readonly number[] }, column: number): string {
    return timeRangeText(edges[column], edges[column + 1]);
}

/** For a tooltip. The median of counts need not be whole. */
export function cellText({ other, subject, source }: HeatmapPlan, value: number): string {
    if (Number.isNaN(value)) return other ? "Not in both runs" : "No samples";
    const isCount = subject.isIo && subject.what === "io.ops" && Number.isInteger(value);
    return isCount ? countText(value, "operation") : quantityText(value, source.unit);
}

/** Short enough to stand inside a cell: "3", "276", "12.3k", "831M". */
export function shortCellText(value: number): string {
    const size = Math.abs(value);
    if (size < 9999.5) return size < 99.95 ? generalNumber(value, 3) : value.toFixed(0);
    const power = Math.min(metricPrefixes.length - 1, Math.floor(Math.log10(size / 0.9995) / 3));
    return generalNumber(value / 1000 ** power, 3) + metricPrefixes[power];
}

export function longestRowLabel({ rows }: { rows: readonly { label: string }[] }): string {
    return rows.reduce((longest, { label }) => (label.length > longest.length ? label : longest), "");
}
