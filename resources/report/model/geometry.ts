// What is drawn of a series. All times here are on the shared axis.

import { firstAfter, firstFrom, isJoined, type Samples } from "../data/samples";
import { contains, span, type Range } from "./range";

/** Sample indices. */
export type Stretch = number[];

/** The samples inside `time` and one more on each side, as a first and an end index. */
export function samplesAround(samples: Samples, time: Range): Range {
    return [
        Math.max(0, firstFrom(samples, time[0]) - 1),
        Math.min(samples.times.length, firstAfter(samples, time[1]) + 1),
    ];
}

/**
 * The unbroken stretches of the line. Each pixel column keeps its first, lowest, highest and last sample, so a
 * one-sample spike always shows.
 */
export function reduceToPixels(samples: Samples, time: Range, columns: number): Stretch[] {
    const { times, values, offset } = samples;
    const [begin, end] = samplesAround(samples, time);
    const scale = columns / span(time);
    const columnOf = (index: number): number => Math.floor((times[index] + offset - time[0]) * scale);
    const stretches: Stretch[] = [];
    for (let first = begin, last = begin; first < end; first = ++last) {
        if (Number.isNaN(values[first])) continue;
        const column = columnOf(first);
        let lowest = first;
        let highest = first;
        while (last + 1 < end && columnOf(last + 1) === column && isJoined(samples, last + 1)) {
            last++;
            if (values[last] < values[lowest]) lowest = last;
            if (values[last] > values[highest]) highest = last;
        }
        if (first === begin || !isJoined(samples, first)) stretches.push([]);
        const stretch = stretches[stretches.length - 1];
        for (const index of [first, Math.min(lowest, highest), Math.max(lowest, highest), last])
            if (index !== stretch.at(-1)) stretch.push(index);
    }
    return stretches;
}

export function sampledRange({ times, offset }: Samples): Range | null {
    return times.length === 0 ? null : [times[0] + offset, times[times.length - 1] + offset];
}

/** The valid sample nearest to `time`; null farther than `reach` outside the recording. */
export function nearestSample(samples: Samples, time: number, reach: number): number | null {
    const { times, values, offset } = samples;
    const recorded = sampledRange(samples);
    if (!recorded || !contains([recorded[0] - reach, recorded[1] + reach], time)) return null;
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
