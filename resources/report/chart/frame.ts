import { shareOf, valueAt, type Range } from "../model/range";
import { fitted, textWidth, type Rect } from "./painter";
import { roundTicks, type Tick } from "./ticks";

export interface Size {
    width: number;
    height: number;
}

export const axisTitleSize = 18;
export const tickLabelGap = 6;
export const xTickSize = 22;
const topMargin = 8;
const rightMargin = 16;
/** Most charts need less, so the charts of one column line up. */
const leastTickWidth = 40;

export interface FrameNeeds {
    /** Rows with names take the place of the value axis, which then does not zoom. */
    rowTicks?: (height: number) => Tick[];
    /** A label that the value axis leaves room for, so that the frame lines up with that of another scene. */
    widestTick?: string;
    /** The room that `paint` takes to the right of the frame. */
    rightMargin?: number;
}

/** About as many as the plotting area will have. */
export function pixelColumns(size: Size): number {
    return Math.max(1, size.width - axisTitleSize - leastTickWidth - tickLabelGap - rightMargin);
}

/** The plotting area of a chart, and the ranges that it spans. */
export class Frame implements Rect {
    readonly left: number;
    readonly top: number;
    readonly width: number;
    readonly height: number;
    readonly xTicks: Tick[];
    readonly yTicks: Tick[];

    constructor(
        size: Size,
        scene: FrameNeeds,
        readonly x: Range,
        readonly y: Range,
        spaceAbove = 0,
    ) {
        this.top = spaceAbove + topMargin;
        this.height = Math.max(1, size.height - topMargin - xTickSize - axisTitleSize);
        const ticks = scene.rowTicks?.(this.height) ?? roundTicks(y, this.height / 28);
        const shortened = (label: string): string => fitted(label, size.width * 0.3);
        this.yTicks = ticks.map(({ value, label }) => ({ value, label: shortened(label) }));
        const labels = [shortened(scene.widestTick ?? ""), ...this.yTicks.map(({ label }) => label)];
        const tickWidth = Math.max(leastTickWidth, ...labels.map((label) => textWidth(label)));
        this.left = Math.ceil(axisTitleSize + tickWidth + tickLabelGap);
        this.width = Math.max(1, size.width - this.left - (scene.rightMargin ?? rightMargin));
        this.xTicks = roundTicks(x, this.width / 64);
    }

    get right(): number {
        return this.left + this.width;
    }

    get bottom(): number {
        return this.top + this.height;
    }

    /** The title of the value axis may reach into the margins. */
    get yTitleRoom(): number {
        return this.height + 2 * topMargin;
    }

    xPixel(time: number): number {
        return this.left + shareOf(this.x, time) * this.width;
    }

    yPixel(value: number): number {
        return this.bottom - shareOf(this.y, value) * this.height;
    }

    timeAt(pixel: number): number {
        return valueAt(this.x, (pixel - this.left) / this.width);
    }

    valueAt(pixel: number): number {
        return valueAt(this.y, (this.bottom - pixel) / this.height);
    }
}
