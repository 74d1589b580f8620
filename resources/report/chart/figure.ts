import type { LineStyle } from "../data/payload";
import type { Range } from "../model/range";
import type { Frame, Picture } from "./frame";
import type { Painter } from "./painter";
import type { Tick } from "./ticks";

export interface Colors {
    background: string;
    text: string;
    muted: string;
    grid: string;
}

export interface LegendEntry extends LineStyle {
    label: string;
    /** It stands for an area, not for a line. */
    isFilled?: boolean;
}

/** One line of a tooltip. */
export interface Reading {
    label: string;
    text: string;
    color?: string;
    /** The sample to mark in the chart. */
    point?: readonly [time: number, value: number];
}

export interface Probe {
    heading: string;
    readings: Reading[];
}

/** What a figure shows of one time range. */
export interface Scene {
    xLabel: string;
    yLabel: string;
    y: Range;
    /** Rows with names take the place of the value axis, which then does not zoom. */
    rowTicks?: (height: number) => Tick[];
    /** A label that the value axis leaves room for, so that the frame lines up with that of another scene. */
    widestTick?: string;
    /** The room that `paint` takes to the right of the frame. */
    rightMargin?: number;
    paint(painter: Painter, frame: Frame, colors: Colors): void;
    /** Without a value, the pointer is in another chart. */
    probe(frame: Frame, time: number, value: number | null): Probe | null;
    click?(time: number, value: number): void;
}

export interface DataFile {
    /** For the download menu. */
    label: string;
    name: string;
    contents(picture: Picture): string;
}

/** Anything over time that can be shown, zoomed and exported. */
export interface Figure {
    title: string;
    imageStem: string;
    legend: LegendEntry[];
    /** Small print that an exported image must carry. */
    note: string;
    extent: Range;
    dataFiles: DataFile[];
    scene(time: Range, columns: number): Scene;
}
