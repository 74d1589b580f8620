// The Timeline as one figure, and its numbers.

import { imageItems } from "../chart/download_menu";
import { fitted, textWidth } from "../chart/painter";
import { PlotArea } from "../chart/plot_area";
import type { Track } from "../data/timeline_data";
import { csvText } from "../export/cells";
import { download } from "../export/download";
import type { ImageSource } from "../export/image";
import { withUnit } from "../model/format";
import { contains } from "../model/range";
import type { Session } from "../model/session";
import type { MenuItem } from "../ui/menu";
import { loadLines, type LoadedLine } from "./lines";
import { laneHeight, paintLane, paintRuler, paintTrack, shownLanes, visibleTime } from "./painting";
import { trackRows } from "./rows";
import { isLow } from "./track_row";

interface Panel {
    track: Track;
    lines: LoadedLine[];
}

const mostPanels = 24;
const [width, left, captionHeight, panelHeight, rulerHeight] = [1000, 70, 20, 92, 22];

function timelineImage(session: Session, panels: Panel[]): ImageSource {
    const lanes = shownLanes(session);
    const time = visibleTime(session);
    const rectAt = (top: number, height: number): PlotArea =>
        new PlotArea({ left, top, width: width - left - 14, height }, time);
    const firstTop = 8 + lanes.length * laneHeight;
    const bottom = firstTop + panels.length * panelHeight;
    return {
        title: session.data.title,
        imageStem: "timeline",
        paint(colors, painterFor) {
            const size = { width, height: bottom + rulerHeight + 24 };
            const painter = painterFor(size);
            painter.rect({ left: 0, top: 0, ...size }, colors.background);
            lanes.forEach((lane, row) =>
                paintLane(painter, lane, rectAt(8 + row * laneHeight, laneHeight - 2), colors),
            );
            panels.forEach(({ track, lines }, row) => {
                const top = firstTop + row * panelHeight;
                const captions = [
                    { label: withUnit(track.title, track.unit), color: colors.text },
                    { label: track.owner, color: colors.muted },
                    ...lines,
                ];
                let x = left;
                for (const { label, color } of captions.filter((caption) => caption.label !== "")) {
                    if (x < width - 60)
                        painter.text(fitted(label, width - x - 14), x, top + captionHeight / 2 + 2, { color });
                    x += textWidth(label) + 14;
                }
                paintTrack(
                    painter,
                    session,
                    track,
                    lines,
                    rectAt(top + captionHeight, panelHeight - captionHeight),
                    colors,
                );
            });
            paintRuler(painter, rectAt(bottom, rulerHeight), colors);
            painter.text(session.data.xLabel, (left + width) / 2, bottom + rulerHeight + 12, {
                color: colors.muted,
                align: "center",
            });
            return painter;
        },
    };
}

function timelineCsv(session: Session, panels: Panel[]): string {
    const visible = visibleTime(session);
    const rows = ["track,of,series,time_s,value,minimum,maximum\n"];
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

export async function timelineDownloads(session: Session): Promise<MenuItem[]> {
    const tracks = trackRows(session.data.timeline.tracks, session.state.tracks).flatMap(({ track }) =>
        isLow(track) ? [] : [track],
    );
    const panels = await Promise.all(
        tracks.slice(0, mostPanels).map(async (track) => ({ track, lines: await loadLines(session, track) })),
    );
    return [
        ...imageItems(timelineImage(session, panels)),
        { label: "Data (CSV)", action: () => download("timeline.csv", timelineCsv(session, panels)) },
    ];
}
