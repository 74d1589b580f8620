// The numbers behind a chart of results, as core/sheets/sheet_data.h writes them.

import type { RunText } from "../data/references";
import type { Bars, Scatter, Timeline } from "../data/sheet";
import type { Session } from "../model/session";
import { csvText } from "./cells";

function rowsOf(box: Bars | Timeline | Scatter): (RunText | number | null | undefined)[][] {
    if (box.kind === "timeline")
        return [
            ["phase", "start_s", "end_s"],
            ...box.rows.flatMap(({ label, stretches }) => stretches.map(({ time }) => [label, ...time])),
        ];
    if (box.kind === "scatter") {
        const hasIntervals = box.traces.some(({ points }) => points.some((point) => point.yInterval));
        const rows = box.traces.flatMap((trace) =>
            trace.points.map(({ label, x, y, xInterval, yInterval }) => [
                trace.label,
                label,
                x,
                y,
                xInterval?.[0],
                xInterval?.[1],
                yInterval?.[0],
                yInterval?.[1],
            ]),
        );
        const heading = ["series", "label", box.xTitle, box.yTitle, "x_low", "x_high", "y_low", "y_high"];
        return [heading, ...rows].map((row) => (hasIntervals ? row : row.slice(0, 4)));
    }
    return [
        ["category", "series", box.axisTitle, "low", "high", "shown"],
        ...box.categories.flatMap((category, index) =>
            box.groups.map(({ label, bars }) => [
                category,
                label,
                bars[index].value,
                bars[index].whisker?.[0],
                bars[index].whisker?.[1],
                bars[index].text,
            ]),
        ),
    ];
}

export function boxCsv(session: Session, box: Bars | Timeline | Scatter): string {
    return rowsOf(box)
        .map(
            (row) =>
                `${row.map((cell) => (typeof cell === "number" ? String(cell) : csvText(session.text(cell ?? "")))).join(",")}\n`,
        )
        .join("");
}
