import type { EventMark } from "../chart/events";
import type { Range } from "../model/range";

export interface HeatmapRow {
    label: string;
    /** Pairs the row with one of another run. */
    key: string;
}

export interface Binned {
    /** Row after row. NaN where nothing was sampled; I/O has 0 where nothing happened. */
    cells: Float64Array;
    /** For each row, the chart that a click opens. */
    charts: (number | undefined)[];
}

/** The rows of one run's heatmap, and the means to fill them. */
export interface HeatmapSource {
    rows: HeatmapRow[];
    yLabel: string;
    unit: string;
    extent: Range;
    events: EventMark[];
    notes: string[];
    isReduced: boolean;
    bin(edges: readonly number[]): Binned;
}

/** Spreads items over rows in order, as evenly as they go. */
export class RowBins {
    readonly count: number;

    /** `wanted` is 0 for a row each. */
    constructor(
        private readonly items: number,
        wanted: number,
        most: number,
    ) {
        this.count = Math.min(items, wanted || items, most);
    }

    rowOf(item: number): number {
        return Math.floor((item * this.count) / this.items);
    }

    /** "5" or "8-15" for each row. */
    labels(labelOf: (item: number) => string): string[] {
        const firstItem = (row: number): number => Math.ceil((row * this.items) / this.count);
        return Array.from({ length: this.count }, (_, row) => {
            const [first, last] = [firstItem(row), firstItem(row + 1) - 1];
            return first === last ? labelOf(first) : `${labelOf(first)}-${labelOf(last)}`;
        });
    }

    axisLabel(noun: string): string {
        const fewest = Math.floor(this.items / this.count);
        if (this.count === this.items) return noun;
        return this.items % this.count === 0
            ? `${noun} (${fewest} a row)`
            : `${noun} (${fewest} or ${fewest + 1} a row)`;
    }
}

export function rowsNamed(labels: readonly string[]): HeatmapRow[] {
    return labels.map((label) => ({ label, key: label }));
}

/** Of the values that are not NaN, in order. */
export function sortedValues(values: Float64Array): Float64Array {
    return values.filter((value) => !Number.isNaN(value)).sort();
}

export function medianOfSorted(values: Float64Array): number {
    return (values[(values.length - 1) >> 1] + values[values.length >> 1]) / 2;
}
