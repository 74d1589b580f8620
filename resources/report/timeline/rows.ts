// Which tracks show, in which order. tests/browser/timeline.test.js holds this to core/workspace/tracks/track_tree.h.

import type { Stretch, Track } from "../data/timeline_data";
import type { TrackChoices } from "../model/state";

export interface TrackRow {
    track: Track;
    depth: number;
    isPinned: boolean;
    /** The ids of the tracks among which it can be moved, in their order. */
    siblings: string[];
}

function allTracks(tracks: Track[]): Track[] {
    return tracks.flatMap((track) => [track, ...allTracks(track.tracks)]);
}

function unpinnedRows(tracks: Track[], choices: TrackChoices, depth: number): TrackRow[] {
    const places = new Map(choices.order.map((id, place) => [id, place]));
    const sorted = [...tracks].sort((a, b) => (places.get(a.id) ?? places.size) - (places.get(b.id) ?? places.size));
    const siblings = sorted.map(({ id }) => id);
    return sorted.flatMap((track) => [
        ...(choices.pinned.includes(track.id) ? [] : [{ track, depth, isPinned: false, siblings }]),
        ...(choices.unfolded.includes(track.id) ? unpinnedRows(track.tracks, choices, depth + 1) : []),
    ]);
}

/** From top to bottom, the pinned ones first. */
export function trackRows(tree: Track[], choices: TrackChoices): TrackRow[] {
    const { pinned } = choices;
    const byId = new Map((pinned.length > 0 ? allTracks(tree) : []).map((track) => [track.id, track]));
    const first = pinned
        .flatMap((id) => byId.get(id) ?? [])
        .map((track) => ({ track, depth: 0, isPinned: true, siblings: pinned }));
    return [...first, ...unpinnedRows(tree, choices, 0)];
}

/** Puts the row's track at this place among its siblings. */
export function moveTrack(choices: TrackChoices, { track, isPinned, siblings }: TrackRow, place: number): void {
    const moved = siblings.filter((id) => id !== track.id);
    moved.splice(Math.max(0, place), 0, track.id);
    const key = isPinned ? "pinned" : "order";
    choices[key] = [...choices[key].filter((id) => !siblings.includes(id)), ...moved];
}

export function toggled(ids: string[], id: string): string[] {
    return ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id];
}

/** Pins the device's own tracks, above those that are pinned already. */
export function bringTogether(choices: TrackChoices, tree: Track[], device: number): void {
    const own = allTracks(tree).filter((track) => track.device === device);
    choices.pinned = [...new Set([...own.map(({ id }) => id), ...choices.pinned])];
}

/** The end of a stretch that is nearest to `time`, if one is within `reach`. */
export function snappedTime(stretches: Stretch[], time: number, reach: number): number {
    let [nearest, least] = [time, reach];
    for (const end of stretches.flatMap((one) => one.time))
        if (Math.abs(end - time) <= least) [nearest, least] = [end, Math.abs(end - time)];
    return nearest;
}
