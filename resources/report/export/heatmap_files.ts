// The same data as core/export/heatmap_data.h gives for --heatmap.

import type { Payload } from "../data/payload";
import type { HeatmapGrid } from "../heatmap/grid";
import type { HeatmapPlan } from "../heatmap/plan";
import { csvText } from "./cells";

export function heatmapJson(data: Payload, plan: HeatmapPlan, grid: HeatmapGrid): string {
    const contents = {
        format_version: data.formatVersion,
        title: plan.title,
        what: plan.subject.what,
        measure: plan.valueLabel,
        unit: plan.source.unit,
        x_label: grid.xLabel,
        y_label: plan.yLabel,
        notes: plan.notes,
        rows: grid.rows.map(({ id }) => id),
        ...(!plan.source.isTimed && { x_unit: "sample" }),
        x_edges_s: grid.edges,
        cells: grid.rows.map(({ cells }) => [...cells]),
        band: grid.band,
        ...(plan.isReduced && { reduced: { max_points: data.maxPoints } }),
    };
    return `${JSON.stringify(contents)}\n`;
}

export function heatmapCsv({ source }: HeatmapPlan, { rows, edges }: HeatmapGrid): string {
    const lines = rows.flatMap(({ id, cells }) =>
        Array.from(
            cells,
            (value, column) =>
                `${csvText(id)},${edges[column]},${edges[column + 1]},${Number.isNaN(value) ? "" : value}\n`,
        ),
    );
    const unit = source.isTimed ? "s" : "sample";
    return `row,start_${unit},end_${unit},value\n${lines.join("")}`;
}
