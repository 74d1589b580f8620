// The tabs of results, as core/sheets/sheet.h describes them.

import type { Range } from "../model/range";
import type { Link, RunText } from "./references";

export interface Tiles {
    kind: "tiles";
    tiles: { label: RunText; value: RunText; detail: RunText }[];
}

export interface Sentences {
    kind: "sentences";
    sentences: { text: RunText; tone: "neutral" | "good" | "bad" | "doubt"; link?: Link }[];
}

export interface Cell {
    text: RunText;
    value: number | null;
    /** "best", "worst" or "outlier" */
    mark?: string;
    bar?: number;
    barColor?: string;
    isIncomplete?: boolean;
    interval?: Range;
}

export interface TableRow {
    cells: Cell[];
    link?: Link;
}

export interface Table {
    kind: "table";
    columns: RunText[];
    /** Null for a column of text, or of several units. */
    units: (string | null)[];
    /** Null for a column without intervals. */
    intervalUnits: (string | null)[];
    rows: TableRow[];
    /** The bars of this column also stand above the table, stacked into one. */
    stackedColumn?: number;
}

export interface Bar {
    value: number | null;
    text: RunText;
    whisker: Range | null;
    /** In place of its group's. */
    color?: string;
}

export interface Bars {
    kind: "bars";
    axisTitle: RunText;
    categories: RunText[];
    /** Empty unless the groups stack. */
    stackTexts: RunText[];
    links: { link?: Link }[];
    groups: { label: RunText; color: string; bars: Bar[] }[];
}

export interface TimelineRow {
    label: RunText;
    color: string;
    stretches: { time: Range; tooltip: RunText; link?: Link }[];
}

export interface Timeline {
    kind: "timeline";
    rows: TimelineRow[];
}

export interface ScatterTrace {
    label: RunText;
    color: string;
    style: "points" | "line" | "dashedLine" | "dots";
    points: {
        x: number;
        y: number;
        label: RunText;
        tooltip: RunText;
        link?: Link;
        xInterval?: Range;
        yInterval?: Range;
        run?: RunText;
    }[];
}

export interface Scatter {
    kind: "scatter";
    xTitle: RunText;
    yTitle: RunText;
    traces: ScatterTrace[];
    bands: { x: Range; label: string; color: string; link?: Link }[];
    isOverTime: boolean;
    elapsedTitle?: string;
}

export type Box = { title: RunText; footnote: RunText; lead?: RunText; mayStandAbreast: boolean } & (
    Tiles | Sentences | Table | Bars | Timeline | Scatter
);
