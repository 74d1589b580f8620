// The figures of the visible range, by the rules of core/analysis/statistics.h.

import { firstAfter, isJoined, type Samples } from "../data/samples";
import { samplesAround } from "./geometry";
import { clamp, contains, type Range } from "./range";

/** What is unknown is NaN. */
export interface RangeStatistics {
    samples: number;
    minimum: number;
    maximum: number;
    /** Weighted by time. Gaps and pauses carry no weight. */
    mean: number;
}

/** The line's value at `time`, between the sample `index` and the one before it. */
export function interpolate({ times, values, offset }: Samples, index: number, time: number): number {
    const share = (time - offset - times[index - 1]) / (times[index] - times[index - 1]);
    if (share >= 1) return values[index];
    return values[index - 1] + (values[index] - values[index - 1]) * Math.max(0, share);
}

export function rangeStatistics(samples: Samples, time: Range): RangeStatistics {
    const { times, values, offset } = samples;
    const [begin, end] = samplesAround(samples, time);
    let [count, sum, area, covered, minimum, maximum] = [0, 0, 0, 0, Infinity, -Infinity];
    for (let index = begin; index < end; index++) {
        const value = values[index];
        if (!Number.isNaN(value) && contains(time, times[index] + offset)) {
            count++;
            sum += value;
            minimum = Math.min(minimum, value);
            maximum = Math.max(maximum, value);
        }
        if (!isJoined(samples, index)) continue;
        const from = Math.max(time[0], times[index - 1] + offset);
        const to = Math.min(time[1], times[index] + offset);
        if (from >= to) continue;
        const left = interpolate(samples, index, from);
        const right = interpolate(samples, index, to);
        area += ((left + right) / 2) * (to - from);
        covered += to - from;
        minimum = Math.min(minimum, left, right);
        maximum = Math.max(maximum, left, right);
    }
    if (minimum > maximum) return { samples: 0, minimum: NaN, maximum: NaN, mean: NaN };
    const mean = clamp(covered > 0 ? area / covered : sum / count, [minimum, maximum]);
    return { samples: count, minimum, maximum, mean };
}

/** How much a cumulative curve grows over a range; NaN where the range misses the recording. */
export function growthOver(cumulative: Samples, time: Range): number {
    const { times, values, offset } = cumulative;
    if (time[1] < times[0] + offset || time[0] > times[times.length - 1] + offset) return NaN;
    const at = (moment: number): number => {
        const next = firstAfter(cumulative, moment);
        if (moment <= times[0] + offset) return values[0];
        return next === times.length ? values[next - 1] : interpolate(cumulative, next, moment);
    };
    return at(time[1]) - at(time[0]);
}

/** Of the values that are not NaN, in order. */
export function sortedValues(values: Float64Array): Float64Array {
    return values.filter((value) => !Number.isNaN(value)).sort();
}

export function medianOfSorted(values: Float64Array): number {
    return (values[(values.length - 1) >> 1] + values[values.length >> 1]) / 2;
}
