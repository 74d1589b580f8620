// What the page and its images say of data that --max-points has reduced.

import type { Payload } from "../data/payload";
import { fixedNumber } from "./format";

export function reducedSeriesNote({ maxPoints }: Payload): string {
    return `Reduced to the extremes of each series, at most ${fixedNumber(maxPoints, 0)} points`;
}

export function reducedTraceNote({ maxPoints }: Payload): string {
    return `Reduced to sums of I/O operations, in ${fixedNumber(maxPoints, 0)} time steps`;
}

/** Those that apply to the report. */
export function reducedNotes(data: Payload): string[] {
    return [
        data.charts.some(({ curves }) => curves.some(({ isReduced }) => isReduced)) && reducedSeriesNote(data),
        data.heatmap.runs.some(({ trace }) => trace?.isReduced) && reducedTraceNote(data),
    ].filter((note) => note !== false);
}
