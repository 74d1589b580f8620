// What is drawn of a series. All times here are on the shared axis.

import { firstAfter, firstFrom, isJoined, type Samples } from "../data/samples";
import { contains, ordered, span, type Range } from "./range";

/** Sample indices. */
export type Stretch = number[];

/** The samples inside `time` and one more on each side, as a first and an end index. */
export function samplesAround(samples: Samples, time: Range): Range {
    return [
        Math.max(0, firstFrom(samples, time[0]) - 1),
        Math.min(samples.times.length, firstAfter(samples, time[1]) + 1),
    ];
}

/** Of the samples of one pixel column: up to four as they are, and otherwise the first, lowest, highest and last. */
function drawnSamples(values: Float64Array, first: number, last: number): number[] {
    let lowest = first;
    let highest = first;
    for (let index = first + 1; index <= last; index++) {
        if (values[index] < values[lowest]) lowest = index;
        if (values[index] > values[highest]) highest = index;
    }
    const inner = last - first < 4 ? [first + 1, first + 2] : ordered(lowest, highest);
    const indices = [first, Math.min(inner[0], last), Math.min(inner[1], last), last];
    return indices.filter((index, position) => index !== indices[position - 1] && !Number.isNaN(values[index]));
}

/** The unbroken stretches of the line, reduced so that a one-sample spike always shows. */
export function reduceToPixels(samples: Samples, time: Range, columns: number): Stretch[] {
    const { times, values, offset } = samples;
    const [begin, end] = samplesAround(samples, time);
    const [left, scale] = [time[0] - offset, columns / span(time)];
    const stretches: Stretch[] = [];
    for (let first = begin, last = begin; first < end; first = ++last) {
        if (Number.isNaN(values[first])) continue;
        // A gap inside one column cannot be seen, and honouring it could make a line of every other sample.
        const nextColumn = Math.floor((times[first] - left) * scale) + 1;
        for (let index = first + 1; index < end && (times[index] - left) * scale < nextColumn; index++)
            if (!Number.isNaN(values[index])) last = index;
        if (first === begin || !isJoined(samples, first)) stretches.push([]);
        stretches[stretches.length - 1].push(...drawnSamples(values, first, last));
    }
    return stretches;
}

export function sampledRange({ times, offset }: Samples): Range | null {
    return times.length === 0 ? null : [times[0] + offset, times[times.length - 1] + offset];
}

/** The valid sample nearest to `time`; null farther than `reach` outside a recording of several samples. */
export function nearestSample(samples: Samples, time: number, reach: number): number | null {
    const { times, values, offset } = samples;
    const recorded = sampledRange(samples);
    if (!recorded || (times.length > 1 && !contains([recorded[0] - reach, recorded[1] + reach], time))) return null;
    let after = firstFrom(samples, time);
    let before = after - 1;
    while (after < times.length && Number.isNaN(values[after])) after++;
    while (before >= 0 && Number.isNaN(values[before])) before--;
    if (after === times.length) return before < 0 ? null : before;
    return before >= 0 && time - (times[before] + offset) <= times[after] + offset - time ? before : after;
}

export interface StateStretch {
    time: Range;
    state: number;
}

/** A state lasts until the next sample, but not into a pause, so a stretch may have no span. */
export function stateStretches(samples: Samples, time: Range): StateStretch[] {
    const { times, values, resumptions, offset } = samples;
    const [begin, end] = samplesAround(samples, time);
    const stretches: StateStretch[] = [];
    for (let first = begin, last = begin; first < end; first = ++last) {
        const state = values[first];
        while (last + 1 < end && values[last + 1] === state && !resumptions.has(last + 1)) last++;
        const until = last + 1 < times.length && !resumptions.has(last + 1) ? last + 1 : last;
        const [low, high] = [times[first] + offset, times[until] + offset];
        if (!Number.isNaN(state) && high >= time[0] && low <= time[1]) stretches.push({ time: [low, high], state });
    }
    return stretches;
}

/** The shortest time between two of the first samples of any series. Nothing where none has two times. */
export function finestStep(series: readonly Samples[]): number | undefined {
    const samplesLookedAt = 256;
    let finest = Infinity;
    for (const { times } of series)
        for (let index = 1; index < Math.min(times.length, samplesLookedAt); index++)
            if (times[index] > times[index - 1]) finest = Math.min(finest, times[index] - times[index - 1]);
    return finest < Infinity ? finest : undefined;
}
