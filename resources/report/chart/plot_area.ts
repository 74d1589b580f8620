import { shareOf, valueAt, type Range } from "../model/range";
import type { Rect } from "./painter";

/** A rectangle, and the ranges that it spans. */
export class PlotArea implements Rect {
    readonly left: number;
    readonly top: number;
    readonly width: number;
    readonly height: number;

    constructor(
        rect: Rect,
        readonly x: Range,
        readonly y: Range = [0, 1],
    ) {
        [this.left, this.top, this.width, this.height] = [rect.left, rect.top, rect.width, rect.height];
    }

    get right(): number {
        return this.left + this.width;
    }

    get bottom(): number {
        return this.top + this.height;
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
