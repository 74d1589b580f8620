// The numbers behind a chart of results, as core/sheets/sheet_data.h writes them.

import type { RunText } from "../data/references";
import type { Bars, Scatter, Timeline } from "../data/sheet";
import type { Session } from "../model/session";
import { csvText } from "./cells";

type Row = (RunText | number | null | undefined)[];

function scatterRows({ traces, xTitle, yTitle }: Scatter): Row[] {
    const all = traces.flatMap(({ points }) => points);
    const hasIntervals = all.some(({ yInterval }) => yInterval);
    const hasRuns = all.some(({ run }) => run !== undefined);
    const row = (place: Row, intervals: Row, run?: RunText): Row => [
        ...place,
        ...(hasIntervals ? intervals : []),
        ...(hasRuns ? [run] : []),
    ];
    const none = [null, null];
    return [
        row(["series", "label", xTitle, yTitle], ["x_low", "x_high", "y_low", "y_high"], "run"),
        ...traces.flatMap((trace) =>
            trace.points.map(({ label, x, y, xInterval, yInterval, run }) =>
                row([trace.label, label, x, y], [...(xInterval ?? none), ...(yInterval ?? none)], run),
            ),
        ),
    ];
}

function rowsOf(box: Bars | Timeline | Scatter): Row[] {
    if (box.kind === "timeline")
        return [
            ["phase", "start_s", "end_s"],
            ...box.rows.flatMap(({ label, stretches }) => stretches.map(({ time }) => [label, ...time])),
        ];
    if (box.kind === "scatter") return scatterRows(box);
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
