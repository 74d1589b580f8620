// The overview, the ruler and the lanes above the tracks.

import { PlotArea } from "../chart/plot_area";
import type { Stretch, Track } from "../data/timeline_data";
import { clamp, contains, span, widened, type Range } from "../model/range";
import type { Session } from "../model/session";
import { h, place } from "../ui/dom";
import { chartColors } from "../ui/theme";
import { hideTooltip, showTooltip } from "../ui/tooltip";
import { followingCanvas, type Paint } from "./canvas";
import { areaOf, followOverview, zoomTo } from "./gestures";
import { shownLanes, stretchesIn, type ShownLane } from "./lanes";
import { loadLines } from "./lines";
import { editNote } from "./notes";
import {
    axisWidth,
    endMargin,
    laneHeight,
    paintLane,
    paintLines,
    paintRuler,
    stretchPixels,
    visibleTime,
} from "./painting";
import { lengthText, rulersOf, type Ruler } from "./ruler";

function headerRow(className: string, title: string, canvas: HTMLElement, height: number): HTMLElement {
    return place(h("div", `track-row ${className}`, h("div", { class: "lane-title muted", title }, title), canvas), {
        height,
    });
}

function areaIn({ width, height }: { width: number; height: number }, time: Range): PlotArea {
    return new PlotArea({ left: axisWidth, top: 1, width: width - axisWidth - endMargin, height: height - 2 }, time);
}

function overview(session: Session, track: Track, signal: AbortSignal): HTMLElement {
    const { extent } = session.data.timeline;
    const prepare = async (): Promise<Paint> => {
        const lines = await loadLines(session, track);
        return (painter, size) =>
            paintLines(painter, track, lines, areaIn(size, extent), { x: widened(extent), y: null });
    };
    const canvas = followingCanvas(session, [], prepare, signal);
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

function laneRow(session: Session, lane: ShownLane, signal: AbortSignal): HTMLElement {
    const paint: Paint = (painter, size) => paintLane(painter, lane, areaIn(size, visibleTime(session)), chartColors());
    const canvas = followingCanvas(session, ["zoom"], () => Promise.resolve(paint), signal);
    const stretchAt = ({ clientX }: MouseEvent): Stretch | undefined => {
        const area = areaOf(canvas, visibleTime(session));
        const within = (reach: number): Stretch | undefined =>
            stretchesIn(lane, area).findLast((stretch) => {
                const pixels = stretchPixels(stretch, area);
                return pixels !== null && contains([pixels[0] - reach, pixels[1] + reach], clientX);
            });
        // A line of the log is a single pixel wide.
        return within(0) ?? within(4);
    };
    canvas.addEventListener("pointermove", (event) => {
        const stretch = stretchAt(event);
        canvas.style.cursor = stretch ? "pointer" : "";
        if (!stretch) {
            hideTooltip();
            return;
        }
        const { name, time } = stretch;
        showTooltip(
            { heading: span(time) > 0 ? `${name}: ${lengthText(session, span(time))}` : name, readings: [] },
            event.clientX,
            event.clientY,
        );
    });
    canvas.addEventListener("pointerleave", hideTooltip);
    for (const type of ["click", "contextmenu"] as const)
        canvas.addEventListener(type, (event) => {
            const stretch = stretchAt(event);
            if (!stretch) return;
            if (type === "click" && span(stretch.time) > 0) {
                zoomTo(session, stretch.time);
                return;
            }
            if (!lane.notes) return;
            event.preventDefault();
            editNote(session, lane.notes[lane.stretches.indexOf(stretch)], signal);
        });
    return headerRow("lane", session.text(lane.title), canvas, laneHeight);
}

function rulerRow(session: Session, ruler: Ruler, signal: AbortSignal): HTMLElement {
    const paint: Paint = (painter, size) =>
        paintRuler(painter, ruler, areaIn(size, visibleTime(session)), chartColors());
    const canvas = followingCanvas(session, ["zoom"], () => Promise.resolve(paint), signal);
    return headerRow(ruler.isClock ? "clock" : "ruler", ruler.title, canvas, ruler.isClock ? 18 : 24);
}

/** The overview shows the `leading` track. */
export function headerRows(session: Session, leading: Track | undefined, signal: AbortSignal): HTMLElement[] {
    return [
        ...(leading ? [overview(session, leading, signal)] : []),
        ...rulersOf(session).map((ruler) => rulerRow(session, ruler, signal)),
        ...shownLanes(session).map((lane) => laneRow(session, lane, signal)),
    ];
}
