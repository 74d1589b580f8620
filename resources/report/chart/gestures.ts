// Turns the pointer and the keyboard into zooms.

import { clamp, hasSpan, ordered, shareOf, span, valueAt, type Range, type Zoom } from "../model/range";
import type { Frame } from "./frame";
import type { Figure, Picture } from "./figure";
import type { Rect } from "./painter";

export interface Point {
    x: number;
    y: number;
}

export interface GestureTarget {
    picture(): Picture | undefined;
    setZoom(zoom: Zoom): void;
    setMark(mark: Range | null): void;
    hover(point: Point | null): void;
    select(selection: { rect: Rect; time: Range } | null): void;
}

interface Drag {
    start: Point;
    picture: Picture;
    pans: boolean;
    measures: boolean;
    hasMoved: boolean;
}

const leastDragPixels = 5;
/** A hand that drags sideways strays a little, which must not zoom the values. */
const leastValueDragPixels = 30;
const zoomStep = 1.6;
const doubleClickMilliseconds = 300;

function shifted([low, high]: Range, by: number): Range {
    return [low + by, high + by];
}

/** A zoom that another chart has set may already reach past this one's ends. It then goes no farther. */
function panned({ frame, figure, zoom }: Picture, by: Point): Zoom {
    const room: Range = [Math.min(0, figure.extent[0] - frame.x[0]), Math.max(0, figure.extent[1] - frame.x[1])];
    const x = zoom.x && shifted(frame.x, clamp((-by.x / frame.width) * span(frame.x), room));
    return { x, y: zoom.y && shifted(frame.y, (by.y / frame.height) * span(frame.y)) };
}

/** A closer look would show nothing new. */
function shortestSpan({ extent, finestStep = span(extent) / 1e6 }: Figure): number {
    return Math.min(finestStep, span(extent) / 100);
}

function scaled({ frame, figure, zoom }: Picture, around: number, wanted: number): Zoom {
    const share = shareOf(frame.x, around);
    const factor = Math.max(wanted, Math.min(1, shortestSpan(figure) / span(frame.x)));
    const x: Range = [valueAt(frame.x, share - share * factor), valueAt(frame.x, share + (1 - share) * factor)];
    if (factor <= 1) return hasSpan(x) ? { ...zoom, x } : zoom;
    const [low, high] = figure.extent;
    return {
        ...zoom,
        x: span(x) >= high - low ? null : shifted(x, Math.max(0, low - x[0]) + Math.min(0, high - x[1])),
    };
}

function selectedRect({ start, measures, picture: { frame, scene } }: Drag, end: Point): Rect {
    const takesValues = !measures && !scene.rowTicks && Math.abs(end.y - start.y) >= leastValueDragPixels;
    const takesTime = !takesValues || Math.abs(end.x - start.x) >= 2 * leastDragPixels;
    const [left, right] = takesTime
        ? ordered(start.x, clamp(end.x, [frame.left, frame.right]))
        : [frame.left, frame.right];
    const [top, bottom] = takesValues
        ? ordered(start.y, clamp(end.y, [frame.top, frame.bottom]))
        : [frame.top, frame.bottom];
    return { left, top, width: right - left, height: bottom - top };
}

function timeOf(frame: Frame, rect: Rect): Range {
    return [frame.timeAt(rect.left), frame.timeAt(rect.left + rect.width)];
}

function zoomedTo({ frame, figure, zoom }: Picture, rect: Rect): Zoom {
    const dragged = timeOf(frame, rect);
    const lacking = Math.max(0, shortestSpan(figure) - span(dragged));
    const x: Range = [dragged[0] - lacking / 2, dragged[1] + lacking / 2];
    const y: Range = [frame.valueAt(rect.top + rect.height), frame.valueAt(rect.top)];
    return {
        x: rect.width < frame.width && rect.width >= leastDragPixels && hasSpan(x) ? x : zoom.x,
        y: rect.height < frame.height && hasSpan(y) ? y : zoom.y,
    };
}

function keyZoom(picture: Picture, key: string): Zoom | undefined {
    const { frame } = picture;
    const middle = valueAt(frame.x, 0.5);
    if (key === "+" || key === "=") return scaled(picture, middle, 1 / zoomStep);
    if (key === "-") return scaled(picture, middle, zoomStep);
    if (key === "ArrowLeft") return panned(picture, { x: frame.width / 5, y: 0 });
    if (key === "ArrowRight") return panned(picture, { x: -frame.width / 5, y: 0 });
    return key === "0" ? { x: null, y: null } : undefined;
}

function isInside({ left, right, top, bottom }: Frame, { x, y }: Point): boolean {
    return x >= left && x <= right && y >= top && y <= bottom;
}

function pointIn(element: HTMLElement, event: MouseEvent): Point {
    const { left, top } = element.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
}

function clickAt({ frame, scene }: Picture, { x, y }: Point): void {
    scene.click?.(frame.timeAt(x), frame.valueAt(y));
}

function moveDrag(target: GestureTarget, drag: Drag, point: Point): void {
    const by = { x: point.x - drag.start.x, y: point.y - drag.start.y };
    drag.hasMoved ||= Math.hypot(by.x, by.y) >= leastDragPixels;
    if (!drag.hasMoved) return;
    target.hover(null);
    if (drag.pans) {
        target.setZoom(panned(drag.picture, by));
        return;
    }
    const rect = selectedRect(drag, point);
    target.select({ rect, time: timeOf(drag.picture.frame, rect) });
}

function followPointer(element: HTMLElement, target: GestureTarget): void {
    let drag: Drag | undefined;
    // A click may leave the tab, so it waits to see whether it is half of a double click.
    let pendingClick: number | undefined;
    let lastTap: Point | undefined;
    element.addEventListener("dblclick", () => clearTimeout(pendingClick));
    element.addEventListener("pointerdown", (event) => {
        const picture = target.picture();
        const start = pointIn(element, event);
        if (event.button > 1 || !picture || !isInside(picture.frame, start)) return;
        drag = {
            start,
            picture,
            pans: event.ctrlKey || event.metaKey || event.button === 1,
            measures: event.shiftKey,
            hasMoved: false,
        };
        element.setPointerCapture(event.pointerId);
        target.hover(start);
    });
    element.addEventListener("pointermove", (event) => {
        const point = pointIn(element, event);
        const frame = target.picture()?.frame;
        if (drag) moveDrag(target, drag, point);
        else target.hover(frame && isInside(frame, point) ? point : null);
    });
    element.addEventListener("pointerup", (event) => {
        if (!drag) return;
        const { picture, start } = drag;
        const click = (): void => clickAt(picture, start);
        clearTimeout(pendingClick);
        const rect = selectedRect(drag, pointIn(element, event));
        // A finger cannot hover, so its first tap only reads.
        const isFirstTap =
            event.pointerType === "touch" &&
            !(lastTap && Math.hypot(lastTap.x - start.x, lastTap.y - start.y) < 2 * leastDragPixels);
        lastTap = start;
        if (drag.measures) target.setMark(drag.hasMoved && rect.width > 0 ? timeOf(picture.frame, rect) : null);
        else if (drag.hasMoved && !drag.pans) target.setZoom(zoomedTo(picture, rect));
        else if (!drag.hasMoved && !isFirstTap) pendingClick = setTimeout(click, doubleClickMilliseconds);
    });
    element.addEventListener("lostpointercapture", () => {
        drag = undefined;
        target.select(null);
    });
    // A finger always leaves after a tap, and its reading should stay.
    element.addEventListener("pointerleave", (event) => {
        if (event.pointerType !== "touch") target.hover(null);
    });
    for (const type of ["pointercancel", "blur"]) element.addEventListener(type, () => target.hover(null));
}

const arrows = new Map([
    ["ArrowLeft", [-1, 0]],
    ["ArrowRight", [1, 0]],
    ["ArrowUp", [0, -1]],
    ["ArrowDown", [0, 1]],
]);

/** The arrow keys read a grid cell by cell, and with Shift ten at a time. Enter is a click on the cell. */
function followArrows(element: HTMLElement, target: GestureTarget): void {
    let cell: number[] | undefined;
    const pointOf = ({ frame, scene }: Picture, [column, row]: number[]): Point => ({
        x: frame.left + ((column + 0.5) * frame.width) / (scene.columnCount ?? 1),
        y: frame.top + ((row + 0.5) * frame.height) / frame.y[1],
    });
    element.addEventListener("keydown", (event) => {
        const [picture, step] = [target.picture(), arrows.get(event.key)];
        if (!picture?.scene.columnCount || event.ctrlKey || event.altKey) return;
        if (step) {
            cell = [picture.scene.columnCount, picture.frame.y[1]].map((count, axis) =>
                cell ? clamp(cell[axis] + step[axis] * (event.shiftKey ? 10 : 1), [0, count - 1]) : 0,
            );
            target.hover(pointOf(picture, cell));
        } else if (cell && event.key === "Enter") clickAt(picture, pointOf(picture, cell));
        else return;
        event.preventDefault();
        event.stopImmediatePropagation();
    });
    element.addEventListener("blur", () => (cell = undefined));
}

export function attachGestures(element: HTMLElement, target: GestureTarget): void {
    followPointer(element, target);
    followArrows(element, target);
    element.addEventListener("dblclick", () => target.setZoom({ x: null, y: null }));
    const onWheel = (event: WheelEvent): void => {
        const picture = target.picture();
        if (!picture || !(event.ctrlKey || event.metaKey)) return;
        event.preventDefault();
        const factor = zoomStep ** clamp(event.deltaY / 100, [-1, 1]);
        target.setZoom(scaled(picture, picture.frame.timeAt(pointIn(element, event).x), factor));
    };
    element.addEventListener("wheel", onWheel, { passive: false });
    element.addEventListener("keydown", (event) => {
        const picture = target.picture();
        const zoom = picture && !(event.ctrlKey || event.metaKey || event.altKey) && keyZoom(picture, event.key);
        if (!zoom) return;
        event.preventDefault();
        target.setZoom(zoom);
    });
}
