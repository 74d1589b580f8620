// The same data as core/export/plot_data.h gives for --export-plots.

import type { DeviceNames, Metric } from "../data/payload";
import type { LoadedCurve, LoadedPlot } from "../model/plot";
import { contains, type Zoom } from "../model/range";
import type { Session } from "../model/session";
import { csvText } from "./cells";
import { jsonText } from "./download";

type Value = number | boolean | string | null;

function valueOf({ series }: LoadedCurve, value: number): Value {
    if (Number.isNaN(value)) return null;
    return series.states?.[value].name ?? (series.isBoolean ? value !== 0 : value);
}

/** Of the samples outside the value range, the first of each hole stays, with a null, to mark it. */
function clippedData(curve: LoadedCurve, zoom: Zoom): { x: number[]; y: Value[] } {
    const { times, values, offset } = curve.samples;
    const data = { x: [] as number[], y: [] as Value[] };
    let isInHole = false;
    times.forEach((time, index) => {
        if (zoom.x && !contains(zoom.x, time + offset)) return;
        const isOutside =
            zoom.y !== null && !curve.series.states && !curve.isOnRightAxis && !contains(zoom.y, values[index]);
        if (!isOutside || !isInHole) {
            data.x.push(time + offset);
            data.y.push(isOutside ? null : valueOf(curve, values[index]));
        }
        isInHole = isOutside;
    });
    return data;
}

function curveData(curve: LoadedCurve, zoom: Zoom): object {
    const events = curve.sampler.events
        .map(({ name, time }) => ({ x: time + curve.sampler.offset, label: name }))
        .filter(({ x }) => curve.showEvents && (!zoom.x || contains(zoom.x, x)));
    return { data: clippedData(curve, zoom), events };
}

function identity({ label, rank }: DeviceNames, { group, metric }: Metric): object {
    return { device: label, rank, group, metric };
}

function overlaySeries({ data, state, isComparison }: Session, plot: LoadedPlot, zoom: Zoom): object[] {
    return plot.curves.map((curve) => {
        const own = identity(curve.sampler, data.metrics[curve.chart.metric]);
        const source: { source?: string } = isComparison ? { source: state.runs[curve.series.run].label } : {};
        const meta = plot.shape === "custom" ? { ...own, ...source } : { ...source, ...own };
        // Programs may read the label, so that of a custom plot has the recorded names.
        const names = [...Object.values(source), curve.sampler.labelWithRank, data.metrics[curve.chart.metric].metric];
        return {
            label: plot.shape === "custom" ? names.join(" · ") : curve.label,
            ...(curve.isOnRightAxis && { unit: curve.chart.unit }),
            meta,
            ...curveData(curve, zoom),
        };
    });
}

export function plotJson(session: Session, plot: LoadedPlot, zoom: Zoom): string {
    const { data } = session;
    const axes = { x_axis: { label: data.xDataLabel }, y_axis: { label: plot.yLabel } };
    const naming = { type: plot.shape === "single" ? "single" : "overlay", title: plot.shortTitle };
    const chart = plot.shape === "custom" ? undefined : plot.curves[0].chart;
    const meta = chart && identity(data.devices[chart.device], data.metrics[chart.metric]);
    return jsonText({
        format_version: data.formatVersion,
        ...(meta ? { meta, ...axes, ...naming } : { ...naming, ...axes }),
        ...(plot.shape === "single" ? curveData(plot.curves[0], zoom) : { series: overlaySeries(session, plot, zoom) }),
        view: { x_range: zoom.x, y_range: zoom.y, zoomed: zoom.x !== null || zoom.y !== null },
        ...(plot.curves.some(({ series }) => series.isReduced) && { reduced: { max_points: data.maxPoints } }),
    });
}

export function plotCsv({ data, state }: Session, plot: LoadedPlot, zoom: Zoom): string {
    const lines = plot.curves.flatMap((curve) => {
        const { sampler, chart, series } = curve;
        const { group, metric } = data.metrics[chart.metric];
        const rank = sampler.rank === "none" ? "" : sampler.rank;
        const names = [
            csvText(state.runs[series.run].label),
            rank,
            ...[sampler.label, group, metric, chart.unit].map(csvText),
        ].join();
        const cell = (value: Value): string => {
            if (value === null) return "";
            return typeof value === "string" ? csvText(value) : String(Number(value));
        };
        const { x, y } = clippedData(curve, zoom);
        return x.map((time, row) => `${names},${sampler.isTimed ? time : ""},${cell(y[row])}\n`);
    });
    return `run,rank,device,group,metric,unit,time_s,value\n${lines.join("")}`;
}
