import { clamp, contains, type Range } from "../model/range";
import { h, place } from "../ui/dom";
import type { Reading } from "./figure";
import type { Frame } from "./frame";
import type { Rect } from "./painter";

const mostMarks = 8;
const mostValues = 3;

/** The cursor and the selection. They lie over the canvas, so moving them repaints no chart. */
export class Overlay {
    private readonly cursor = h("div", "overlay");
    private readonly mark = h("div", "overlay");
    private readonly selection = h("div", "overlay");

    constructor(parent: HTMLElement) {
        parent.append(this.mark, this.cursor, this.selection);
    }

    hideCursor(): void {
        this.cursor.replaceChildren();
    }

    /** A chart that the pointer is not in has no tooltip, and `withValues` puts its readings beside the cursor. */
    showCursor(frame: Frame, time: number, readings: Reading[], withValues: boolean): void {
        const left = frame.xPixel(time);
        const line = place(h("div", "cursor-line"), { left, top: frame.top, height: frame.height });
        const marks = readings.slice(0, mostMarks).flatMap(({ point, color = "" }) => {
            if (!point || !contains(frame.x, point[0]) || !contains(frame.y, point[1])) return [];
            const mark = place(h("div", "cursor-mark"), { left: frame.xPixel(point[0]), top: frame.yPixel(point[1]) });
            mark.style.background = color;
            return [mark];
        });
        this.cursor.replaceChildren(line, ...marks);
        if (!withValues || readings.length === 0) return;
        const side = left > frame.left + frame.width / 2 ? "flipped" : "";
        const values = readings.slice(0, mostValues).map(({ text }) => h("div", "", text));
        this.cursor.append(place(h("div", `cursor-values ${side}`, ...values), { left, top: frame.top }));
    }

    showMark(frame: Frame | undefined, mark: Range | null): void {
        this.mark.replaceChildren();
        if (!frame || !mark) return;
        const [left, right] = mark.map((end) => frame.xPixel(clamp(end, frame.x)));
        this.mark.append(
            place(h("div", "measured"), { left, top: frame.top, width: right - left, height: frame.height }),
        );
    }

    select(selection: { rect: Rect; text: string } | null): void {
        const box = selection && place(h("div", "selection", h("span", "", selection.text)), selection.rect);
        this.selection.replaceChildren(box ?? "");
    }
}
