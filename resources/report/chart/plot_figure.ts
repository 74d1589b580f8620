import type { Sampler } from "../data/payload";
import { firstAfter, firstFrom, type Samples } from "../data/samples";
import { plotCsv, plotJson } from "../export/plot_files";
import { momentText } from "../model/axis_text";
import { countText, readingText, roundedNumber } from "../model/format";
import { finestStep, nearestSample, sampledRange, stateStretches } from "../model/geometry";
import type { LoadedCurve, LoadedPlot, Plot } from "../model/plot";
import { rangeOf, span, widened, type Range } from "../model/range";
import { reducedSeriesNote } from "../model/reduction";
import type { Session } from "../model/session";
import { eventLaneHeight, eventReadings, paintEvents, type EventMark } from "./events";
import type { Figure, LegendEntry, Probe, Reading, Scene } from "./figure";
import type { Frame } from "./frame";
import { lineClip, lineOver, paintLine, valueAxis } from "./lines";
import { paintStrip } from "./strips";
import { rowTicks } from "./ticks";
import { paintRightAxis, rightAxisWidth } from "./axes";
import { PlotArea } from "./plot_area";

const reachPixels = 12;
/** A series of text may have another state in every sample. */
const mostStatesInLegend = 24;
/** With more curves than this, a tooltip lists the nearest first. */
const mostReadingsInOrder = 8;

/** In time order. A sampler that has several curves gives its events once. */
function eventMarks({ curves }: Plot, withSamplersOwn: boolean): EventMark[] {
    const colors = new Map<Sampler, string>();
    for (const { sampler, showEvents, eventColor } of curves)
        if (showEvents && !colors.has(sampler)) colors.set(sampler, eventColor);
    return [...colors]
        .flatMap(([{ events, offset }, color]) =>
            events
                .filter(({ isUsers }) => isUsers || withSamplersOwn)
                .map(({ name, time }) => ({ name, time: time + offset, color })),
        )
        .sort((a, b) => a.time - b.time);
}

function legendOf({ curves, isState, shape }: Plot): LegendEntry[] {
    if (!isState)
        return shape === "single"
            ? []
            : curves.map((curve) => (curve.isOnRightAxis ? { ...curve, label: `${curve.label} (right)` } : curve));
    const colors = new Map(curves.flatMap(({ series }) => series.states ?? []).map(({ name, color }) => [name, color]));
    const listed = [...colors].slice(0, mostStatesInLegend);
    if (colors.size > listed.length)
        listed.push([`and ${countText(colors.size - listed.length, "more state")}`, "transparent"]);
    return listed.map(([label, color]) => ({ label, color, dash: 0, isFilled: true }));
}

/** The sample that is drawn nearest to the pointer, so that a spike can be hit. */
function sampleNearPointer(samples: Samples, frame: PlotArea, time: number, value: number | null): number | null {
    const secondsPerPixel = span(frame.x) / frame.width;
    const reach = reachPixels * secondsPerPixel;
    let nearest = nearestSample(samples, time, reach);
    if (nearest === null || value === null) return nearest;
    const distance = (index: number): number =>
        Math.hypot(
            (samples.times[index] + samples.offset - time) / secondsPerPixel,
            ((samples.values[index] - value) * frame.height) / span(frame.y),
        );
    for (let index = firstFrom(samples, time - reach), end = firstAfter(samples, time + reach); index < end; index++)
        if (distance(index) < distance(nearest)) nearest = index;
    return nearest;
}

/** `pointed` is null in the charts that merely follow the pointer's time, which round their values. */
function lineReading(curve: LoadedCurve, frame: PlotArea, time: number, pointed: number | null): Reading[] {
    const { samples, label, color } = curve;
    const index = sampleNearPointer(samples, frame, time, pointed);
    if (index === null) return [];
    const value = samples.values[index];
    const number = pointed === null ? roundedNumber(value) : readingText(value);
    const text = curve.series.isBoolean ? String(value !== 0) : `${number} ${curve.chart.valueUnit}`.trimEnd();
    return [{ label, text, color, point: [samples.times[index] + samples.offset, value] }];
}

/** Its point is given in the values of the left axis, as all others are. */
function rightReading(
    curve: LoadedCurve,
    left: PlotArea,
    right: PlotArea,
    time: number,
    pointed: number | null,
): Reading[] {
    return lineReading(curve, right, time, pointed === null ? null : right.valueAt(left.yPixel(pointed))).map(
        (reading) => ({
            ...reading,
            point: reading.point && [reading.point[0], left.valueAt(right.yPixel(reading.point[1]))],
        }),
    );
}

function stateReading({ samples, series, label }: LoadedCurve, time: number): Reading[] {
    const stretch = stateStretches(samples, [time, time]).at(-1);
    const state = stretch && series.states?.[stretch.state];
    return state ? [{ label, text: state.name, color: state.color }] : [];
}

function probePlot(
    plot: LoadedPlot,
    marks: EventMark[],

    frame: Frame,
    rightValues: Range | undefined,
    time: number,
    value: number | null,
): Probe {
    const readingsOf = (curve: LoadedCurve): Reading[] => {
        if (plot.isState) return stateReading(curve, time);
        return curve.isOnRightAxis
            ? rightReading(curve, frame, new PlotArea(frame, frame.x, rightValues), time, value)
            : lineReading(curve, frame, time, value);
    };
    const readings = plot.curves.flatMap((curve) =>
        readingsOf(curve).map((reading) => ({
            ...reading,
            moment: momentText(reading.point?.[0] ?? time, curve.sampler.isTimed),
        })),
    );
    if (value === null) return { heading: "", readings };

    const distance = ({ point }: Reading): number => (point ? Math.abs(point[1] - value) : 0);
    const byDistance = [...readings].sort((a, b) => distance(a) - distance(b));
    const isTimed = plot.curves.some(({ sampler }) => sampler.isTimed);
    const heading = byDistance.at(0)?.moment ?? momentText(time, isTimed);
    const listed = (readings.length > mostReadingsInOrder ? byDistance : readings).map((reading) =>
        reading.moment === heading ? reading : { ...reading, text: `${reading.text} at ${reading.moment}` },
    );
    return { heading, readings: [...listed, ...eventReadings(frame, marks, time, isTimed)] };
}

type Content = Pick<Scene, "y" | "yLabel" | "rowTicks" | "rightMargin" | "paint"> & { rightValues?: Range };

function lineContent({ curves, axisTitle, rightAxisTitle }: LoadedPlot, time: Range, columns: number): Content {
    const [left, right] = [false, true].map((isRight) =>
        curves
            .filter(({ isOnRightAxis = false }) => isOnRightAxis === isRight)
            .map((curve) => lineOver(curve.samples, curve, time, columns)),
    );
    const rightValues = valueAxis(right, time);
    return {
        yLabel: axisTitle,
        y: valueAxis(left, time),
        rightValues,
        rightMargin: rightAxisTitle === undefined ? undefined : rightAxisWidth,
        paint(painter, frame, colors): void {
            const rightArea = new PlotArea(frame, frame.x, rightValues);
            if (rightAxisTitle !== undefined) paintRightAxis(painter, rightArea, rightAxisTitle, colors);
            painter.clipped(lineClip(frame), () => {
                for (const line of left) paintLine(painter, frame, line);
                for (const line of right) paintLine(painter, rightArea, line);
            });
        },
    };
}

function stripContent({ curves, shape }: LoadedPlot, time: Range): Content {
    const labels = curves.map(({ label }) => (shape === "single" ? "" : label));
    return {
        yLabel: "",
        y: [0, Math.max(1, curves.length)],
        rowTicks: (height) => rowTicks(labels, height),
        paint: (painter, frame) =>
            curves.forEach(({ series, samples }, row) =>
                paintStrip(painter, frame, row, series, stateStretches(samples, time)),
            ),
    };
}

export function plotFigure(session: Session, plot: LoadedPlot): Figure {
    const marks = eventMarks(plot, session.state.samplerEvents);
    const isReduced = plot.curves.some(({ series }) => series.isReduced);
    return {
        title: plot.heading,
        imageStem: plot.imageStem,
        legend: legendOf(plot),
        note: isReduced ? reducedSeriesNote(session.data) : "",
        extent: widened(rangeOf(plot.curves.flatMap(({ samples }) => sampledRange(samples) ?? []))),
        finestStep: finestStep(plot.curves.map(({ samples }) => samples)),
        dataFiles: [
            // A table has no other place to say that it is reduced.
            {
                label: "Data (CSV)",
                name: `${plot.dataStem}${isReduced ? "_reduced" : ""}.csv`,
                contents: ({ zoom }) => plotCsv(session, plot, zoom),
            },
            {
                label: "Data (JSON)",
                name: `${plot.dataStem}.json`,
                contents: ({ zoom }) => plotJson(session, plot, zoom),
            },
        ],
        scene(time, columns): Scene {
            const content = plot.isState ? stripContent(plot, time) : lineContent(plot, time, columns);
            return {
                ...content,
                xLabel: session.data.xLabel,
                topMargin: marks.length > 0 ? eventLaneHeight : undefined,
                paint(painter, frame, colors): void {
                    paintEvents(painter, frame, colors, marks);
                    content.paint(painter, frame, colors);
                },
                probe: (frame, moment, value) => probePlot(plot, marks, frame, content.rightValues, moment, value),
            };
        },
    };
}
