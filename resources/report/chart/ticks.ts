import { fixedNumber, metricPrefixes } from "../model/format";
import { span, type Range } from "../model/range";

export interface Tick {
    value: number;
    label: string;
}

const leastRowLabelPixels = 15;

function tickLabel(value: number, step: number, largest: number): string {
    const decimalsFor = (size: number): number => Math.max(0, -Math.floor(Math.log10(size) + 1e-9));
    if (value === 0) return "0";
    if (largest >= 1e18 || largest < 1e-5) return Number(value.toPrecision(12)).toExponential();
    const power = largest < 1e5 || step < 100 ? 0 : Math.floor(Math.log10(largest) / 3);
    return fixedNumber(value / 1000 ** power, decimalsFor(step / 1000 ** power)) + metricPrefixes[power];
}

/** At most about `most` round numbers. */
export function roundTicks(range: Range, most: number, smallestStep = 0): Tick[] {
    const rough = Math.max(smallestStep, span(range) / Math.max(2, most));
    const decade = 10 ** Math.floor(Math.log10(rough));
    const step = decade * ([1, 2, 5].find((factor) => factor * decade >= rough) ?? 10);
    const first = Math.ceil(range[0] / step - 1e-9);
    const largest = Math.max(Math.abs(range[0]), Math.abs(range[1]));
    return Array.from({ length: Math.floor(range[1] / step + 1e-9) - first + 1 }, (_, index) => {
        const value = (first + index) * step;
        return { value, label: tickLabel(value, step, largest) };
    });
}

/** Names rows from the top down, on an axis from 0 to their count. Where they are crowded, only every so many. */
export function rowTicks(labels: readonly string[], height: number): Tick[] {
    const every = 2 ** Math.max(0, Math.ceil(Math.log2((labels.length * leastRowLabelPixels) / height)));
    return labels.flatMap((label, row) => (row % every === 0 ? [{ value: labels.length - row - 0.5, label }] : []));
}
