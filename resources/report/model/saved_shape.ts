// The state as the report stores it and a share link carries it. It names devices and metrics instead of counting
// them, so that a link outlasts a report that is written again.

import type { Range } from "./range";
import { count, flag, listOf, number, oneOf, orDefault, orNull, record, text } from "./shape";
import type { HeatmapChoices, TrackChoices } from "./state";

function range(value: unknown): Range {
    const bounds = listOf(number)(value);
    if (bounds.length !== 2 || bounds[0] > bounds[1]) throw new Error("expected a range");
    return [bounds[0], bounds[1]];
}

const savedSeries = record({ run: count, device: text, group: text, metric: text, color: text, showEvents: flag });

const heatmapChoices = record<HeatmapChoices>({
    run: count,
    subtrahend: orNull(count),
    what: text,
    timeBins: count,
    rankBins: count,
    rows: oneOf("automatic", "ranks", "devices", "hosts"),
    cell: oneOf("mean", "maximum", "minimum", "sum"),
    layers: oneOf("posix", "mpiio", "both", "stdio"),
    operations: oneOf("reads", "writes", "both"),
    sortByDeviation: flag,
    colorMap: text,
    showValues: flag,
    amplify: count,
});

const trackChoices = record<TrackChoices>({
    pinned: listOf(text),
    order: listOf(text),
    unfolded: listOf(text),
    heights: listOf(record({ id: text, height: number })),
});

export const savedState = record({
    tab: text,
    summaryRun: count,
    runs: listOf(record({ key: orDefault(text, ""), label: text, selected: flag, showEvents: flag })),
    hiddenDevices: listOf(text),
    hiddenMetrics: listOf(text),
    collapsed: listOf(text),
    linkedZoom: flag,
    zoom: orNull(range),
    ownZooms: listOf(record({ chart: text, x: orNull(range), y: orNull(range) })),
    customPlots: listOf(record({ title: text, series: listOf(savedSeries), against: orDefault(text, "") })),
    heatmap: heatmapChoices,
    mark: orDefault(orNull(range), null),
    notes: orDefault(listOf(record({ time: range, text })), []),
    tracks: orDefault(trackChoices, { pinned: [], order: [], unfolded: [], heights: [] }),
    samplerEvents: orDefault(flag, false),
});

export type SavedState = ReturnType<typeof savedState>;
export type SavedSeries = ReturnType<typeof savedSeries>;
