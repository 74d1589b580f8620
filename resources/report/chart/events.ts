import { contains } from "../model/range";
import type { Colors, Reading } from "./figure";
import type { Frame } from "./frame";
import { fitted, overlap, textWidth, type Painter, type Rect } from "./painter";

export interface EventMark {
    time: number;
    name: string;
    color: string;
}

const labelStyle = { size: 10 };
const lineHeight = 12;
/** Where a label may begin, as shares of the height from the top. */
const lanes = [0.03, 0.18, 0.33, 0.48];
const hoverPixels = 5;

/** To the right of the line or else to its left, in the first lane with room. */
function placeLabel(frame: Frame, x: number, length: number, vertical: boolean, taken: Rect[]): Rect | undefined {
    const [width, height] = vertical ? [lineHeight, length + 4] : [length + 4, lineHeight];
    const left = x + 2 + width <= frame.right ? x + 2 : x - 2 - width;
    return lanes
        .map((lane) => ({ left, top: frame.top + lane * frame.height, width, height }))
        .find((rect) => rect.top + height <= frame.bottom && !taken.some((other) => overlap(rect, other)));
}

/** A label that finds no room is left out, until a zoom makes some; the tooltip still names it. */
export function paintEvents(
    painter: Painter,
    frame: Frame,
    colors: Colors,
    marks: EventMark[],
    vertical: boolean,
): void {
    const taken: Rect[] = [];
    const drawn = new Set<string>();
    for (const { time, name, color } of marks) {
        const x = Math.round(frame.xPixel(time)) + 0.5;
        const key = `${x}${color}`;
        if (!contains(frame.x, time) || drawn.has(key)) continue;
        drawn.add(key);
        painter.line([x, frame.top, x, frame.bottom], { color, width: 1, dashes: [2, 3] });

        const label = fitted(name, vertical ? frame.height * 0.6 : frame.width / 4, labelStyle);
        const rect = placeLabel(frame, x, textWidth(label, labelStyle), vertical, taken);
        if (!rect) continue;
        taken.push(rect);
        const style = { ...labelStyle, color, halo: colors.background, vertical };
        if (vertical) painter.text(label, rect.left + lineHeight / 2, rect.top, { ...style, align: "right" });
        else painter.text(label, rect.left + 2, rect.top + lineHeight / 2, style);
    }
}

export function eventReadings(frame: Frame, marks: EventMark[], time: number): Reading[] {
    return marks
        .filter((mark) => Math.abs(frame.xPixel(mark.time) - frame.xPixel(time)) <= hoverPixels)
        .map((mark) => ({ label: `⚑ ${mark.name}`, text: `${mark.time.toFixed(4)} s` }));
}
