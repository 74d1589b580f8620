// The rows of named stretches, as core/workspace/tracks/lanes.h arranges them.

import type { PlotArea } from "../chart/plot_area";
import type { Lane, Stretch, Track } from "../data/timeline_data";
import { span } from "../model/range";
import type { Session } from "../model/session";
import type { Note } from "../model/state";

export const noteColors = { moment: "#e69f00", phase: "#4f6fe8" };
const narrowestPart = 48;

export interface ShownLane extends Lane {
    /** Set for a row of notes, whose stretches they are. */
    notes?: Note[];
}

/** A range inside another lies below it, and the moments below all. */
function noteRows(notes: Note[]): Note[][] {
    const rows: Note[][] = [];
    const ranges = notes.filter(({ time }) => span(time) > 0);
    for (const note of ranges.sort((a, b) => a.time[0] - b.time[0] || b.time[1] - a.time[1])) {
        const free = rows.find((row) => row[row.length - 1].time[1] <= note.time[0]);
        if (free) free.push(note);
        else rows.push([note]);
    }
    return [...rows, notes.filter(({ time }) => span(time) === 0)].filter((row) => row.length > 0);
}

/** Those of the selected runs, and then the notes. */
export function shownLanes({ data, state }: Session): ShownLane[] {
    const ofNotes = noteRows(state.notes).map((notes, row) => ({
        title: row === 0 ? "Notes" : "",
        run: -1,
        notes,
        stretches: notes.map(({ time, text }) => ({
            time,
            name: text,
            color: span(time) > 0 ? noteColors.phase : noteColors.moment,
        })),
    }));
    const [usual, spare] = [data.timeline.lanes, data.timeline.spare.lanes].map((lanes) =>
        lanes.filter(({ run }) => state.runs[run].selected),
    );
    return [...(usual.length > 0 ? usual : spare.filter(({ run }) => run === spare[0].run)), ...ofNotes];
}

/** Those of the selected runs; none unless the track is a ledger. */
export function ledgerLanes({ state }: Session, track: Track | undefined): Lane[] {
    return track?.lanes?.filter(({ run }) => state.runs[run].selected) ?? [];
}

/** A stretch falls into its parts once they have room. */
export function stretchesIn(lane: Lane | undefined, area: PlotArea): Stretch[] {
    const hasRoom = ({ time }: Stretch, count: number): boolean =>
        (span(time) / span(area.x)) * area.width >= narrowestPart * count;
    return (lane?.stretches ?? []).flatMap((one) => (one.parts && hasRoom(one, one.parts.length) ? one.parts : one));
}
