// The overview, the ruler and the lanes above the tracks.

import { PlotArea } from "../chart/plot_area";
import type { Lane } from "../data/timeline_data";
import { quantityText } from "../model/format";
import { clamp, contains, span, widened, type Range } from "../model/range";
import type { Session } from "../model/session";
import { h, place } from "../ui/dom";
import { chartColors } from "../ui/theme";
import { hideTooltip, showTooltip } from "../ui/tooltip";
import { followingCanvas, type Paint } from "./canvas";
import { areaOf, followOverview, zoomTo } from "./gestures";
import { loadLines } from "./lines";
import { editNote } from "./notes";
import {
    axisWidth,
    endMargin,
    laneHeight,
    paintLane,
    paintLines,
    paintRuler,
    shownLanes,
    stretchPixels,
    visibleTime,
} from "./painting";

function headerRow(className: string, title: string, canvas: HTMLElement, height: number): HTMLElement {
    return place(h("div", `track-row ${className}`, h("div", { class: "lane-title muted", title }, title), canvas), {
        height,
    });
}

function areaIn({ width, height }: { width: number; height: number }, time: Range): PlotArea {
    return new PlotArea({ left: axisWidth, top: 1, width: width - axisWidth - endMargin, height: height - 2 }, time);
}

function overview(session: Session, signal: AbortSignal): HTMLElement {
    const { tracks, extent } = session.data.timeline;
    const prepare = async (): Promise<Paint> => {
        const lines = await loadLines(session, tracks[0]);
        return (painter, size) =>
            paintLines(painter, tracks[0], lines, areaIn(size, extent), { x: widened(extent), y: null });
    };
    const canvas = followingCanvas(session, ["runs"], prepare, signal);
    const zoomed = h("span", "zoom-window");
    canvas.append(h("div", "track-marks", zoomed));
    const showZoom = (): void => {
        const [left, right] = visibleTime(session).map(
            (end) => (100 * (clamp(end, widened(extent)) - extent[0])) / span(widened(extent)),
        );
        zoomed.hidden = !session.state.zoom;
        place(zoomed, { left, width: right - left }, "%");
    };
    session.follow(["zoom"], showZoom, signal);
    followOverview(session, canvas);
    return headerRow("overview", "Whole run", canvas, 30);
}

function laneRow(session: Session, lane: Lane, signal: AbortSignal): HTMLElement {
    const paint: Paint = (painter, size) => paintLane(painter, lane, areaIn(size, visibleTime(session)), chartColors());
    const canvas = followingCanvas(session, ["zoom"], () => Promise.resolve(paint), signal);
    const indexAt = ({ clientX }: MouseEvent): number => {
        const area = areaOf(canvas, visibleTime(session));
        const indexWithin = (reach: number): number =>
            lane.stretches.findIndex((stretch) => {
                const pixels = stretchPixels(stretch, area);
                return pixels !== null && contains([pixels[0] - reach, pixels[1] + reach], clientX);
            });
        // A line of the log is a single pixel wide.
        const exact = indexWithin(0);
        return exact < 0 ? indexWithin(4) : exact;
    };
    canvas.addEventListener("pointermove", (event) => {
        const index = indexAt(event);
        canvas.style.cursor = index < 0 ? "" : "pointer";
        if (index < 0) {
            hideTooltip();
            return;
        }
        const { name, time } = lane.stretches[index];
        showTooltip(
            { heading: span(time) > 0 ? `${name}: ${quantityText(span(time), "s")}` : name, readings: [] },
            event.clientX,
            event.clientY,
        );
    });
    canvas.addEventListener("pointerleave", hideTooltip);
    for (const type of ["click", "contextmenu"] as const)
        canvas.addEventListener(type, (event) => {
            const index = indexAt(event);
            if (index < 0) return;
            const { time } = lane.stretches[index];
            if (type === "click" && span(time) > 0) {
                zoomTo(session, time);
                return;
            }
            if (lane.run >= 0) return;
            event.preventDefault();
            editNote(session, session.state.notes[index], signal);
        });
    return headerRow("lane", session.text(lane.title), canvas, laneHeight);
}

export function headerRows(session: Session, signal: AbortSignal): HTMLElement[] {
    const paint: Paint = (painter, size) => paintRuler(painter, areaIn(size, visibleTime(session)), chartColors());
    return [
        overview(session, signal),
        headerRow(
            "ruler",
            session.data.xLabel,
            followingCanvas(session, ["zoom"], () => Promise.resolve(paint), signal),
            24,
        ),
        ...shownLanes(session).map((lane) => laneRow(session, lane, signal)),
    ];
}
