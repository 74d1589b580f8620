import type { EventMark } from "../chart/events";
import type { Range } from "../model/range";

export interface HeatmapRow {
    label: string;
    /** In data files. It has the recorded name of a device. */
    id: string;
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
    /** Otherwise its times are the numbers of samples. */
    isTimed: boolean;
    finestStep?: number;
    events: EventMark[];
    notes: string[];
    isReduced: boolean;
    bin(edges: readonly number[]): Binned;
}

export function rowsNamed(labels: readonly string[]): HeatmapRow[] {
    return labels.map((label) => ({ label, id: label, key: label }));
}
