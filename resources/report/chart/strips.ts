import type { Series } from "../data/payload";
import type { StateStretch } from "../model/geometry";
import { clamp } from "../model/range";
import type { PlotArea } from "./plot_area";
import { textColorOn, textWidth, type Painter } from "./painter";

const tallestStrip = 64;

function textColorOnHex(color: string): string {
    const rgb = parseInt(color.slice(1), 16);
    return textColorOn(rgb >> 16, (rgb >> 8) & 0xff, rgb & 0xff);
}

export function paintStrip(
    painter: Painter,
    frame: PlotArea,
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
        const isFaint = color.length > "#rrggbb".length;
        if (!isFaint && height >= 14 && width > 16 && textWidth(name) + 8 < width)
            painter.text(name, left + width / 2, middle, { color: textColorOnHex(color), align: "center" });
    }
}
