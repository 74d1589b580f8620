import type { Range } from "../model/range";
import type { HeatmapChoices } from "../model/state";
import type { ColumnPlace } from "./references";

export interface ColorMap {
    name: string;
    /** 0xRRGGBB, evenly spaced from the lowest value to the highest. */
    stops: number[];
}

export interface Subject {
    /** "group.metric", "io.ops" or "io.bytes" */
    what: string;
    label: string;
    isIo: boolean;
}

/** The label of the colour bar, for each choice of cell. */
export interface Measure extends Record<HeatmapChoices["cell"], string> {
    what: string;
    isIo: boolean;
    unit: string;
}

/** core/export/report/io_columns.h explains the columns. */
export interface Trace {
    offset: number;
    extent: Range;
    rankCount: number;
    /** Empty unless the report was narrowed to some ranks. */
    onlyRanks: number[];
    hosts: string[];
    rankHosts: { rank: number; host: number }[];
    isReduced: boolean;
    layers: HeatmapChoices["layers"][];
    binnedNote: string;
    starts: ColumnPlace;
    widths: ColumnPlace;
    ranks: ColumnPlace;
    kinds: ColumnPlace;
    bytes: ColumnPlace;
    counts: ColumnPlace;
}

export interface HeatmapData {
    mostTimeBins: number;
    mostRows: number;
    mostCells: number;
    layerNames: Record<HeatmapChoices["layers"], string>;
    operationNames: Record<HeatmapChoices["operations"], string>;
    measures: Measure[];
    colorMaps: ColorMap[];
    divergingMap: ColorMap;
    /** For each run; its most telling subject comes first. */
    runs: { subjects: Subject[]; ranks: string[]; trace?: Trace }[];
}
