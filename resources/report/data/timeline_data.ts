// The Timeline, as core/workspace/tracks works it out.

import type { Range } from "../model/range";
import type { RunText, StoredSeries } from "./references";

/** An entry of the legend. All lines that look alike have the same. */
export interface LineKey {
    label: RunText;
    color: string;
    dash: number;
}

/** The curve of its run in a chart; or a total or band of its own, with the middle first and then both ends. */
export type TrackLine = {
    label: RunText;
    color: string;
    dash?: number;
    runs: number[];
    keys?: LineKey[];
    /** Where it stands for repeats: the line of each. */
    repeats?: TrackLine[];
    /** Where a sum is drawn through a pause of its devices. */
    pauses?: { time: Range }[];
} & ({ chart: number } | { offset: number; series: StoredSeries[] });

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
    /** Set where it shows a single one. */
    chart?: number;
    lines: TrackLine[];
    /** Set by the page, where the lines are not those of what is ticked. */
    caveat?: string;
    /** Findings. One without a time is about the whole run. */
    marks: { message: string; run: number; time: Range | null; urgency: "none" | "look" | "action" }[];
    tracks: Track[];
}

export interface Stretch {
    name: string;
    color: string;
    time: Range;
    isWaste?: boolean;
    /** Where it stands for like stretches that follow each other. */
    parts?: Stretch[];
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

/** What the clocks showed along the axis. */
export interface DayClock {
    /** In seconds since a midnight; with a date, since that of 1 January 1970. */
    atZero: number;
    hasDate: boolean;
    title: string;
}

export interface TimelineData {
    name: string;
    extent: Range;
    tracks: Track[];
    lanes: Lane[];
    /** Of further runs, for when none of those is selected. */
    spare: { lanes: Lane[] };
    /** The total of each run, with the devices to list when it is the only one. */
    meters: (Meter & { devices: Meter[] })[];
    mostMeasuredRuns: number;
    rulerTitle: string;
    /** What to write after a length where the axis counts samples; otherwise empty. */
    countUnit: string;
    shortestZoom: number;
    /** For each run. */
    clocks: (DayClock | { title?: undefined })[];
}
