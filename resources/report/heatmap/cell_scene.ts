// The cells of a heatmap, with their colour bar.

import { eventLaneHeight, eventReadings, paintEvents } from "../chart/events";
import type { Probe, Scene } from "../chart/figure";
import type { Frame } from "../chart/frame";
import { rowTicks } from "../chart/ticks";
import { columnAt, type GridRow, type HeatmapGrid } from "./grid";
import { binHeading, cellText, longestRowLabel, valueScale } from "./labels";
import {
    cellPixels,
    colorBarMargin,
    colorRamp,
    paintColorBar,
    paintHatching,
    paintValues,
    shownRows,
    valuesFit,
} from "./picture";
import type { HeatmapPlan } from "./plan";

/** The row whose colour shows there. `height` counts rows from the bottom. */
function rowAt(plan: HeatmapPlan, grid: HeatmapGrid, time: number, height: number): GridRow | undefined {
    const shown = shownRows(plan, grid, columnAt(grid, time)).at(Math.max(0, Math.floor(grid.rows.length - height)));
    return shown === undefined ? undefined : grid.rows[shown];
}

function probeCell(plan: HeatmapPlan, grid: HeatmapGrid, frame: Frame, time: number, height: number): Probe | null {
    const [row, column] = [rowAt(plan, grid, time, height), columnAt(grid, time)];
    if (!row) return null;
    const label = plan.source.rowsAreRanks ? `Rank ${row.label}` : row.label;
    const readings = [
        { label, text: cellText(plan, row.cells[column]) },
        ...eventReadings(frame, plan.events, time, plan.source.isTimed),
    ];
    return { heading: binHeading(plan, grid, column), readings };
}

function cellPainter(plan: HeatmapPlan, grid: HeatmapGrid): Scene["paint"] {
    const ramp = colorRamp(plan.colorMap);
    // White shows on every colour map.
    const events = plan.events.map((mark) => ({ ...mark, color: "#ffffff" }));
    return (painter, frame, colors) => {
        const { left, top, right, bottom } = frame;
        const pixels = cellPixels(plan, grid, ramp, frame);
        painter.rect(frame, colors.background);
        if (pixels.data.some((alpha, index) => index % 4 === 3 && alpha === 0)) paintHatching(painter, frame, colors);
        painter.cells(pixels, frame);
        painter.line([left, top, left, bottom, right, bottom], { color: colors.grid, width: 1 });
        if (plan.choices.showValues && valuesFit(frame, grid)) paintValues(painter, frame, plan, grid, pixels);
        const { divisor, title } = valueScale(plan, grid.valueRange);
        const bar = { ramp, label: title, isCount: plan.subject.isIo && divisor === 1 };
        const range = grid.valueRange;
        if (range) paintColorBar(painter, frame, colors, { ...bar, range: [range[0] / divisor, range[1] / divisor] });
        paintEvents(painter, frame, colors, events);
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
        columnCount: grid.edges.length - 1,
        topMargin: plan.events.length > 0 ? eventLaneHeight : undefined,
        click: (time, height) => {
            const chart = rowAt(plan, grid, time, height)?.chart;
            if (chart !== undefined) openChart(chart);
        },
    };
}
