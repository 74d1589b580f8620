import type { LegendEntry } from "../chart/figure";
import type { Track } from "../data/timeline_data";
import { seriesOf } from "../model/catalog";
import type { Session } from "../model/session";

const mostKeys = 24;
const noKey = { color: "transparent", dash: 0 };

function distinct(entries: LegendEntry[]): LegendEntry[] {
    return [...new Map(entries.map((entry) => [[entry.label, entry.color, entry.dash].join(), entry])).values()];
}

function statesOf({ data }: Session, { title, lines }: Track): LegendEntry[] {
    const states = lines.flatMap((line) =>
        "chart" in line ? (seriesOf(data, { chart: line.chart, run: line.runs[0] }).states ?? []) : [],
    );
    return [
        { label: `${title}:`, ...noKey },
        ...states.map(({ name, color }) => ({ label: name, color, dash: 0, isFilled: true })),
    ];
}

/** One legend for many tracks: each key once, and then the states of the strips. */
export function legendOf(session: Session, tracks: Track[]): LegendEntry[] {
    const keys = distinct(
        tracks
            .flatMap(({ lines }) => lines.flatMap((line) => line.keys ?? []))
            .map((key) => ({ ...key, label: session.text(key.label) })),
    );
    // The keys of the dashes have no colour, and follow those of the runs.
    const isOfDashes = ({ color }: LegendEntry): number => Number(color === session.data.neutralColor);
    keys.sort((a, b) => isOfDashes(a) - isOfDashes(b));
    const more = keys.length > mostKeys ? [{ label: `and ${keys.length - mostKeys} more`, ...noKey }] : [];
    const strips = tracks.filter(({ isState }) => isState);
    const states = [...new Set(strips.map(({ title }) => title))].flatMap((title) =>
        distinct(strips.flatMap((track) => (track.title === title ? statesOf(session, track) : []))),
    );
    return [...keys.slice(0, mostKeys), ...more, ...states];
}
