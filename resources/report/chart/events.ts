import { momentText } from "../model/axis_text";
import { contains } from "../model/range";
import type { Colors, Reading } from "./figure";
import type { Frame } from "./frame";
import { fitted, textWidth, type Painter } from "./painter";

export interface EventMark {
    time: number;
    name: string;
    color: string;
}

const labelStyle = { size: 10 };
/** The labels stand above the frame, where none covers a curve. */
export const eventLaneHeight = 16;
const leastLabelPixels = 36;
const hoverPixels = 5;

/** A label that finds no room is left out, until a zoom makes some; the tooltip still names it. */
export function paintEvents(painter: Painter, frame: Frame, colors: Colors, marks: EventMark[]): void {
    const shown = marks.filter(({ time }) => contains(frame.x, time));
    const drawn = new Set<string>();
    let taken = -Infinity;
    shown.forEach(({ time, name, color }, index) => {
        const x = Math.round(frame.xPixel(time)) + 0.5;
        if (drawn.has(`${x}${color}`)) return;
        drawn.add(`${x}${color}`);
        painter.line([x, frame.top, x, frame.bottom], { color, width: 1, dashes: [2, 3] });
        if (x < taken) return;
        const next = frame.xPixel(shown.at(index + 1)?.time ?? frame.x[1]);
        const label = fitted(name, Math.max(next - x - 6, leastLabelPixels), labelStyle);
        const left = Math.min(x, frame.right + 12 - textWidth(label, labelStyle));
        if (left < taken) return;
        taken = left + textWidth(label, labelStyle) + 4;
        painter.text(label, left, frame.top - eventLaneHeight / 2, { ...labelStyle, color: colors.muted });
    });
}

export function eventReadings(frame: Frame, marks: EventMark[], time: number, isTimed: boolean): Reading[] {
    return marks
        .filter((mark) => Math.abs(frame.xPixel(mark.time) - frame.xPixel(time)) <= hoverPixels)
        .map((mark) => ({ label: `⚑ ${mark.name}`, text: momentText(mark.time, isTimed) }));
}
