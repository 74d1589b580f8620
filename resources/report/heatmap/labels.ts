// The texts that change with the bins. tests/browser/texts.test.js holds them to core's.

import { sampleRangeText } from "../model/axis_text";
import { countText, generalNumber, metricPrefixes, quantityText, timeRangeText } from "../model/format";
import type { Range } from "../model/range";
import type { HeatmapPlan } from "./plan";

const bytePrefixes = ["", "Ki", "Mi", "Gi", "Ti", "Pi"];
const bytesOfUnit = new Map([
    ["B", 1],
    ["MiB", 2 ** 20],
]);

export function binAxisTitle(timeTitle: string, binWidth: number, isTimed: boolean): string {
    return `${timeTitle}, bins of ${generalNumber(binWidth, 4)} ${isTimed ? "s" : "samples"}`;
}

export function binHeading({ source }: HeatmapPlan, { edges }: { edges: readonly number[] }, column: number): string {
    const [low, high] = [edges[column], edges[column + 1]];
    return source.isTimed ? timeRangeText(low, high) : sampleRangeText([low, high]);
}

/** An axis of bytes counts in the KiB, MiB or GiB that tooltips give. Its ticks are the values over the divisor. */
export function valueScale(
    { source, valueLabel }: HeatmapPlan,
    range: Range | null,
): { divisor: number; title: string } {
    const largest = range && source.unit === "B" ? Math.max(-range[0], range[1]) : 0;
    let power = 0;
    while (power + 1 < bytePrefixes.length && largest >= 1024 ** (power + 1)) power++;
    const title = power === 0 ? valueLabel : `${valueLabel.replace(" [B]", "")} [${bytePrefixes[power]}B]`;
    return { divisor: 1024 ** power, title };
}

/** For a tooltip. The median of counts need not be whole. */
export function cellText({ other, subject, source }: HeatmapPlan, value: number): string {
    if (Number.isNaN(value)) return other ? "Not in both runs" : "No samples";
    const isCount = subject.isIo && subject.what === "io.ops" && Number.isInteger(value);
    return isCount ? countText(value, "operation") : quantityText(value, source.unit);
}

/** Short enough to stand inside a cell: "3", "276", "12.3k", "831M", and for bytes "792Mi". */
export function shortCellText(given: number, unit: string): string {
    const bytes = bytesOfUnit.get(unit);
    // Four digits still fit, and keep a clock or a count exact.
    const [factor, prefixes, longest] = bytes ? [1024, bytePrefixes, 999.5] : [1000, metricPrefixes, 9999.5];
    let value = given * (bytes ?? 1);
    if (Math.abs(value) < longest)
        return (Math.abs(value) < 99.95 ? generalNumber(value, 3) : value.toFixed(0)) + (bytes ? "B" : "");
    let power = 0;
    for (; Math.abs(value) >= 999.5 && power + 1 < prefixes.length; power++) value /= factor;
    return generalNumber(value, 3) + prefixes[power];
}

export function longestRowLabel({ rows }: { rows: readonly { label: string }[] }): string {
    return rows.reduce((longest, { label }) => (label.length > longest.length ? label : longest), "");
}
