// The Timeline as one figure, and its numbers.

import { imageItems } from "../chart/download_menu";
import type { Colors, LegendEntry } from "../chart/figure";
import { dashPattern, fitted, textWidth, type Painter } from "../chart/painter";
import { PlotArea } from "../chart/plot_area";
import type { Track } from "../data/timeline_data";
import { csvText } from "../export/cells";
import { download } from "../export/download";
import type { ImageSource } from "../export/image";
import { countText, withUnit } from "../model/format";
import { contains } from "../model/range";
import { reducedSeriesNote } from "../model/reduction";
import type { Session } from "../model/session";
import type { MenuItem } from "../ui/menu";
import { showProblem } from "../ui/notice";
import { ledgerLanes, shownLanes } from "./lanes";
import { legendOf } from "./legend";
import { loadLines, type LoadedLine } from "./lines";
import { axisWidth, laneHeight, paintLane, paintRuler, paintTrack, visibleTime } from "./painting";
import { rulersOf } from "./ruler";

export interface ShownTrack {
    track: Track;
    height: number;
}

interface Panel extends ShownTrack {
    lines: LoadedLine[];
}

/** A strip across the image. */
interface ImageRow {
    height: number;
    paint(painter: Painter, top: number, colors: Colors): void;
}

/** Browsers make no canvas much higher, on a screen with three pixels to each. */
const highestImage = 5000;
const [width, margin, labelWidth, lineHeight, keyWidth] = [1200, 12, 230, 16, 24];

/** With as many of the names to the left of it as it has room for. */
function timeRow(
    session: Session,
    names: string[],
    height: number,
    paint: (painter: Painter, area: PlotArea, colors: Colors) => void,
): ImageRow {
    const left = labelWidth + axisWidth;
    const rest = names.slice(1).filter(Boolean);
    const lines = height < (rest.length + 1) * lineHeight ? [[names[0], ...rest].join(" · ")] : [names[0], ...rest];
    return {
        height,
        paint(painter, top, colors) {
            lines.forEach((name, row) =>
                painter.text(fitted(name, labelWidth - margin), margin, top + 3 + (row + 0.5) * lineHeight, {
                    color: row === 0 ? colors.text : colors.muted,
                }),
            );
            const rect = { left, top: top + 2, width: width - left - margin, height: height - 3 };
            paint(painter, new PlotArea(rect, visibleTime(session)), colors);
        },
    };
}

function panelRow(session: Session, { track, height, lines }: Panel): ImageRow {
    const lanes = ledgerLanes(session, track).map(({ title }) => session.text(title));
    const names = [withUnit(track.title, track.unit), track.owner, track.caveat ?? "", lanes.join(" above ")];
    return timeRow(session, names, height, (painter, { left, top, width: own, height: high }, colors) => {
        painter.line([margin, top - 1.5, left + own, top - 1.5], { color: colors.grid, width: 1 });
        paintTrack(painter, session, track, lines, { left, top: top + 2, width: own, height: high - 4 }, colors);
    });
}

function legendRows(entries: LegendEntry[]): ImageRow[] {
    const rows: (LegendEntry & { x: number })[][] = [];
    let x = Infinity;
    for (const entry of entries) {
        const label = fitted(entry.label, width - 2 * margin - keyWidth);
        if (x + keyWidth + textWidth(label) > width - margin) {
            rows.push([]);
            x = margin;
        }
        rows[rows.length - 1].push({ ...entry, label, x });
        x += keyWidth + textWidth(label) + 16;
    }
    return rows.map((row) => ({
        height: lineHeight + 2,
        paint(painter, top, colors) {
            const y = top + lineHeight - 2;
            for (const { x: left, label, color, dash, isFilled } of row) {
                const stroke = { color, width: isFilled ? 10 : 2, dashes: dashPattern(dash) };
                painter.line([left, y, left + keyWidth - 6, y], stroke);
                painter.text(label, left + keyWidth, y, { color: colors.text });
            }
        },
    }));
}

function timelineImage(session: Session, panels: Panel[], notes: string[]): ImageSource {
    const rows: ImageRow[] = [
        ...rulersOf(session).map((ruler) =>
            timeRow(session, [ruler.title], laneHeight, (painter, area, colors) =>
                paintRuler(painter, ruler, area, colors),
            ),
        ),
        ...shownLanes(session).map((lane) =>
            timeRow(session, [session.text(lane.title)], laneHeight, (painter, area, colors) =>
                paintLane(painter, lane, area, colors),
            ),
        ),
        ...panels.map((panel) => panelRow(session, panel)),
        ...legendRows(
            legendOf(
                session,
                panels.map(({ track }) => track),
            ),
        ),
        ...notes.map((note): ImageRow => ({
            height: lineHeight + 2,
            paint: (painter, top, { muted: color }) => painter.text(note, margin, top + lineHeight - 2, { color }),
        })),
    ];
    return {
        title: session.data.title,
        imageStem: "timeline",
        paint(colors, painterFor) {
            const size = { width, height: rows.reduce((sum, { height }) => sum + height, 2 * margin) };
            const painter = painterFor(size);
            painter.rect({ left: 0, top: 0, ...size }, colors.background);
            let top = margin;
            for (const row of rows) {
                row.paint(painter, top, colors);
                top += row.height;
            }
            return painter;
        },
    };
}

function timelineCsv(session: Session, panels: Panel[]): string {
    const visible = visibleTime(session);
    const rows = [`track,of,series,${session.data.timeline.countUnit ? "sample" : "time_s"},value,minimum,maximum\n`];
    for (const { track, lines } of panels) {
        for (const {
            label,
            samples: [{ times, values, offset }, ...ends],
            series,
        } of lines) {
            const prefix = [withUnit(track.title, track.unit), track.owner, label].map(csvText).join(",");
            // Ends that were reduced have times of their own.
            const band = ends.every((end) => end.times === times) ? ends : [];
            values.forEach((value, index) => {
                if (!contains(visible, times[index] + offset) || Number.isNaN(value)) return;
                const cells = [
                    times[index] + offset,
                    series?.states ? csvText(series.states[value].name) : value,
                    band.at(0)?.values[index],
                    band.at(1)?.values[index],
                ];
                rows.push(`${prefix},${cells.join(",")}\n`);
            });
        }
    }
    return rows.join("");
}

export async function timelineDownloads(session: Session, shown: ShownTrack[]): Promise<MenuItem[]> {
    const drawn = shown.filter(({ track }) => !track.isFolder);
    let bottom = 0;
    const fitting = drawn.filter(({ height }) => (bottom += height) <= highestImage);
    const panels = await Promise.all(
        fitting.map(async (one) => ({ ...one, lines: await loadLines(session, one.track) })),
    );
    const isReduced = panels.some(({ lines }) => lines.some((line) => line.isReduced));
    const lost = drawn.length - fitting.length;
    const loss = lost > 0 ? `Left out for want of room: ${countText(lost, "track")}. Fold or untick some.` : "";
    const notes = [isReduced ? reducedSeriesNote(session.data) : "", loss].filter(Boolean);
    const csvName = isReduced ? "timeline_reduced.csv" : "timeline.csv";
    return [
        ...imageItems(timelineImage(session, panels, notes)),
        { label: "Data (CSV)", action: () => download(csvName, timelineCsv(session, panels)) },
    ].map(({ label, action }) => ({
        label,
        action: () => {
            if (lost > 0) showProblem(loss);
            return action();
        },
    }));
}
