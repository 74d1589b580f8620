import type { Chart, LineStyle, Payload, Sampler, Series } from "../data/payload";
import { readSamples, type Samples } from "../data/samples";
import { whenStored } from "../data/storage";
import { colorsTellDevices, samplerOf, seriesOf } from "./catalog";
import { readableFileStem, withUnit } from "./format";
import type { Session } from "./session";
import type { CustomPlot } from "./state";

export interface Curve extends LineStyle {
    chart: Chart;
    series: Series;
    sampler: Sampler;
    /** For the legend. */
    label: string;
    showEvents: boolean;
    eventColor: string;
    isOnRightAxis?: boolean;
}

/** All that it takes to draw or export one chart. */
export interface Plot {
    shape: "single" | "comparison" | "custom";
    /** For people. The titles and the label below have the recorded names. */
    heading: string;
    axisTitle: string;
    /** Set where some curves have another unit. */
    rightAxisTitle?: string;
    title: string;
    shortTitle: string;
    yLabel: string;
    unit: string;
    isState: boolean;
    /** The names of its images and of its data file, without a suffix. */
    imageStem: string;
    dataStem: string;
    curves: Curve[];
}

export function chartHeading({ devices, metrics }: Payload, { device, metric }: Chart): string {
    return `${devices[device].plainTitle} · ${metrics[metric].title}`;
}

/** "Power [W]", or "W" where the curves are different things. */
function axisTitleOf({ metrics }: Payload, curves: Curve[]): string {
    const titles = [...new Set(curves.map(({ chart }) => metrics[chart.metric].title))];
    const unit = curves.at(0)?.chart.valueUnit ?? "";
    return titles.length === 1 ? withUnit(titles[0], unit) : unit;
}

/** With the curves of the selected runs. */
export function chartPlot(session: Session, index: number): Plot {
    const { data, state, isComparison } = session;
    const chart = data.charts[index];
    const deviceColor = colorsTellDevices(session) ? data.devices[chart.device].color : undefined;
    const curves = chart.curves
        .filter(({ run }) => state.runs[run].selected)
        .map((series): Curve => {
            const { color: runColor, dash } = data.runs[series.run];
            const color = deviceColor ?? runColor;
            const { label, showEvents } = state.runs[series.run];
            const eventColor = isComparison ? runColor : data.neutralColor;
            return { chart, series, sampler: samplerOf(data, series), label, color, dash, showEvents, eventColor };
        });
    const { title, shortTitle, yLabel, unit, isState, fileStem } = chart;
    const shape = isComparison ? "comparison" : "single";
    return {
        shape,
        heading: chartHeading(data, chart),
        axisTitle: axisTitleOf(data, curves),
        title,
        shortTitle,
        yLabel,
        unit,
        isState,
        imageStem: fileStem,
        dataStem: fileStem,
        curves,
    };
}

export function defaultPlotTitle(position: number): string {
    return `Custom Plot ${position + 1}`;
}

/** Files may hold any text as a colour. Only a plain colour may reach a style or an exported image. */
function usableColor(color: string, fallback: string): string {
    return /^(#?\w+|(rgb|hsl)a?\([^()]*\))$/i.test(color) && CSS.supports("color", color) ? color : fallback;
}

export function customPlot({ data, state, isComparison }: Session, plot: CustomPlot, position: number): Plot {
    const curves = plot.series.map((custom, index): Curve => {
        const chart = data.charts[custom.chart];
        const series = seriesOf(data, custom);
        const sampler = samplerOf(data, series);
        const names = [data.devices[chart.device].plainTitle, data.metrics[chart.metric].title];
        const label = (isComparison ? [state.runs[custom.run].label, ...names] : names).join(" · ");
        const style = data.palette[index % data.palette.length];
        const color = usableColor(custom.color, style.color);
        const { showEvents } = custom;
        return {
            chart,
            series,
            sampler,
            label,
            color,
            dash: style.dash,
            showEvents,
            eventColor: color,
            isOnRightAxis: chart.unit !== data.charts[plot.series[0].chart].unit,
        };
    });
    const right = curves.filter(({ isOnRightAxis }) => isOnRightAxis);
    const unit = curves.at(0)?.chart.unit ?? "";
    const title = plot.title || defaultPlotTitle(position);
    const imageStem = readableFileStem(title);
    const dataStem = readableFileStem(plot.title || "custom_plot");
    return {
        shape: "custom",
        heading: title,
        axisTitle: axisTitleOf(
            data,
            curves.filter(({ isOnRightAxis }) => !isOnRightAxis),
        ),
        rightAxisTitle: right.length > 0 ? axisTitleOf(data, right) : undefined,
        title,
        shortTitle: title,
        yLabel: unit,
        unit,
        isState: false,
        imageStem,
        dataStem,
        curves,
    };
}

export interface LoadedCurve extends Curve {
    samples: Samples;
}

export interface LoadedPlot extends Plot {
    curves: LoadedCurve[];
}

export async function loadPlot(plot: Plot): Promise<LoadedPlot> {
    await whenStored(plot.curves.map(({ series }) => series.values));
    const curves = plot.curves.map((curve) => ({ ...curve, samples: readSamples(curve.series, curve.sampler.offset) }));
    return { ...plot, curves };
}
