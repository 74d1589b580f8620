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
    /** The samplers that are shown, each with its figure over all the bins. */
    members: { row: number; chart: number; figure: number }[];
}

/** The rows of one run's heatmap, and the means to fill them. */
export interface HeatmapSource {
    rows: HeatmapRow[];
    yLabel: string;
    rowsAreRanks?: boolean;
    unit: string;
    extent: Range;
    events: EventMark[];
    notes: string[];
    isReduced: boolean;
    bin(edges: readonly number[]): Binned;
}

export function rowsNamed(labels: readonly string[]): HeatmapRow[] {
    return labels.map((label) => ({ label, key: label }));
}
