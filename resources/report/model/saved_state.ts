// Turns the state into its saved shape, and back.

import type { Payload } from "../data/payload";
import { findChart } from "./catalog";
import type { SavedSeries, SavedState } from "./saved_shape";
import type { CustomSeries, RunChoices, State } from "./state";

function saveSeries(data: Payload, { chart, ...choices }: CustomSeries): SavedSeries {
    const { device, metric } = data.charts[chart];
    const names = data.metrics[metric];
    return { ...choices, device: data.devices[device].id, group: names.group, metric: names.metric };
}

function restoreSeries(data: Payload, { device: id, group, metric, ...choices }: SavedSeries): CustomSeries[] {
    const device = data.devices.find((candidate) => candidate.id === id);
    const chart = device && findChart(data, device, { group, metric }, choices.run);
    return chart === undefined ? [] : [{ ...choices, chart }];
}

function indicesOf(names: readonly string[], wanted: readonly string[]): Set<number> {
    const wantedNames = new Set(wanted);
    return new Set(names.flatMap((name, index) => (wantedNames.has(name) ? [index] : [])));
}

export function saveState(data: Payload, state: State): SavedState {
    return {
        ...state,
        hiddenDevices: [...state.hiddenDevices].map((device) => data.devices[device].id),
        hiddenMetrics: [...state.hiddenMetrics].map((metric) => data.metrics[metric].name),
        collapsed: [...state.collapsed],
        ownZooms: [...state.ownZooms].map(([chart, zoom]) => ({ chart, ...zoom })),
        customPlots: state.customPlots.map(({ series, ...rest }) => ({
            ...rest,
            series: series.map((one) => saveSeries(data, one)),
        })),
    };
}

/** For each saved run, its place in this report. A link without keys has only the labels that nobody changed. */
function placesOfRuns(data: Payload, { runs }: SavedState): number[] {
    const free = new Set(data.state.runs.keys());
    const take = (fits: (run: RunChoices) => boolean): number | undefined => {
        for (const place of free) if (fits(data.state.runs[place]) && free.delete(place)) return place;
        return undefined;
    };
    const places = runs.map(({ key, label }) =>
        take((own) => own.key === (key || label) || (key === "" && own.label === label)),
    );
    if (runs.length !== data.runs.length || runs.some(({ key }, run) => key !== "" && places[run] === undefined))
        throw new Error("it belongs to a report with other runs");
    return places.map((place) => place ?? take(() => true) ?? 0);
}

function inOrderOfReport(data: Payload, saved: SavedState): SavedState {
    const places = placesOfRuns(data, saved);
    const moved = (run: number): number => places.at(run) ?? run;
    const runs = [...saved.runs];
    saved.runs.forEach((run, index) => (runs[places[index]] = { ...run, key: data.state.runs[places[index]].key }));
    const { run, subtrahend } = saved.heatmap;
    return {
        ...saved,
        runs,
        summaryRun: moved(saved.summaryRun),
        heatmap: { ...saved.heatmap, run: moved(run), subtrahend: subtrahend === null ? null : moved(subtrahend) },
        customPlots: saved.customPlots.map(({ series, ...rest }) => ({
            ...rest,
            series: series.map((one) => ({ ...one, run: moved(one.run) })),
        })),
    };
}

/** Throws for the state of a report with other runs. */
export function restoreState(data: Payload, given: SavedState): State {
    const saved = inOrderOfReport(data, given);
    const deviceIds = data.devices.map(({ id }) => id);
    const metricNames = data.metrics.map(({ name }) => name);
    return {
        ...saved,
        hiddenDevices: indicesOf(deviceIds, saved.hiddenDevices),
        hiddenMetrics: indicesOf(metricNames, saved.hiddenMetrics),
        collapsed: new Set(saved.collapsed),
        ownZooms: new Map(saved.ownZooms.map(({ chart, ...zoom }) => [chart, zoom])),
        customPlots: saved.customPlots.map(({ series, ...rest }) => ({
            ...rest,
            series: series.flatMap((one) => restoreSeries(data, one)),
        })),
    };
}
