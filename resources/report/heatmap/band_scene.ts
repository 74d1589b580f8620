// The minimum, the median and the maximum over the rows of a heatmap.

import { eventLaneHeight, paintEvents } from "../chart/events";
import type { LegendEntry, Probe, Scene } from "../chart/figure";
import type { Frame } from "../chart/frame";
import type { Painter } from "../chart/painter";
import { padded, rangeOf, widened } from "../model/range";
import { columnAt, type HeatmapGrid } from "./grid";
import { binHeading, cellText, longestRowLabel, valueScale } from "./labels";
import { colorBarMargin } from "./picture";
import type { HeatmapPlan } from "./plan";

const bandOpacity = 0.22;

/** The columns that have values, in unbroken groups. */
function filledStretches(values: number[]): number[][] {
    const stretches: number[][] = [];
    values.forEach((value, column) => {
        if (Number.isNaN(value)) return;
        if (column === 0 || Number.isNaN(values[column - 1])) stretches.push([]);
        stretches.at(-1)?.push(column);
    });
    return stretches;
}

function paintBand(painter: Painter, frame: Frame, { edges, band }: HeatmapGrid, color: string): void {
    const steps = (columns: number[], values: number[]): number[][] =>
        columns.flatMap((column) =>
            [column, column + 1].map((edge) => [frame.xPixel(edges[edge]), frame.yPixel(values[column])]),
        );
    for (const columns of filledStretches(band.median)) {
        painter.area(
            [...steps(columns, band.maximum), ...steps(columns, band.minimum).reverse()].flat(),
            color,
            bandOpacity,
        );
        painter.line(steps(columns, band.median).flat(), { color, width: 1.5 });
    }
}

export function bandLegend(color: string): LegendEntry[] {
    const alpha = Math.round(bandOpacity * 0xff).toString(16);
    return [
        { label: "Median of the rows", color, dash: 0 },
        { label: "Minimum to maximum", color: color + alpha, dash: 0, isFilled: true },
    ];
}

export function bandScene(plan: HeatmapPlan, grid: HeatmapGrid, color: string): Scene {
    const { band } = grid;
    const { divisor, title } = valueScale(plan, grid.valueRange);
    return {
        xLabel: grid.xLabel,
        yLabel: title,
        valueDivisor: divisor,
        y: padded(widened(rangeOf([...band.minimum, ...band.maximum])), 0.06),
        widestTick: longestRowLabel(grid),
        topMargin: plan.events.length > 0 ? eventLaneHeight : undefined,
        rightMargin: colorBarMargin,
        paint: (painter, frame, colors) => {
            painter.clipped(frame, () => paintBand(painter, frame, grid, color));
            paintEvents(painter, frame, colors, plan.events);
        },
        probe: (_, time): Probe => {
            const column = columnAt(grid, time);
            const readings = (["maximum", "median", "minimum"] as const).map((label) => ({
                label,
                text: cellText(plan, band[label][column]),
            }));
            return { heading: binHeading(plan, grid, column), readings };
        },
    };
}
