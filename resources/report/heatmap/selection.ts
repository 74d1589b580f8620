// Which run and subject the heatmap shows.

import type { Subject } from "../data/heatmap_data";
import type { Session } from "../model/session";

export interface HeatmapSelection {
    run: number;
    subject: Subject;
    subtrahend: number | null;
}

/** The runs that have the subject, or any. */
export function runsWith({ data }: Session, what?: string): number[] {
    return data.heatmap.runs.flatMap(({ subjects }, run) =>
        subjects.some((one) => one.what === (what ?? one.what)) ? [run] : [],
    );
}

/** What the choices ask for, as far as the chosen run has it. */
export function currentSelection(session: Session): HeatmapSelection {
    const choices = session.state.heatmap;
    const runs = runsWith(session);
    const run = runs.includes(choices.run) ? choices.run : runs[0];
    const { subjects } = session.data.heatmap.runs[run];
    const subject = subjects.find(({ what }) => what === choices.what) ?? subjects[0];
    const subtrahend = runsWith(session, subject.what).find((other) => other === choices.subtrahend && other !== run);
    return { run, subject, subtrahend: subtrahend ?? null };
}
