// The samples of a track, and what is read from them.

import type { Reading } from "../chart/figure";
import type { Series } from "../data/payload";
import { firstFrom, readSamples, type Samples } from "../data/samples";
import { readColumn, whenStored } from "../data/storage";
import type { Meter, Track, TrackLine } from "../data/timeline_data";
import { samplerOf, seriesOf } from "../model/catalog";
import { quantityText, readingText, roundedNumber } from "../model/format";
import { nearestSample, sampledRange } from "../model/geometry";
import { rangeOf, type Range } from "../model/range";
import type { Session } from "../model/session";
import { growthOver } from "../model/statistics";

export interface LoadedLine {
    label: string;
    color: string;
    dash: number;
    pauses: Range[];
    isReduced: boolean;
    /** The line, and then the ends of its band, if it has one. */
    samples: Samples[];
    /** Set for a curve of a chart. */
    series: Series | undefined;
}

async function loadLine(session: Session, line: TrackLine): Promise<LoadedLine> {
    const { data } = session;
    const series = "chart" in line ? seriesOf(data, { chart: line.chart, run: line.runs[0] }) : undefined;
    const stored = "series" in line ? line.series : [series].filter((one) => one !== undefined);
    const samplerOffset = series ? samplerOf(data, series).offset : 0;
    const offset = "offset" in line ? line.offset : samplerOffset;
    await whenStored(stored.map(({ values }) => values));
    return {
        label: session.text(line.label),
        color: line.color,
        dash: line.dash ?? 0,
        pauses: line.pauses?.map(({ time }) => time) ?? [],
        isReduced: stored.some(({ isReduced }) => isReduced),
        samples: stored.map((one) => readSamples(one, offset)),
        series,
    };
}

export function loadLines(session: Session, { lines }: Track): Promise<LoadedLine[]> {
    return Promise.all(lines.map((line) => loadLine(session, line)));
}

/** Inside a pause or a gap, there is nothing to read out. */
function isUnread({ samples: [samples], pauses }: LoadedLine, time: number): boolean {
    const { times, values, resumptions, offset } = samples;
    const next = firstFrom(samples, time);
    const isBetween = next > 0 && next < times.length && times[next] + offset > time;
    const isGap = resumptions.has(next) || (Number.isNaN(values[next - 1]) && Number.isNaN(values[next]));
    return (isBetween && isGap) || pauses.some(([from, to]) => from < time && time < to);
}

/** For each line that has a sample near the time, without the unit. */
export function readingsAt(lines: LoadedLine[], time: number, isExact: boolean): Reading[] {
    return lines
        .filter((line) => !isUnread(line, time))
        .flatMap(({ label, color, samples, series }) => {
            const texts = samples.flatMap((one) => {
                const index = nearestSample(one, time, 0);
                if (index === null) return [];
                const value = one.values[index];
                return [series?.states?.[value].name ?? (isExact && series ? readingText : roundedNumber)(value)];
            });
            return texts.length === 0
                ? []
                : [{ label, color, text: texts.length === 3 ? [texts[1], texts[0], texts[2]].join(" ‹ ") : texts[0] }];
        });
}

/** "1.20 kJ · 480.0 W", as core/workspace/tracks/measurement.h has it. */
export async function measurementText(
    { data }: Session,
    { run, charts, isComplete, shortestTrusted }: Meter,
    time: Range,
): Promise<string> {
    const all = charts.map((chart) => seriesOf(data, { chart, run }));
    await whenStored(all.map(({ values }) => values));
    let joules = NaN;
    const ends: number[] = [];
    for (const series of all) {
        if (!series.joules) continue;
        const samples = {
            times: readColumn(series.times),
            values: readColumn(series.joules),
            resumptions: new Set<number>(),
            offset: samplerOf(data, series).offset,
        };
        const growth = growthOver(samples, time);
        if (Number.isNaN(growth)) continue;
        joules = (joules || 0) + growth;
        ends.push(...(sampledRange(samples) ?? []));
    }
    const [first, last] = rangeOf(ends) ?? time;
    const watts = joules / (Math.min(last, time[1]) - Math.max(first, time[0]));
    const about = all.some(({ isReduced }) => isReduced) ? "≈" : "";
    const incomplete = isComplete ? "" : " (may be incomplete)";
    const tooShort = time[1] - time[0] < shortestTrusted ? " (too short to trust)" : "";
    return `${about}${quantityText(joules, "J")} · ${quantityText(watts, "W")}${incomplete}${tooShort}`;
}
