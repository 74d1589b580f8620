import { fixedNumber, generalNumber, metricPrefixes } from "../model/format";
import { span, type Range } from "../model/range";

export interface Tick {
    value: number;
    label: string;
}

const leastRowLabelPixels = 15;

function tickLabel(value: number, step: number, largest: number): string {
    const decimalsFor = (size: number): number => Math.max(0, -Math.floor(Math.log10(size) + 1e-9));
    if (value === 0) return "0";
    if (largest >= 1e18 || largest < 1e-5) return generalNumber(value, 12);
    const power = largest < 1e5 || step < 100 ? 0 : Math.floor((Math.log10(largest) + 1e-9) / 3);
    return fixedNumber(value / 1000 ** power, decimalsFor(step / 1000 ** power)) + metricPrefixes[power];
}

function roundStep(least: number): number {
    const decade = 10 ** Math.floor(Math.log10(least) + 1e-9);
    return decade * ([1, 2, 5].find((factor) => factor * decade >= least * (1 - 1e-9)) ?? 10);
}

/** At most about `most` round numbers, as core/workspace/charts/axis_ticks.h chooses them. */
export function roundTicks(range: Range, most: number, smallestStep = 0): Tick[] {
    const stepFor = (count: number): number => roundStep(Math.max(span(range) / count, smallestStep));
    let count = Math.max(2, Math.floor(most));
    // One tick gives no scale.
    while (count < 5 && Math.floor(range[1] / stepFor(count)) <= Math.ceil(range[0] / stepFor(count))) count++;
    const step = stepFor(count);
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
