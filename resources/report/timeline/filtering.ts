// The tracks as the reader's ticks leave them. The page cannot work a band out again, so a band that holds something
// unticked gives way to the curves of what is ticked. Where those are too many, it stays and says so.

import type { RunText } from "../data/references";
import type { Track, TrackLine } from "../data/timeline_data";
import { isTicked } from "../model/catalog";
import type { Session } from "../model/session";
import { ledgerLanes } from "./lanes";

const mostOwnCurves = 32;

function leavesOf(track: Track): Track[] {
    return track.tracks.length === 0 ? [track] : track.tracks.flatMap(leavesOf);
}

function chartOf(line: TrackLine): number | undefined {
    const own = line.repeats?.[0] ?? line;
    return "chart" in own ? own.chart : undefined;
}

function isChartTicked({ data, state }: Session, chart: number | undefined): boolean {
    return chart === undefined || isTicked(state, data.charts[chart]);
}

function hasUntickedRun({ state }: Session, { runs }: TrackLine): boolean {
    return runs.some((run) => !state.runs[run].selected);
}

function tickedLines(session: Session, lines: TrackLine[]): TrackLine[] {
    const isShown = (line: TrackLine): boolean =>
        line.runs.some((run) => session.state.runs[run].selected) && isChartTicked(session, chartOf(line));
    return lines.filter(isShown).flatMap((line) => {
        const own = hasUntickedRun(session, line) ? line.repeats?.filter(isShown) : undefined;
        return own && own.length <= mostOwnCurves ? own : line;
    });
}

function linesOfDevice(session: Session, { owner, lines }: Track): TrackLine[] {
    const named = (label: RunText): string => [session.text(label), owner].filter(Boolean).join(" · ");
    return lines.map((line) => ({
        ...line,
        label: named(line.label),
        keys: line.keys ?? [{ label: owner, color: line.color, dash: 0 }],
    }));
}

/** `track` has only what is ticked below it. `isWhole` says that no device was unticked. */
function withHonestLines(session: Session, track: Track, isWhole: boolean): Track {
    const lines = tickedLines(session, track.lines);
    const bands = track.tracks.length === 0 ? [] : lines.filter((line) => chartOf(line) === undefined);
    const isStale = bands.some((band) => !isWhole || hasUntickedRun(session, band));
    const leaves = isStale ? leavesOf(track) : [];
    const own = leaves.flatMap((leaf) => linesOfDevice(session, leaf));
    if (isStale && own.length <= mostOwnCurves && !own.some((line) => hasUntickedRun(session, line)))
        return { ...track, lines: own, unit: leaves[0].unit, isState: leaves[0].isState };
    const hasUnticked = isStale || lines.some((line) => hasUntickedRun(session, line));
    return { ...track, lines, caveat: hasUnticked ? "Includes unticked ones" : undefined };
}

function tickedTrack(session: Session, track: Track): Track[] {
    const { state } = session;
    const tracks = track.tracks.flatMap((child) => tickedTrack(session, child));
    if (track.lanes) {
        const isHidden = track.device !== undefined && state.hiddenDevices.has(track.device);
        const lanes = ledgerLanes(session, track);
        const owner = [lanes.length === 1 && session.text(lanes[0].title), track.owner].filter(Boolean).join(" · ");
        return isHidden || lanes.length === 0 ? [] : [{ ...track, tracks, owner }];
    }
    if (track.tracks.length > 0 && tracks.length === 0) return [];
    if (track.isFolder) return [{ ...track, tracks }];
    const leaves = leavesOf(track);
    const ticked = leaves.filter(({ chart }) => isChartTicked(session, chart));
    const isWhole = ticked.length === leaves.length;
    const marks = track.marks.filter(
        ({ run, message }) =>
            state.runs[run].selected &&
            (isWhole || ticked.some((leaf) => leaf.marks.some((own) => own.message === message))),
    );
    const owner = isWhole ? track.owner : `${track.owner} · ${ticked.length} ticked`;
    const shown = withHonestLines(session, { ...track, tracks, marks, owner }, isWhole);
    return shown.lines.length === 0 ? [] : [shown];
}

export function tickedTracks(session: Session): Track[] {
    return session.data.timeline.tracks.flatMap((track) => tickedTrack(session, track));
}
