// Looks things up in the payload, and applies the reader's filters to it.

import type { Chart, Device, Payload, Sampler, Section, Series } from "../data/payload";
import type { Session } from "./session";
import type { CurveRef, State } from "./state";

export function chartsOf({ firstChart, chartCount }: Device): number[] {
    return Array.from({ length: chartCount }, (_, index) => firstChart + index);
}

/** The chart in which that run has this metric of the device. */
export function findChart(
    data: Payload,
    device: Device,
    wanted: { group: string; metric: string },
    run: number,
): number | undefined {
    return chartsOf(device).find((index) => {
        const chart = data.charts[index];
        const { group, metric } = data.metrics[chart.metric];
        return group === wanted.group && metric === wanted.metric && chart.curves.some((curve) => curve.run === run);
    });
}

export function seriesOf(data: Payload, { chart, run }: CurveRef): Series {
    return data.charts[chart].curves.filter((curve) => curve.run === run)[0];
}

export function samplerOf(data: Payload, series: Series): Sampler {
    return data.runs[series.run].samplers[series.sampler];
}

/** One run is shown, and the user has chosen no colour for it. Its curves then have the colours of their devices. */
export function colorsTellDevices({ data, state }: Session): boolean {
    return !data.keepsRunColor && state.runs.filter(({ selected }) => selected).length === 1;
}

export function isTicked(state: State, chart: Chart): boolean {
    return !state.hiddenDevices.has(chart.device) && !state.hiddenMetrics.has(chart.metric);
}

function isShown(state: State, chart: Chart): boolean {
    return isTicked(state, chart) && chart.curves.some(({ run }) => state.runs[run].selected);
}

/** Without the charts that are filtered out, and the sections which that leaves empty, as layOutView() gives them. */
export function filteredSections(session: Session, sections: readonly Section[]): Section[] {
    const { data, state } = session;
    const standsAlone = (device: number | null): boolean =>
        device !== null &&
        data.devices[device].chartCount === 0 &&
        !state.hiddenDevices.has(device) &&
        data.devices[device].details.some(({ run }) => state.runs[run].selected);
    return sections
        .map((section) => ({
            ...section,
            charts: section.charts.filter((chart) => isShown(state, data.charts[chart])),
            sections: filteredSections(session, section.sections),
        }))
        .filter((section) => section.charts.length > 0 || section.sections.length > 0 || standsAlone(section.device));
}
