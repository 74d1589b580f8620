import type { Series } from "../data/payload";
import type { StateStretch } from "../model/geometry";
import { clamp } from "../model/range";
import type { Frame } from "./frame";
import { textWidth, type Painter } from "./painter";
import type { Tick } from "./ticks";

const tallestStrip = 64;
const leastRowLabelPixels = 15;

/** Names rows from the top down, on an axis from 0 to their count. Where they are crowded, only every so many. */
export function rowTicks(labels: readonly string[], height: number): Tick[] {
    const every = 2 ** Math.max(0, Math.ceil(Math.log2((labels.length * leastRowLabelPixels) / height)));
    return labels.flatMap((label, row) => (row % every === 0 ? [{ value: labels.length - row - 0.5, label }] : []));
}

/** Black or white, whichever reads better on this colour. */
export function textColorOn(red: number, green: number, blue: number): string {
    return 0.299 * red + 0.587 * green + 0.114 * blue > 125 ? "#000000" : "#ffffff";
}

function textColorOnHex(color: string): string {
    const rgb = parseInt(color.slice(1), 16);
    return textColorOn(rgb >> 16, (rgb >> 8) & 0xff, rgb & 0xff);
}

export function paintStrip(
    painter: Painter,
    frame: Frame,
    row: number,
    series: Series,
    stretches: StateStretch[],
): void {
    const rows = frame.y[1];
    const height = Math.min(tallestStrip, (frame.height / rows) * 0.8);
    const middle = frame.yPixel(rows - row - 0.5);
    const pieces = stretches.flatMap(({ time, state }) => {
        const [left, right] = time.map((moment) => frame.xPixel(clamp(moment, frame.x)));
        const look = series.states?.[state];
        return look ? [{ ...look, left, width: right - left }] : [];
    });
    // Slivers go on top, so that a state which lasted for one sample is not painted over.
    const slivers = new Map(
        pieces.filter(({ width }) => width < 1).map((one) => [`${Math.floor(one.left)}${one.color}`, one]),
    );
    for (const { name, color, left, width } of [...pieces.filter((piece) => piece.width >= 1), ...slivers.values()]) {
        painter.rect({ left, top: middle - height / 2, width: Math.max(1, width), height }, color);
        if (height >= 14 && width > 16 && textWidth(name) + 8 < width)
            painter.text(name, left + width / 2, middle, { color: textColorOnHex(color), align: "center" });
    }
}
