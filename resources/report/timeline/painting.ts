// Paints the parts of the Timeline, for the screen and for an image.

import type { Colors } from "../chart/figure";
import { lineOver, paintLine, pixelsOf, valueAxis, type Line } from "../chart/lines";
import { fitted, textWidth, type Painter, type Rect } from "../chart/painter";
import { PlotArea } from "../chart/plot_area";
import { paintStrip } from "../chart/strips";
import { roundTicks } from "../chart/ticks";
import type { Lane, Stretch, Track } from "../data/timeline_data";
import { stateStretches } from "../model/geometry";
import { clamp, contains, span, widened, type Range } from "../model/range";
import type { Session } from "../model/session";
import type { LoadedLine } from "./lines";

export const axisWidth = 48;
export const endMargin = 8;
export const laneHeight = 21;
const noteColors = { moment: "#e69f00", phase: "#4f6fe8" };
const mostBoundaries = 60;

export function visibleTime({ data, state }: Session): Range {
    return widened(state.zoom ?? data.timeline.extent);
}

export function trackZoomKey({ id }: Track): string {
    return `track ${id}`;
}

/** Those of the selected runs, and one for the notes. */
export function shownLanes({ data, state }: Session): Lane[] {
    const stretches = state.notes.map(({ time, text }) => ({
        time,
        name: text,
        color: span(time) > 0 ? noteColors.phase : noteColors.moment,
    }));
    return [
        ...data.timeline.lanes.filter(({ run }) => state.runs[run].selected),
        ...(stretches.length > 0 ? [{ title: "Notes", run: -1, stretches }] : []),
    ];
}

/** Those of the selected runs; none unless the track is a ledger. */
export function ledgerLanes({ state }: Session, track: Track | undefined): Lane[] {
    return track?.lanes?.filter(({ run }) => state.runs[run].selected) ?? [];
}

/** From left to right. A note at a moment is as wide as its text. */
export function stretchPixels({ time, name, color }: Stretch, area: PlotArea): Range | null {
    if (time[1] < area.x[0] || time[0] > area.x[1]) return null;
    const [left, right] = time.map((end) => area.xPixel(clamp(end, area.x)));
    if (span(time) > 0 || color !== noteColors.moment) return [left, Math.max(right, left + 1)];
    const width = Math.min(textWidth(name) + 16, area.width / 3);
    return [Math.min(left, area.right - width), Math.min(left + width, area.right)];
}

export function paintLane(painter: Painter, { stretches }: Lane, area: PlotArea, colors: Colors): void {
    const painted = new Set<string>();
    for (const stretch of stretches) {
        const pixels = stretchPixels(stretch, area);
        const key = pixels?.map(Math.floor).join() ?? "";
        if (!pixels || painted.has(key)) continue;
        painted.add(key);
        const [left, right] = [pixels[0], pixels[1] - (span(pixels) > 4 ? 1 : 0)];
        const opacity = span(stretch.time) > 0 || span(pixels) > 1 ? 0.42 : 1;
        painter.area([left, area.top, right, area.top, right, area.bottom, left, area.bottom], stretch.color, opacity);
        if (right - left > 24)
            painter.text(fitted(stretch.name, right - left - 4), (left + right) / 2, area.top + area.height / 2, {
                color: colors.text,
                align: "center",
            });
    }
}

export function paintRuler(painter: Painter, area: PlotArea, colors: Colors): void {
    const stroke = { color: colors.muted, width: 0.5 };
    painter.line([area.left, area.bottom, area.right, area.bottom], stroke);
    for (const { value, label } of roundTicks(area.x, area.width / 80)) {
        const x = Math.round(area.xPixel(value)) + 0.5;
        painter.line([x, area.top + 4, x, area.bottom], stroke);
        if (x + 4 + textWidth(label) < area.right + endMargin)
            painter.text(label, x + 4, area.top + area.height / 2, { color: colors.muted });
    }
}

/** Faint lines where phases change, and at notes. */
function paintBoundaries(painter: Painter, session: Session, area: PlotArea, colors: Colors): void {
    const starts = (shownLanes(session).at(0)?.stretches ?? [])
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
        if (top.length > 4) painter.area(top, upper.color, lower ? 0.24 : 0.12);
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
        : lines.map(({ samples, color }) => samples.map((one) => lineOver(one, { color, dash: 0 }, time, rect.width)));
    const fit = valueAxis(shapes.flat(), time);
    const ofValues: Range = track.startsAtZero ? [-0.03 * fit[1], fit[1]] : fit;
    const own: Range = track.isState ? [0, lines.length] : ofValues;
    const area = new PlotArea(rect, time, widened(values ?? own));
    underneath?.(area);
    painter.clipped(rect, () => {
        for (const [line, low, high] of shapes as [Line, Line?, Line?][]) {
            if (high || (track.startsAtZero && shapes.length === 1)) paintFill(painter, area, high ?? line, low);
            paintLine(painter, area, line);
        }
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
        paintBoundaries(painter, session, area, colors);
    });
}
