import { paintAxes } from "../chart/axes";
import { Frame } from "../chart/frame";
import { legend } from "../chart/legend";
import { dashPattern, fitted, overlap, textWidth, type Rect } from "../chart/painter";
import type { Scatter, ScatterTrace } from "../data/sheet";
import { SvgPainter } from "../export/svg_painter";
import { clamp, padded, rangeOf, span, widened, type Range } from "../model/range";
import { elapsedTicks } from "../timeline/ruler";
import { h, place } from "../ui/dom";
import { nextFrame, trackDrawing } from "../ui/drawn";
import { chartColors } from "../ui/theme";
import { attachTooltip } from "../ui/tooltip";
import { linked, type SheetContext } from "./context";
import { quantityText } from "../model/format";

const labelGap = 9;
const labelHeight = 13;
const widestLabel = 180;
const mostLabels = 60;

const captionHeight = 20;

function axisOver({ traces, isOverTime }: Scatter, key: "x" | "y"): Range {
    const range = widened(
        rangeOf(traces.flatMap(({ points }) => points.flatMap((point) => point[`${key}Interval`] ?? [point[key]]))),
    );
    if (!isOverTime) return padded(range, 0.08);
    return key === "x" ? range : [0, 1.08 * range[1]];
}

function bands(context: SheetContext, frame: Frame, box: Scatter): HTMLElement[] {
    return box.bands.map(({ x, label, color, link }) => {
        const [left, right] = x.map((end) => frame.xPixel(clamp(end, frame.x)));
        // A letter or two before an ellipsis say nothing.
        const hasRoom = right - left > Math.min(1.1 * textWidth(label) + 4, 64);
        const band = linked(context, link, "band", h("span", "", hasRoom ? label : ""));
        band.style.setProperty("--color", color);
        band.ariaLabel = `${label}: ${quantityText(span(x), "s")}`;
        attachTooltip(band, band.ariaLabel);
        return place(band, {
            left,
            top: frame.top - captionHeight,
            width: right - left,
            height: frame.height + captionHeight,
        });
    });
}

function dashOf({ style }: ScatterTrace): number {
    return style === "dashedLine" ? 1 : 0;
}

function paintLabels({ session }: SheetContext, painter: SvgPainter, frame: Frame, { traces }: Scatter): void {
    const { text: color, background: halo } = chartColors();
    const taken: Rect[] = [];
    for (const point of traces.flatMap(({ points }) => points)) {
        if (point.label === "" || taken.length >= mostLabels) continue;
        const label = fitted(session.text(point.label), widestLabel);
        const aboveErrorBar = point.xInterval ? labelHeight : 0;
        const [x, y, width] = [frame.xPixel(point.x), frame.yPixel(point.y) - aboveErrorBar, textWidth(label)];
        const left = x + labelGap + width <= frame.right ? x + labelGap : x - labelGap - width;
        const rect = { left, top: y - labelHeight / 2, width, height: labelHeight };
        if (taken.some((other) => overlap(rect, other))) continue;
        taken.push(rect);
        painter.text(label, left, y, { color, halo });
    }
}

function markers(context: SheetContext, frame: Frame, { points, color }: ScatterTrace): HTMLElement[] {
    return points.map(({ x, y, tooltip, link }) => {
        const marker = place(linked(context, link, "marker"), { left: frame.xPixel(x), top: frame.yPixel(y) });
        marker.style.backgroundColor = color;
        marker.ariaLabel = context.session.text(tooltip);
        if (tooltip !== "") attachTooltip(marker, context.session.text(tooltip));
        return marker;
    });
}

function paintErrorBars(painter: SvgPainter, frame: Frame, { points, color }: ScatterTrace): void {
    const line = (...corners: number[]): void => painter.line(corners, { color, width: 1.2 });
    for (const point of points) {
        const [x, y] = [frame.xPixel(point.x), frame.yPixel(point.y)];
        for (const end of point.xInterval?.map((value) => frame.xPixel(value)) ?? [])
            line(x, y, end, y, end, y - 3, end, y + 3);
        for (const end of point.yInterval?.map((value) => frame.yPixel(value)) ?? [])
            line(x, y, x, end, x - 3, end, x + 3, end);
    }
}

function draw(context: SheetContext, box: Scatter, area: HTMLElement): void {
    const { session } = context;
    const size = { width: area.clientWidth, height: area.clientHeight };
    const frame = new Frame(
        size,
        {
            topMargin: box.bands.length > 0 ? captionHeight : undefined,
            xTicks: box.elapsedTitle ? (x, width) => elapsedTicks(x, width / 84) : undefined,
        },
        axisOver(box, "x"),
        axisOver(box, "y"),
    );
    const painter = new SvgPainter(size, "");
    const xLabel = box.elapsedTitle || session.text(box.xTitle);
    paintAxes(painter, frame, { xLabel, yLabel: session.text(box.yTitle) }, chartColors());
    for (const trace of box.traces.filter(({ style }) => style !== "points")) {
        const corners = trace.points.flatMap(({ x, y }) => [frame.xPixel(x), frame.yPixel(y)]);
        if (trace.style === "dots")
            for (const { x, y } of trace.points) painter.dot(frame.xPixel(x), frame.yPixel(y), 1.75, trace.color);
        else
            painter.line(corners, {
                color: trace.color,
                width: corners.length > 800 ? 1 : 1.5,
                dashes: dashPattern(dashOf(trace)),
            });
    }
    for (const trace of box.traces) paintErrorBars(painter, frame, trace);
    paintLabels(context, painter, frame, box);
    const points = box.traces
        .filter(({ style }) => style === "points")
        .flatMap((trace) => markers(context, frame, trace));
    area.replaceChildren(painter.root, ...bands(context, frame, box), ...points);
}

export function scatterPlot(context: SheetContext, box: Scatter): HTMLElement {
    const { session, signal } = context;
    const area = h("div", box.isOverTime ? "scatter over-time" : "scatter");
    const redraw = (): void => trackDrawing(nextFrame().then(() => draw(context, box, area)));
    addEventListener("resize", redraw, { signal });
    session.follow(["theme"], redraw, signal);
    const entries = box.traces
        .filter(({ label }) => label !== "")
        .map((trace) => ({
            label: session.text(trace.label),
            color: trace.color,
            dash: dashOf(trace),
            isFilled: trace.style === "points" || trace.style === "dots",
        }));
    return h("div", "", area, legend(entries));
}
