// Turns the reader's choices into the sources of one heatmap, and names what it shows.

import type { Subject } from "../data/heatmap_data";
import { countText, safeFileStem } from "../model/format";
import { rangeOf, type Range } from "../model/range";
import type { Session } from "../model/session";
import type { HeatmapChoices } from "../model/state";
import { ioSource } from "./io_source";
import { metricSource } from "./metric_source";
import type { HeatmapSource } from "./source";

export interface Selection {
    run: number;
    subject: Subject;
    subtrahend: number | null;
}

/** All of a heatmap that does not depend on the zoom. */
export interface HeatmapPlan extends Selection {
    choices: HeatmapChoices;
    source: HeatmapSource;
    /** What is subtracted from it. */
    other: HeatmapSource | undefined;
    extent: Range;
    title: string;
    fileStem: string;
    yLabel: string;
    valueLabel: string;
    notes: string[];
    isReduced: boolean;
}

export const layerNames = { posix: "POSIX", mpiio: "MPI-IO", both: "POSIX plus MPI-IO" };
export const operationNames = { reads: "reads", writes: "writes", both: "reads and writes" };

/** The runs that have the subject, or any. */
export function runsWith({ data }: Session, what?: string): number[] {
    return data.heatmap.runs.flatMap(({ subjects }, run) =>
        subjects.some((one) => one.what === (what ?? one.what)) ? [run] : [],
    );
}

/** What the choices ask for, as far as the chosen run has it. */
export function currentSelection(session: Session): Selection {
    const choices = session.state.heatmap;
    const runs = runsWith(session);
    const run = runs.includes(choices.run) ? choices.run : runs[0];
    const { subjects } = session.data.heatmap.runs[run];
    const subject = subjects.find(({ what }) => what === choices.what) ?? subjects[0];
    const subtrahend = runsWith(session, subject.what).find((other) => other === choices.subtrahend && other !== run);
    return { run, subject, subtrahend: subtrahend ?? null };
}

function measureText({ what, isIo }: Subject, { cell }: HeatmapChoices, unit: string): string {
    if (isIo) return what === "io.bytes" ? "Bytes" : "Operations";
    return `${cell === "mean" ? "Mean" : "Maximum"} ${what.slice(what.indexOf(".") + 1)}${unit && ` [${unit}]`}`;
}

function differenceNotes(source: HeatmapSource, other: HeatmapSource): string[] {
    const keys = new Set(other.rows.map(({ key }) => key));
    const lone = source.rows.length + other.rows.length - 2 * source.rows.filter(({ key }) => keys.has(key)).length;
    return [
        ...(lone > 0 ? [`In only one of the runs, and so without a difference: ${countText(lone, "row")}.`] : []),
        ...other.notes,
    ];
}

export async function planHeatmap(session: Session): Promise<HeatmapPlan> {
    const selection = currentSelection(session);
    const { subject, subtrahend } = selection;
    const choices = { ...session.state.heatmap };
    const runs = subtrahend === null ? [selection.run] : [selection.run, subtrahend];
    const labels = runs.map((run) => session.state.runs[run].label);
    const sources = await Promise.all(
        runs.map((run) => (subject.isIo ? ioSource : metricSource)(session, run, subject.what)),
    );
    const [source, other] = [sources[0], sources.at(1)];
    if (other && other.unit !== source.unit)
        throw new Error(
            `${labels[1]} recorded ${subject.what} in ${other.unit}, not in ${source.unit}. Choose another metric or run.`,
        );

    const names = labels.join(" minus ");
    const shown = subject.isIo ? `${layerNames[choices.layers]} ${operationNames[choices.operations]}` : subject.what;
    return {
        ...selection,
        choices,
        source,
        other,
        extent: rangeOf(sources.flatMap(({ extent }) => extent)) ?? source.extent,
        title: `${names}  —  ${shown}`,
        fileStem: safeFileStem(`heatmap_${names}_${subject.what}`),
        yLabel: source.yLabel + (choices.sortByDeviation ? ", by deviation" : ""),
        valueLabel: measureText(subject, choices, source.unit) + (other ? ", difference" : ""),
        isReduced: sources.some((one) => one.isReduced),
        notes: [...new Set([...source.notes, ...(other ? differenceNotes(source, other) : [])])],
    };
}
