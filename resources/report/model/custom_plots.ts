// The rules of the plot builder.

import type { Chart, Metric, Payload } from "../data/payload";
import { chartsOf, isTicked } from "./catalog";
import type { Session } from "./session";
import type { CurveRef, CustomPlot } from "./state";

export const mostUnits = 2;

/** Those of its left and right axis, as far as its series have fixed them. One may be the empty unit. */
export function unitsOf(data: Payload, { series }: Pick<CustomPlot, "series">): string[] {
    return [...new Set(series.map(({ chart }) => data.charts[chart].unit))].slice(0, mostUnits);
}

export function nextSeriesColor({ palette }: Payload, { series }: CustomPlot): string {
    const unused = palette.find(({ color }) => series.every((other) => other.color !== color));
    return (unused ?? palette[series.length % palette.length]).color;
}

export function withSeries(data: Payload, plot: CustomPlot, curve: CurveRef): CustomPlot {
    return { ...plot, series: [...plot.series, { ...curve, color: nextSeriesColor(data, plot), showEvents: false }] };
}

/** The numeric charts of the same device and run, which the curve can be plotted against. */
export function chartsBeside(data: Payload, device: number, run: number): Chart[] {
    return chartsOf(data.devices[device])
        .map((index) => data.charts[index])
        .filter(({ isState, curves }) => !isState && curves.some((curve) => curve.run === run));
}

/** The metrics that some series of the left axis can be plotted against. */
export function metricsAgainst(data: Payload, plot: CustomPlot): Metric[] {
    const [unit] = unitsOf(data, plot);
    const metrics = plot.series
        .filter(({ chart }) => data.charts[chart].unit === unit)
        .flatMap(({ chart, run }) => chartsBeside(data, data.charts[chart].device, run))
        .map(({ metric }) => data.metrics[metric]);
    return [...new Set(metrics)];
}

/** The plot goes back to the time once none of its series has what it was plotted against. */
export function dropLostAgainst(data: Payload, plot: CustomPlot): void {
    if (!metricsAgainst(data, plot).some(({ name }) => name === plot.against)) plot.against = "";
}

/** Filters hide a whole plot or nothing of it, and never an empty one. */
export function isPlotShown({ data, state }: Session, { series }: CustomPlot): boolean {
    return series.length === 0 || series.some(({ chart }) => isTicked(state, data.charts[chart]));
}

export interface MetricChoice {
    metric: number;
    unit: string;
    curves: CurveRef[];
}

/** What the filters let through, by unit and then by metric. A locked unit comes first, or else the watts. */
export function metricChoices({ data, state }: Session, locked = "W"): MetricChoice[] {
    const choices = new Map<string, MetricChoice>();
    data.charts.forEach((chart, index) => {
        if (chart.isState || !isTicked(state, chart)) return;
        const key = `${chart.metric} ${chart.unit}`;
        const choice = choices.get(key) ?? { metric: chart.metric, unit: chart.unit, curves: [] };
        for (const { run } of chart.curves) if (state.runs[run].selected) choice.curves.push({ chart: index, run });
        if (choice.curves.length > 0) choices.set(key, choice);
    });
    const byUnit = (a: string, b: string): number =>
        Number(b === locked) - Number(a === locked) || Number(a > b) - Number(a < b);
    return [...choices.values()].sort((a, b) => byUnit(a.unit, b.unit) || a.metric - b.metric);
}
