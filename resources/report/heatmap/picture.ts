// How a heatmap is painted. Nothing here changes a number.

import type { Colors } from "../chart/figure";
import type { Frame } from "../chart/frame";
import { fitted, fontSize, textColorOn, textWidth, type Painter } from "../chart/painter";
import { roundTicks } from "../chart/ticks";
import type { ColorMap } from "../data/heatmap_data";
import { roundedNumber } from "../model/format";
import { clamp, hasSpan, shareOf, type Range } from "../model/range";
import { isEmptyCell, type HeatmapGrid } from "./grid";
import { shortCellText } from "./labels";
import type { HeatmapPlan } from "./plan";

export const colorBarMargin = 92;
const barSteps = 256;

/** A column of pixels from the highest value down, which is the colour bar and the table to look cells up in. */
export function colorRamp({ stops }: ColorMap): ImageData {
    const ramp = new ImageData(1, barSteps);
    for (let step = 0; step < barSteps; step++) {
        const scaled = (1 - step / (barSteps - 1)) * (stops.length - 1);
        const below = Math.min(Math.floor(scaled), stops.length - 2);
        const channels = [16, 8, 0].map((shift) => {
            const [from, to] = [(stops[below] >> shift) & 0xff, (stops[below + 1] >> shift) & 0xff];
            return from + (to - from) * (scaled - below);
        });
        ramp.data.set([...channels, 0xff], 4 * step);
    }
    return ramp;
}

/** For each row, the row within `reach` that has the highest score; the row itself wins a tie. */
function mostStrikingRows(scores: number[], reach: number): number[] {
    const candidates: number[] = [];
    let [front, next] = [0, 0];
    return scores.map((score, row) => {
        for (; next < scores.length && next <= row + reach; next++) {
            while (candidates.length > front && scores[candidates[candidates.length - 1]] <= scores[next])
                candidates.pop();
            candidates.push(next);
        }
        while (candidates[front] + reach < row) front++;
        return scores[candidates[front]] > score ? candidates[front] : row;
    });
}

/** How far a cell lies from what is usual in its column. */
function oddness(plan: HeatmapPlan, grid: HeatmapGrid, row: number, column: number): number {
    const value = grid.rows[row].cells[column];
    return isEmptyCell(plan, value)
        ? -1
        : Math.abs(value - (plan.subject.isIo || plan.other ? 0 : grid.band.median[column]));
}

/** For each row of a column, the row whose colour shows there: where rows are thickened, the most striking near it. */
export function shownRows(plan: HeatmapPlan, grid: HeatmapGrid, column: number): number[] {
    return mostStrikingRows(
        grid.rows.map((_, row) => oddness(plan, grid, row, column)),
        plan.choices.amplify,
    );
}

/** A pixel for each cell, up to `most`. Where several share one, it shows the most striking. Empty cells stay clear. */
export function cellPixels(
    plan: HeatmapPlan,
    grid: HeatmapGrid,
    ramp: ImageData,
    most = { width: Infinity, height: Infinity },
): ImageData {
    const [columns, rows] = [grid.edges.length - 1, Math.max(1, grid.rows.length)];
    const pixels = new ImageData(
        Math.min(columns, Math.max(1, Math.floor(most.width))),
        Math.min(rows, Math.max(1, Math.floor(most.height))),
    );
    const [words, colors] = [new Uint32Array(pixels.data.buffer), new Uint32Array(ramp.data.buffer)];
    const scores = new Float64Array(words.length).fill(-1);
    const { valueRange } = grid;
    for (let column = 0; valueRange && column < columns; column++) {
        shownRows(plan, grid, column).forEach((shown, row) => {
            const pixel =
                Math.floor((row * pixels.height) / rows) * pixels.width + Math.floor((column * pixels.width) / columns);
            const score = oddness(plan, grid, shown, column);
            if (score <= scores[pixel]) return;
            scores[pixel] = score;
            const position = hasSpan(valueRange)
                ? clamp(shareOf(valueRange, grid.rows[shown].cells[column]), [0, 1])
                : 0.5;
            words[pixel] = colors[Math.round((1 - position) * (barSteps - 1))];
        });
    }
    return pixels;
}

/** It shows through the empty cells, which could otherwise pass for the pale end of a colour map. */
export function paintHatching(painter: Painter, frame: Frame, { grid: color }: Colors): void {
    painter.clipped(frame, () => {
        for (let x = frame.left - frame.height; x < frame.right; x += 8)
            painter.line([x, frame.bottom, x + frame.height, frame.top], { color, width: 1.5 });
    });
}

export function valuesFit(frame: Frame, grid: HeatmapGrid): boolean {
    return frame.width / (grid.edges.length - 1) >= 14 && frame.height / grid.rows.length >= 8;
}

export function paintValues(
    painter: Painter,
    frame: Frame,
    plan: HeatmapPlan,
    grid: HeatmapGrid,
    pixels: ImageData,
): void {
    const [width, height] = [frame.width / pixels.width, frame.height / pixels.height];
    const size = Math.min(fontSize, height);
    grid.rows.forEach(({ cells }, row) => {
        cells.forEach((value, column) => {
            if (isEmptyCell(plan, value) || textWidth(shortCellText(value, plan.source.unit), { size }) > width) return;
            const [red, green, blue] = pixels.data.subarray(4 * (row * pixels.width + column));
            const style = { color: textColorOn(red, green, blue), align: "center", size } as const;
            painter.text(
                shortCellText(value, plan.source.unit),
                frame.left + (column + 0.5) * width,
                frame.top + (row + 0.5) * height,
                style,
            );
        });
    });
}

export function paintColorBar(
    painter: Painter,
    frame: Frame,
    colors: Colors,
    bar: { ramp: ImageData; range: Range; label: string; isCount: boolean },
): void {
    const { ramp, range, label, isCount } = bar;
    const rect = { left: frame.right + 10, top: frame.top, width: 12, height: frame.height };
    painter.cells(ramp, rect);
    const ticks = hasSpan(range)
        ? roundTicks(range, frame.height / 28, isCount ? 1 : 0)
        : [{ value: range[0], label: roundedNumber(range[0]) }];
    for (const tick of ticks) {
        const share = hasSpan(range) ? shareOf(range, tick.value) : 0.5;
        painter.text(tick.label, rect.left + rect.width + 5, frame.bottom - share * frame.height, {
            color: colors.muted,
        });
    }
    const style = { color: colors.muted, align: "center", vertical: true } as const;
    painter.text(
        fitted(label, frame.yTitleRoom),
        frame.right + colorBarMargin - 16,
        frame.top + frame.height / 2,
        style,
    );
}
