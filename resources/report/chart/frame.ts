import type { Range } from "../model/range";
import { fitted, textWidth } from "./painter";
import { roundTicks, type Tick } from "./ticks";
import { PlotArea } from "./plot_area";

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
    /** In the place of round numbers. */
    xTicks?: (x: Range, width: number) => Tick[];
    /** The ticks of the value axis count in so many of its unit. */
    valueDivisor?: number;
    /** A label that the value axis leaves room for, so that the frame lines up with that of another scene. */
    widestTick?: string;
    /** The room that `paint` takes to the right of the frame. */
    rightMargin?: number;
    /** And above it. */
    topMargin?: number;
}

/** About as many as the plotting area will have. */
export function pixelColumns(size: Size): number {
    return Math.max(1, size.width - axisTitleSize - leastTickWidth - tickLabelGap - rightMargin);
}

function valueTicks([low, high]: Range, most: number, divisor: number): Tick[] {
    return roundTicks([low / divisor, high / divisor], most).map(({ value, label }) => ({
        value: value * divisor,
        label,
    }));
}

/** The plotting area of a chart, between its axes. */
export class Frame extends PlotArea {
    readonly xTicks: Tick[];
    readonly yTicks: Tick[];

    constructor(size: Size, scene: FrameNeeds, x: Range, y: Range, spaceAbove = 0) {
        const top = scene.topMargin ?? topMargin;
        const height = Math.max(1, size.height - top - xTickSize - axisTitleSize);
        const shortened = (label: string): string => fitted(label, size.width * 0.3);
        const yTicks = (scene.rowTicks?.(height) ?? valueTicks(y, height / 28, scene.valueDivisor ?? 1)).map(
            ({ value, label }) => ({
                value,
                label: shortened(label),
            }),
        );
        const labels = [shortened(scene.widestTick ?? ""), ...yTicks.map(({ label }) => label)];
        const left = Math.ceil(
            axisTitleSize + Math.max(leastTickWidth, ...labels.map((label) => textWidth(label))) + tickLabelGap,
        );
        const width = Math.max(1, size.width - left - (scene.rightMargin ?? rightMargin));
        super({ left, top: spaceAbove + top, width, height }, x, y);
        this.xTicks = scene.xTicks?.(x, width) ?? roundTicks(x, width / 64);
        this.yTicks = yTicks;
    }

    /** The title of the value axis may reach into the margins. */
    get yTitleRoom(): number {
        return this.height + 2 * topMargin;
    }
}
