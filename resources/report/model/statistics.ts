// The figures of the visible range, by the rules of core/analysis/statistics/statistics.h.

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

/** Of the part between two times of the step that leads to sample `index`. */
export function meanOfPiece(samples: Samples, index: number, from: number, to: number): number {
    const known = samples.means?.[index] ?? NaN;
    return Number.isNaN(known) ? (interpolate(samples, index, from) + interpolate(samples, index, to)) / 2 : known;
}

export function rangeStatistics(samples: Samples, time: Range): RangeStatistics {
    const { times, values, offset } = samples;
    const [begin, end] = samplesAround(samples, time);
    let [lowest, highest] = [Infinity, -Infinity];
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
        const mean = meanOfPiece(samples, index, from, to);
        area += mean * (to - from);
        covered += to - from;
        lowest = Math.min(lowest, mean);
        highest = Math.max(highest, mean);
    }
    // Rounding must not carry the mean of a flat line past its value.
    const mean = covered > 0 ? clamp(area / covered, [lowest, highest]) : sum / count;
    return count > 0 ? { samples: count, minimum, maximum, mean } : { samples: 0, minimum: NaN, maximum: NaN, mean };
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
