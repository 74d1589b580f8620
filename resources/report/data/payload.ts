// The index of a report, as core/export/report writes it. Numbers that name things are indices into its lists.

import type { SavedState } from "../model/saved_shape";
import type { HeatmapData } from "./heatmap_data";
import type { RunText, StoredSeries } from "./references";
import type { Box } from "./sheet";
import type { TimelineData } from "./timeline_data";

export interface DeviceNames {
    /** "3", or "none". */
    rank: string;
    label: string;
    labelWithRank: string;
}

export interface Sampler extends DeviceNames {
    name: string;
    /** 2 for the second of its name and rank. */
    occurrence: number;
    /** Added to the sampler's times and events, it gives the shared axis. */
    offset: number;
    /** Empty where it is unknown. */
    host: string;
    /** Another rank of its host recorded the same device. */
    isDuplicate: boolean;
    /** It is worked out from other data, and no device. */
    isDerived: boolean;
    /** Otherwise its times are the numbers of its samples. */
    isTimed: boolean;
    /** Some events are the sampler's own, such as its start, and not the user's. */
    events: { name: string; time: number; isUsers: boolean }[];
}

export interface LineStyle {
    color: string;
    dash: number;
}

export interface Run extends LineStyle {
    files: string;
    /** What names it in a command, quoted for the shell. Empty where nothing does. */
    inputWord: string;
    /** It is a repeat of the baseline, beside those of a candidate. */
    repeatsBaseline: boolean;
    isBaseline: boolean;

    sourceId: string;
    /** 2 for the second run that was appended to its file. */
    occurrence: number;
    samplers: Sampler[];
}

export interface DeviceDetails {
    run: number;
    line: string;
    facts: { name: string; text: string }[];
}

export interface Device extends DeviceNames {
    id: string;
    title: string;
    /** In plain words: "GPU 0 (A100)", and the same behind its rank. */
    name: string;
    plainTitle: string;
    /** Of its curves while one run is shown. */
    color: string;
    firstChart: number;
    chartCount: number;
    details: DeviceDetails[];
}

export interface Metric {
    group: string;
    metric: string;
    name: string;
    /** What the files call its column; empty where that is its name. */
    recordedName: string;
    /** In plain words. */
    title: string;
}

export interface Series extends StoredSeries {
    run: number;
    sampler: number;
    isBoolean?: boolean;
    /** The values of a state series are indices into this. */
    states?: { name: string; color: string }[];
}

export interface Chart {
    device: number;
    metric: number;
    unit: string;
    /** To write behind a value: empty where the unit is a word such as "int". */
    valueUnit: string;
    isState: boolean;
    title: string;
    shortTitle: string;
    yLabel: string;
    fileStem: string;
    curves: Series[];
}

export interface FilterBranch {
    /** Empty for the one branch of a flat list. */
    title: string;
    leaves: number[];
}

export interface Section {
    id: string;
    title: string;
    device: number | null;
    charts: number[];
    sections: Section[];
}

export interface View {
    name: string;
    /** 0 for as many as fit. */
    columns: number;
    /** With nothing filtered out. */
    sections: Section[];
}

export interface Payload {
    title: string;
    subtitle: string;
    /** Those that stand before the tabs of charts, in their order. */
    tabs: string[];
    formatVersion: string;
    /** 0 where every sample was kept. */
    maxPoints: number;
    warnings: RunText[];
    xLabel: string;
    xDataLabel: string;
    /** Empty where the axis counts samples. */
    xUnit: string;
    neutralColor: string;
    /** The user has chosen a colour for the one run that was shown. */
    keepsRunColor: boolean;
    palette: LineStyle[];
    runs: Run[];
    devices: Device[];
    metrics: Metric[];
    charts: Chart[];
    deviceTree: FilterBranch[];
    metricTree: FilterBranch[];
    views: View[];
    /** For each run. */
    summaries: { boxes: Box[] }[];
    comparison: Box[];
    fleet: Box[];
    trend: Box[];
    matrix: Box[];
    heatmap: HeatmapData;
    timeline: TimelineData;
    state: SavedState;
}
