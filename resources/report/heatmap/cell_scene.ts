// The cells of a heatmap, with their colour bar.

import { eventReadings, paintEvents } from "../chart/events";
import type { Probe, Scene } from "../chart/figure";
import type { Frame } from "../chart/frame";
import { rowTicks } from "../chart/ticks";
import { columnAt, type GridRow, type HeatmapGrid } from "./grid";
import { binHeading, cellText, longestRowLabel } from "./labels";
import { cellPixels, colorBarMargin, colorRamp, paintColorBar, paintValues, valuesFit } from "./picture";
import type { HeatmapPlan } from "./plan";

/** `height` counts rows from the bottom. */
function rowAt({ rows }: HeatmapGrid, height: number): GridRow | undefined {
    return rows.at(Math.max(0, Math.floor(rows.length - height)));
}

function probeCell(plan: HeatmapPlan, grid: HeatmapGrid, frame: Frame, time: number, height: number): Probe | null {
    const [row, column] = [rowAt(grid, height), columnAt(grid, time)];
    if (!row) return null;
    const label = plan.yLabel.startsWith("Rank") ? `Rank ${row.label}` : row.label;
    const readings = [{ label, text: cellText(plan, row.cells[column]) }, ...eventReadings(frame, plan.events, time)];
    return { heading: binHeading(grid, column), readings };
}

function cellPainter(plan: HeatmapPlan, grid: HeatmapGrid): Scene["paint"] {
    const ramp = colorRamp(plan.colorMap);
    const pixels = cellPixels(plan, grid, ramp);
    // White on black reads on every colour map.
    const events = plan.events.map((mark) => ({ ...mark, color: "#ffffff" }));
    return (painter, frame, colors) => {
        const { left, top, right, bottom } = frame;
        painter.rect(frame, colors.background);
        painter.cells(pixels, frame);
        painter.line([left, top, left, bottom, right, bottom], { color: colors.grid, width: 1 });
        if (plan.choices.showValues && valuesFit(frame, grid)) paintValues(painter, frame, plan, grid, pixels);
        const bar = { ramp, label: plan.valueLabel, isCount: plan.subject.isIo };
        if (grid.valueRange) paintColorBar(painter, frame, colors, { ...bar, range: grid.valueRange });
        paintEvents(painter, frame, { ...colors, background: "#000000" }, events, false);
    };
}

export function cellScene(plan: HeatmapPlan, grid: HeatmapGrid, openChart: (chart: number) => void): Scene {
    const labels = grid.rows.map(({ label }) => label);
    return {
        xLabel: grid.xLabel,
        yLabel: plan.yLabel,
        y: [0, Math.max(1, labels.length)],
        rowTicks: (height) => rowTicks(labels, height),
        widestTick: longestRowLabel(grid),
        rightMargin: colorBarMargin,
        paint: cellPainter(plan, grid),
        probe: (frame, time, height) => (height === null ? null : probeCell(plan, grid, frame, time, height)),
        click: (_, height) => {
            const chart = rowAt(grid, height)?.chart;
            if (chart !== undefined) openChart(chart);
        },
    };
}
