import type { StoredSeries } from "./references";
import { readColumn } from "./storage";

/** A decoded series. Its times are as recorded, and `offset` takes them to the shared axis. */
export interface Samples {
    times: Float64Array;
    /** NaN is a gap. */
    values: Float64Array;
    /** The samples that follow a pause. No line leads to them. */
    resumptions: ReadonlySet<number>;
    offset: number;
    /** Where the line is no guide to it: the mean over the step that leads to each sample. */
    means?: Float64Array;
}

export function readSamples(series: StoredSeries, offset: number): Samples {
    return {
        times: readColumn(series.times),
        values: readColumn(series.values),
        resumptions: new Set(series.resumptions),
        offset,
        means: series.means && readColumn(series.means),
    };
}

/** The first index for which `isPast` holds, given that it then holds for all later ones. */
function partitionPoint(length: number, isPast: (index: number) => boolean): number {
    let low = 0;
    for (let high = length; low < high;) {
        const middle = (low + high) >>> 1;
        if (isPast(middle)) high = middle;
        else low = middle + 1;
    }
    return low;
}

/** `time` is on the shared axis, here and below. */
export function firstFrom({ times, offset }: Samples, time: number): number {
    return partitionPoint(times.length, (index) => times[index] + offset >= time);
}

export function firstAfter({ times, offset }: Samples, time: number): number {
    return partitionPoint(times.length, (index) => times[index] + offset > time);
}

/** A line leads to this sample from the one before. */
export function isJoined({ values, resumptions }: Samples, index: number): boolean {
    if (index === 0 || Number.isNaN(values[index - 1] + values[index])) return false;
    return resumptions.size === 0 || !resumptions.has(index);
}
