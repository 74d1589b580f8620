import type { Range, Zoom } from "./range";

export interface RunChoices {
    /** Names its file, whatever the order of the inputs and whatever the reader calls it. */
    key: string;
    label: string;
    selected: boolean;
    showEvents: boolean;
}

/** The curve of one run in one chart. */
export interface CurveRef {
    chart: number;
    run: number;
}

export interface CustomSeries extends CurveRef {
    color: string;
    showEvents: boolean;
}

export interface CustomPlot {
    title: string;
    series: CustomSeries[];
    /** "group.metric" of what each series is plotted against, on its own device. Empty for the time. */
    against: string;
}

/** A name for a moment, or for a range, which is then a phase. */
export interface Note {
    time: Range;
    text: string;
}

/** How the Timeline is arranged, by the ids of tracks. */
export interface TrackChoices {
    pinned: string[];
    order: string[];
    unfolded: string[];
    heights: { id: string; height: number }[];
}

/** What a heatmap shows, and how. core/workspace/heatmap/options.h explains the options. */
export interface HeatmapChoices {
    run: number;
    subtrahend: number | null;
    what: string;
    timeBins: number;
    rankBins: number;
    rows: "automatic" | "ranks" | "devices" | "hosts";
    cell: "mean" | "maximum" | "minimum" | "sum";
    layers: "posix" | "mpiio" | "both" | "stdio";
    operations: "reads" | "writes" | "both";
    sortByDeviation: boolean;
    colorMap: string;
    showValues: boolean;
    amplify: number;
}

/** Every choice that the reader has made. */
export interface State {
    /** Empty opens the first. */
    tab: string;
    summaryRun: number;
    runs: RunChoices[];
    hiddenDevices: Set<number>;
    hiddenMetrics: Set<number>;
    /** The ids of sections. */
    collapsed: Set<string>;
    linkedZoom: boolean;
    zoom: Range | null;
    /** What single charts do not share: their value range, and their time range while zoom is not linked. */
    ownZooms: Map<string, Zoom>;
    customPlots: CustomPlot[];
    heatmap: HeatmapChoices;
    /** The measured range. */
    mark: Range | null;
    notes: Note[];
    tracks: TrackChoices;
    samplerEvents: boolean;
}

export function setMembership<T>(set: Set<T>, item: T, isMember: boolean): void {
    if (isMember) set.add(item);
    else set.delete(item);
}
