// Paints the parts of the Timeline, for the screen and for an image.

import type { Colors } from "../chart/figure";
import { lineOver, paintLine, pixelsOf, valueAxis, type Line } from "../chart/lines";
import { textWidth, type Painter, type Rect } from "../chart/painter";
import { PlotArea } from "../chart/plot_area";
import { paintStrip } from "../chart/strips";
import { roundTicks } from "../chart/ticks";
import type { Lane, Stretch, Track } from "../data/timeline_data";
import { stateStretches } from "../model/geometry";
import { clamp, contains, span, widened, type Range } from "../model/range";
import type { Session } from "../model/session";
import { ledgerLanes, noteColors, shownLanes, stretchesIn } from "./lanes";
import type { LoadedLine } from "./lines";
import type { Ruler } from "./ruler";

export const axisWidth = 48;
export const endMargin = 8;
export const laneHeight = 21;
const fewestLetters = 5;
const mostBoundaries = 60;

export function visibleTime({ data, state }: Session): Range {
    return widened(state.zoom ?? data.timeline.extent);
}

export function trackZoomKey({ id }: Track): string {
    return `track ${id}`;
}

/** From left to right. A note at a moment is as wide as its text. */
export function stretchPixels({ time, name, color }: Stretch, area: PlotArea): Range | null {
    if (time[1] < area.x[0] || time[0] > area.x[1]) return null;
    const [left, right] = time.map((end) => area.xPixel(clamp(end, area.x)));
    if (span(time) > 0 || color !== noteColors.moment) return [left, Math.max(right, left + 1)];
    const width = Math.min(textWidth(name) + 16, area.width / 3);
    return [Math.min(left, area.right - width), Math.min(left + width, area.right)];
}

/** Nothing where only a stump such as "ste…" would fit. */
function nameWithin(name: string, width: number): string {
    const full = textWidth(name);
    if (full <= width) return name;
    const letters = Array.from(name);
    const kept = Math.floor((letters.length * width) / full) - 2;
    return kept < fewestLetters ? "" : `${letters.slice(0, kept).join("")}…`;
}

export function paintLane(painter: Painter, lane: Lane, area: PlotArea, colors: Colors): void {
    const painted = new Set<string>();
    for (const stretch of stretchesIn(lane, area)) {
        const pixels = stretchPixels(stretch, area);
        const key = pixels?.map(Math.floor).join() ?? "";
        if (!pixels || painted.has(key)) continue;
        painted.add(key);
        const [left, right] = [pixels[0], pixels[1] - (span(pixels) > 4 ? 1 : 0)];
        const opacity = span(stretch.time) > 0 || span(pixels) > 1 ? 0.42 : 1;
        painter.area([left, area.top, right, area.top, right, area.bottom, left, area.bottom], stretch.color, opacity);
        const name = right - left > 16 ? nameWithin(stretch.name, right - left - 4) : "";
        if (name !== "")
            painter.text(name, (left + right) / 2, area.top + area.height / 2, {
                color: colors.text,
                align: "center",
            });
    }
}

export function paintRuler(painter: Painter, { ticks, isClock }: Ruler, area: PlotArea, colors: Colors): void {
    const stroke = { color: colors.muted, width: 0.5 };
    const style = isClock ? { color: colors.muted, size: 10 } : { color: colors.text };
    if (!isClock) painter.line([area.left, area.bottom, area.right, area.bottom], stroke);
    for (const { value, label } of ticks(area.x, area.width / (area.width < 400 ? 64 : 96))) {
        const x = Math.round(area.xPixel(value)) + 0.5;
        painter.line([x, area.top + 4, x, area.bottom], stroke);
        if (x + 4 + textWidth(label, style) < area.right + endMargin)
            painter.text(label, x + 4, area.top + area.height / 2 + 1, style);
    }
}

/** Faint lines where phases change, and at notes. */
function paintBoundaries(painter: Painter, session: Session, area: PlotArea, colors: Colors): void {
    const starts = stretchesIn(shownLanes(session).at(0), area)
        .map(({ time }) => time[0])
        .filter((time) => time > area.x[0] && time < area.x[1]);
    const paint = (time: number, color: string): void => {
        const x = Math.round(area.xPixel(time)) + 0.5;
        painter.line([x, area.top - 4, x, area.bottom + 4], { color, width: 0.75, dashes: [2, 3] });
    };
    for (const time of starts.length > mostBoundaries ? [] : starts) paint(time, colors.muted);
    for (const { time } of session.state.notes)
        if (span(time) === 0 && contains(area.x, time[0])) paint(time[0], noteColors.moment);
}

/** Only where one run's ledger shows, since two would mix. */
function shadeWaste(painter: Painter, session: Session, area: PlotArea): void {
    const lanes = ledgerLanes(
        session,
        session.data.timeline.tracks.find((track) => track.lanes),
    );
    let painted = -1;
    for (const stretch of lanes.length === 1 ? lanes[0].stretches : []) {
        const pixels = stretch.isWaste ? stretchPixels(stretch, area) : null;
        if (!pixels || pixels[1] < painted + 1) continue;
        const [left, right] = pixels;
        const [top, bottom] = [area.top - 4, area.bottom + 4];
        painter.area([left, top, right, top, right, bottom, left, bottom], stretch.color, 0.1);
        painted = right;
    }
}

function paintValueAxis(painter: Painter, area: PlotArea, colors: Colors): void {
    let last = Infinity;
    for (const { value, label } of roundTicks(area.y, area.height / 22)) {
        const y = Math.round(area.yPixel(value)) + 0.5;
        const middle = clamp(y, [area.top + 3, area.bottom - 3]);
        if (last - middle < 11) continue;
        last = middle;
        painter.line([area.left, y, area.right, y], { color: colors.grid, width: 1 });
        painter.text(label, area.left - 5, middle, { color: colors.muted, align: "right", size: 10 });
    }
}

/** The legend names each strip by this colour. */
function paintStripKeys(painter: Painter, lines: LoadedLine[], area: PlotArea): void {
    lines.forEach(({ color }, row) =>
        painter.rect(
            { left: area.left - 18, top: area.yPixel(lines.length - row - 0.5) - 1, width: 13, height: 2 },
            color,
        ),
    );
}

/** Between both ends of a band, or under a line. */
function paintFill(painter: Painter, area: PlotArea, upper: Line, lower: Line | undefined): void {
    upper.stretches.forEach((stretch, piece) => {
        const top = pixelsOf(area, upper.samples, stretch);
        const under = lower?.stretches.at(piece);
        const bottom =
            lower && under
                ? pixelsOf(area, lower.samples, under)
                : [top[0], area.yPixel(0), top[top.length - 2], area.yPixel(0)];
        for (let index = bottom.length - 2; index >= 0; index -= 2) top.push(bottom[index], bottom[index + 1]);
        if (top.length > 4) painter.area(top, upper.color, lower ? 0.2 : 0.12);
    });
}

/** Its lines, bands or strips alone. Without `values`, the axis fits what is visible. */
export function paintLines(
    painter: Painter,
    track: Track,
    lines: LoadedLine[],
    rect: Rect,
    { x: time, y: values }: { x: Range; y: Range | null },
    underneath?: (area: PlotArea) => void,
): PlotArea {
    const shapes = track.isState
        ? []
        : lines.map(({ samples, color, dash }) =>
              samples.map((one) => lineOver(one, { color, dash }, time, rect.width)),
          );
    const fit = valueAxis(shapes.flat(), time);
    const ofValues: Range = track.startsAtZero ? [-0.03 * fit[1], fit[1]] : fit;
    const own: Range = track.isState ? [0, lines.length] : ofValues;
    const area = new PlotArea(rect, time, widened(values ?? own));
    underneath?.(area);
    painter.clipped(rect, () => {
        for (const [line, low, high] of shapes as [Line, Line?, Line?][])
            if (high || (track.startsAtZero && shapes.length === 1)) paintFill(painter, area, high ?? line, low);
        for (const [line] of shapes) paintLine(painter, area, line);
        lines.forEach(
            ({ series, samples }, row) =>
                track.isState && series && paintStrip(painter, area, row, series, stateStretches(samples[0], time)),
        );
    });
    return area;
}

/** With its axis to the left of `rect`. */
export function paintTrack(
    painter: Painter,
    session: Session,
    track: Track,
    lines: LoadedLine[],
    rect: Rect,
    colors: Colors,
): PlotArea {
    ledgerLanes(session, track).forEach((lane, row, { length }) => {
        const height = (rect.height + 3) / length;
        const strip = { ...rect, top: rect.top + row * height, height: height - 3 };
        paintLane(painter, lane, new PlotArea(strip, visibleTime(session)), colors);
    });
    const zoom = { x: visibleTime(session), y: session.zoomOf(trackZoomKey(track)).y };
    return paintLines(painter, track, lines, rect, zoom, (area) => {
        if (!track.lanes) shadeWaste(painter, session, area);
        if (!track.isState && lines.length > 0) paintValueAxis(painter, area, colors);
        if (track.isState && lines.length > 1) paintStripKeys(painter, lines, area);
        paintBoundaries(painter, session, area, colors);
    });
}
