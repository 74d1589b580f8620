import type { LineStyle } from "../data/payload";
import type { Samples } from "../data/samples";
import { reduceToPixels, type Stretch } from "../model/geometry";
import { contains, padded, rangeOf, widened, type Range } from "../model/range";
import { interpolate } from "../model/statistics";
import type { PlotArea } from "./plot_area";
import { dashPattern, type Painter, type Rect } from "./painter";

export interface Line extends LineStyle {
    samples: Samples;
    stretches: Stretch[];
}

const pixelsPerMarker = 12;

export function lineOver(samples: Samples, { color, dash }: LineStyle, time: Range, columns: number): Line {
    return { samples, color, dash, stretches: reduceToPixels(samples, time, columns) };
}

/** Calls `visit` for each corner of a stretch, with the ends cut where they leave `time`. */
function walk(samples: Samples, stretch: Stretch, time: Range, visit: (time: number, value: number) => void): void {
    const { times, values, offset } = samples;
    stretch.forEach((index, position) => {
        const moment = times[index] + offset;
        if (contains(time, moment)) visit(moment, values[index]);
        else if (moment < time[0] && position + 1 < stretch.length)
            visit(time[0], interpolate(samples, index + 1, time[0]));
        else if (moment > time[1] && position > 0) visit(time[1], interpolate(samples, index, time[1]));
    });
}

/** With a margin, so that no line lies on the edge. */
export function valueAxis(lines: Line[], time: Range): Range {
    const values: number[] = [];
    for (const { samples, stretches } of lines)
        for (const stretch of stretches) walk(samples, stretch, time, (_, value) => values.push(value));
    return padded(widened(rangeOf(values)), 0.06);
}

export function pixelsOf(frame: PlotArea, samples: Samples, stretch: Stretch): number[] {
    const points: number[] = [];
    walk(samples, stretch, frame.x, (time, value) => points.push(frame.xPixel(time), frame.yPixel(value)));
    return points;
}

/** Samples get markers where there is room for them, and so does one that no line reaches. */
export function paintLine(painter: Painter, frame: PlotArea, { samples, stretches, color, dash }: Line): void {
    const corners = stretches.reduce((sum, stretch) => sum + stretch.length, 0);
    const isSparse = corners * pixelsPerMarker <= frame.width;
    // Thick lines are slow to stroke, and blur dense noise into a block.
    const stroke = { color, width: corners > frame.width ? 1 : 1.5, dashes: dashPattern(dash) };
    for (const stretch of stretches) {
        const points = pixelsOf(frame, samples, stretch);
        if (points.length > 2) painter.line(points, stroke);
        const isSpeck = points[points.length - 2] - points[0] < 1;
        if (!isSparse && !isSpeck) continue;
        for (const index of stretch) {
            const time = samples.times[index] + samples.offset;
            if (contains(frame.x, time))
                painter.dot(frame.xPixel(time), frame.yPixel(samples.values[index]), isSparse ? 2.25 : 1.25, color);
        }
    }
}

/** Leaves room for the markers at both ends of the time axis. */
export function lineClip({ left, top, width, height }: PlotArea): Rect {
    return { left: left - 3, top, width: width + 6, height };
}
