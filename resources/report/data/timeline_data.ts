// The Timeline, as core/workspace/tracks works it out.

import type { Range } from "../model/range";
import type { RunText, StoredSeries } from "./references";

/** The curve of its run in a chart; or a total or band of its own, with the middle first and then both ends. */
export type TrackLine = { label: RunText; color: string; runs: number[] } & (
    { chart: number } | { offset: number; series: StoredSeries[] }
);

export interface Track {
    id: string;
    title: string;
    owner: string;
    unit: string;
    recordedName: string;
    isFolder?: boolean;
    isState?: boolean;
    startsAtZero?: boolean;
    /** A ledger has these in the place of lines. */
    lanes?: Lane[];
    /** Set for the ledger of one device, and for its tracks in a leading role. */
    device?: number;
    lines: TrackLine[];
    /** Findings. One without a time is about the whole run. */
    marks: { message: string; run: number; time: Range | null }[];
    tracks: Track[];
}

export interface Stretch {
    name: string;
    color: string;
    time: Range;
    isWaste?: boolean;
}

export interface Lane {
    title: RunText;
    run: number;
    stretches: Stretch[];
}

export interface Meter {
    label: RunText;
    run: number;
    charts: number[];
    isComplete: boolean;
    /** In seconds. The window of a sensor blurs a shorter range. */
    shortestTrusted: number;
}

export interface TimelineData {
    name: string;
    extent: Range;
    tracks: Track[];
    lanes: Lane[];
    meters: Meter[];
}
