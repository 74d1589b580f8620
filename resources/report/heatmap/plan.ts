// Turns the reader's choices into the sources of one heatmap, and names what it shows. The run, its name, the rows
// and the ticked devices are all chosen in the page, so this follows core/workspace/heatmap, and
// tests/browser/heatmap.test.js holds it to --heatmap.

import type { EventMark } from "../chart/events";
import type { ColorMap, Measure, Subject } from "../data/heatmap_data";
import type { Payload } from "../data/payload";
import { countText, safeFileStem } from "../model/format";
import { rangeOf, type Range } from "../model/range";
import type { Session } from "../model/session";
import type { HeatmapChoices } from "../model/state";
import { ioSource } from "./io_source";
import { metricSource } from "./metric_source";
import { currentSelection, type HeatmapSelection } from "./selection";
import type { HeatmapSource } from "./source";

/** All of a heatmap that does not depend on the zoom. */
export interface HeatmapPlan extends HeatmapSelection {
    choices: HeatmapChoices;
    source: HeatmapSource;
    /** What is subtracted from it. */
    other: HeatmapSource | undefined;
    extent: Range;
    events: EventMark[];
    colorMap: ColorMap;
    title: string;
    fileStem: string;
    yLabel: string;
    valueLabel: string;
    notes: string[];
    isReduced: boolean;
}

function measureText({ heatmap }: Payload, subject: Subject, unit: string, { cell }: HeatmapChoices): string {
    const isWanted = (one: Measure): boolean =>
        one.what === subject.what && one.isIo === subject.isIo && one.unit === unit;
    return heatmap.measures.filter(isWanted)[0][cell];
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
    const sharesBins = subtrahend !== null && choices.rankBins > 0 && choices.rows !== "hosts";
    const sources = await Promise.all(
        runs.map((run, index) =>
            (subject.isIo ? ioSource : metricSource)(
                session,
                run,
                subject.what,
                sharesBins ? runs[1 - index] : undefined,
            ),
        ),
    );
    const [source, other] = [sources[0], sources.at(1)];
    if (other && other.unit !== source.unit)
        throw new Error(
            `${labels[1]} recorded ${subject.what} in ${other.unit}, not in ${source.unit}. Choose another metric or run.`,
        );

    const { layerNames, operationNames, colorMaps, divergingMap } = session.data.heatmap;
    const names = labels.join(" minus ");
    const shown = subject.isIo
        ? `${layerNames[choices.layers]} ${operationNames[choices.operations]}`
        : session.data.metrics.filter(({ name }) => name === subject.what)[0].title;
    return {
        ...selection,
        choices,
        source,
        other,
        extent: rangeOf(sources.flatMap(({ extent }) => extent)) ?? source.extent,
        events: session.state.runs[selection.run].showEvents ? source.events : [],
        colorMap: other ? divergingMap : (colorMaps.find(({ name }) => name === choices.colorMap) ?? colorMaps[0]),
        title: `${names}  —  ${shown}`,
        fileStem: safeFileStem(`heatmap_${names}_${subject.what}`),
        yLabel: source.yLabel + (choices.sortByDeviation ? ", by deviation" : ""),
        valueLabel: measureText(session.data, subject, source.unit, choices) + (other ? ", difference" : ""),
        isReduced: sources.some((one) => one.isReduced),
        notes: [
            ...new Set([
                ...source.notes,
                ...(sharesBins ? ["The bins hold only what both runs have."] : []),
                ...(other ? differenceNotes(source, other) : []),
            ]),
        ],
    };
}
