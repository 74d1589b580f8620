// How one part of the payload points at another.

import type { Range } from "../model/range";

/** A block, and the first and the end character of a column in it. */
export type ColumnPlace = readonly [block: number, begin: number, end: number];

/** A number stands for the label of that run, which the reader may change. */
export type RunText = string | readonly (string | number)[];

/** Where a click leads. */
export interface Link {
    run?: number;
    device?: number;
    chart?: number;
    zoom?: Range;
    /** It brings the tracks of the device together on the Timeline. */
    isCulprit?: boolean;
}

export interface StoredSeries {
    times: ColumnPlace;
    values: ColumnPlace;
    /** The cumulative energy, for a series of power. */
    joules?: ColumnPlace;
    /** For a reduced series, the true mean over the step that leads to each point. */
    means?: ColumnPlace;
    /** Each value is the mean since the sample before it. */
    isMeanSinceLast?: boolean;
    /** The samples that follow a pause. */
    resumptions?: number[];
    isReduced?: boolean;
}
