import type { LineStyle } from "../data/payload";
import { widened, type Range, type Zoom } from "../model/range";
import { Frame, pixelColumns, type FrameNeeds, type Size } from "./frame";
import type { Painter } from "./painter";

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
export interface Scene extends FrameNeeds {
    xLabel: string;
    yLabel: string;
    y: Range;
    paint(painter: Painter, frame: Frame, colors: Colors): void;
    /** Without a value, the pointer is in another chart. */
    probe(frame: Frame, time: number, value: number | null): Probe | null;
    /** Set for a grid of cells, between which the arrow keys then move. */
    columnCount?: number;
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
    /** The shortest time between two samples, where it has samples. */
    finestStep?: number;
    dataFiles: DataFile[];
    scene(time: Range, columns: number): Scene;
}

/** A figure, ready to paint at one size and zoom. */
export interface Picture {
    figure: Figure;
    scene: Scene;
    frame: Frame;
    size: Size;
    zoom: Zoom;
    /** The pixel columns that the scene was made for. */
    columns: number;
}

export function layOutPicture(figure: Figure, zoom: Zoom, size: Size): Picture {
    const time = widened(zoom.x ?? figure.extent);
    const columns = pixelColumns(size);
    const scene = figure.scene(time, columns);
    const y = scene.rowTicks ? scene.y : widened(zoom.y ?? scene.y);
    return { figure, scene, frame: new Frame(size, scene, time, y), size, zoom, columns };
}
