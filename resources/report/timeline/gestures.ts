// What the pointer and the keys do on the Timeline. Places here are those of the window.

import { PlotArea } from "../chart/plot_area";
import { clamp, contains, hasSpan, ordered, span, valueAt, widened, type Range } from "../model/range";
import type { Session } from "../model/session";
import { listenForShortcuts } from "../ui/shortcuts";
import { shownLanes, stretchesIn } from "./lanes";
import { editNote } from "./notes";
import { axisWidth, endMargin, visibleTime } from "./painting";
import { snappedTime } from "./rows";

const leastDragPixels = 5;
const snapPixels = 7;

/** Of a canvas of the Timeline. */
export function areaOf(canvas: Element, time: Range): PlotArea {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    return new PlotArea({ left: left + axisWidth, top, width: width - axisWidth - endMargin, height }, time);
}

/** It slides back into the run, and widens to the closest look that shows anything. */
export function zoomTo(session: Session, wanted: Range): void {
    const { extent, shortestZoom } = session.data.timeline;
    const whole = widened(extent);
    const lacking = Math.max(0, shortestZoom - span(wanted));
    const time: Range = [wanted[0] - lacking / 2, wanted[1] + lacking / 2];
    if (!hasSpan(wanted)) return;
    const low = clamp(time[0], [whole[0], whole[1] - span(time)]);
    const inside: Range = low === time[0] ? time : [low, low + span(time)];
    session.state.zoom = span(time) >= span(whole) * (1 - 1e-9) ? null : inside;
    session.changed("zoom");
}

function shifted([low, high]: Range, by: number): Range {
    return [low + by, high + by];
}

function zoomBy(session: Session, wanted: number, anchor: number): void {
    const [low, high] = visibleTime(session);
    const factor = Math.max(wanted, session.data.timeline.shortestZoom / (high - low));
    zoomTo(session, [anchor + (low - anchor) * factor, anchor + (high - anchor) * factor]);
}

/** `begin` gives what follows the pointer from then on, or nothing where the press is no drag. */
function followDrags(
    element: HTMLElement,
    begin: (press: PointerEvent) => { move: (x: number) => void; click: () => void } | undefined,
): void {
    element.addEventListener("pointerdown", (press) => {
        const drag = press.button > 1 ? undefined : begin(press);
        if (!drag) return;
        const lifetime = new AbortController();
        const { signal } = lifetime;
        let hasMoved = false;
        const move = ({ clientX }: PointerEvent): void => {
            hasMoved ||= Math.abs(clientX - press.clientX) >= leastDragPixels;
            if (hasMoved) drag.move(clientX);
        };
        addEventListener("pointermove", move, { signal });
        addEventListener("pointerup", () => !hasMoved && drag.click(), { signal });
        for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => lifetime.abort(), { signal });
    });
}

export function followOverview(session: Session, canvas: HTMLElement): void {
    followDrags(canvas, ({ clientX }) => {
        const area = areaOf(canvas, widened(session.data.timeline.extent));
        const [time, from] = [visibleTime(session), area.timeAt(clientX)];
        const slides = session.state.zoom !== null && contains(time, from);
        return {
            move: (x) =>
                zoomTo(
                    session,
                    slides
                        ? shifted(time, area.timeAt(x) - from)
                        : ordered(clamp(from, area.x), clamp(area.timeAt(x), area.x)),
                ),
            click: () => zoomTo(session, shifted(time, from - valueAt(time, 0.5))),
        };
    });
}

function isOnTime({ target }: Event): boolean {
    return target instanceof Element && target.closest(".track-row:not(.overview, .lane) .track-canvas") !== null;
}

export function followTracks(
    session: Session,
    element: HTMLElement,
    currentArea: () => PlotArea,
    signal: AbortSignal,
): void {
    followDrags(element, (press) => {
        if (!isOnTime(press)) return undefined;
        const area = currentArea();
        const click = (): void => session.setMark(null);
        if (press.ctrlKey || press.metaKey || press.button === 1)
            return {
                move: (x) => zoomTo(session, shifted(area.x, area.timeAt(press.clientX) - area.timeAt(x))),
                click,
            };
        const stretches = shownLanes(session).flatMap((lane) => stretchesIn(lane, area));
        const snapped = (x: number): number =>
            snappedTime(stretches, clamp(area.timeAt(x), area.x), (snapPixels * span(area.x)) / area.width);
        const { mark } = session.state;
        const held = mark?.findIndex((end) => Math.abs(area.xPixel(end) - press.clientX) < leastDragPixels) ?? -1;
        const anchor = mark && held >= 0 ? mark[1 - held] : snapped(press.clientX);
        return { move: (x) => session.setMark(snapped(x) === anchor ? null : ordered(anchor, snapped(x))), click };
    });
    let pointer: number | null = null;
    const showCursor = (): void => session.setCursor(pointer === null ? null : currentArea().timeAt(pointer));
    element.addEventListener("pointermove", (event) => {
        pointer = isOnTime(event) ? event.clientX : null;
        showCursor();
    });
    element.addEventListener("pointerleave", ({ pointerType }) => {
        if (pointerType !== "touch") pointer = null;
        showCursor();
    });
    session.on(["zoom"], showCursor, signal);
    signal.addEventListener("abort", () => session.setCursor(null));
    element.addEventListener("dblclick", (event) => isOnTime(event) && session.resetZooms());
    element.addEventListener("contextmenu", (event) => {
        // On a Mac, Ctrl with the button that pans asks for the menu too.
        if (!isOnTime(event) || event.ctrlKey) return;
        event.preventDefault();
        const [area, { mark }] = [currentArea(), session.state];
        const time = clamp(area.timeAt(event.clientX), area.x);
        editNote(session, { time: mark && contains(mark, time) ? mark : [time, time], text: "" }, signal);
    });
    const onWheel = (event: WheelEvent): void => {
        const area = currentArea();
        const notches = clamp((event.deltaX + event.deltaY) / 100, [-1, 1]);
        if (event.ctrlKey || event.metaKey) zoomBy(session, 1.25 ** notches, clamp(area.timeAt(event.clientX), area.x));
        else if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY))
            zoomTo(session, shifted(area.x, 0.1 * notches * span(area.x)));
        else return;
        event.preventDefault();
    };
    element.addEventListener("wheel", onWheel, { passive: false });
}

export function followKeys(session: Session, signal: AbortSignal): void {
    const anchor = (): number => clamp(session.cursor ?? valueAt(visibleTime(session), 0.5), visibleTime(session));
    const zoom = (factor: number) => () => zoomBy(session, factor, anchor());
    const pan = (share: number) => () =>
        zoomTo(session, shifted(visibleTime(session), share * span(visibleTime(session))));
    const note = (): void => editNote(session, { time: session.state.mark ?? [anchor(), anchor()], text: "" }, signal);
    listenForShortcuts(
        new Map([
            ["w", zoom(0.8)],
            ["s", zoom(1.25)],
            ["a", pan(-0.1)],
            ["d", pan(0.1)],
            ["n", note],
            ["escape", () => session.setMark(null)],
        ]),
        signal,
    );
}
