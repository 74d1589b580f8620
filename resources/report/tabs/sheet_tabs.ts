import type { Box } from "../data/sheet";
import type { Session } from "../model/session";
import type { SheetContext } from "../sheets/context";
import { sheet } from "../sheets/sheet";
import { dropDown, labelled } from "../ui/controls";
import { h } from "../ui/dom";
import { successiveLifetimes } from "../ui/lifetime";
import { coverageNote } from "./coverage_note";

/** Builds the content anew whenever runs are renamed or selected, and gives the means to do so at other times. */
function showFollowingRuns(
    context: SheetContext,
    scroller: HTMLElement,
    build: (context: SheetContext) => (HTMLElement | false)[],
): () => void {
    const nextLifetime = successiveLifetimes(context.signal);
    const show = (): void =>
        scroller.replaceChildren(h("div", "stack of-sheets", ...build({ ...context, signal: nextLifetime() })));
    context.session.follow(["runs"], show, context.signal);
    return show;
}

export function showSummary(outer: SheetContext, scroller: HTMLElement): void {
    const { data, state } = outer.session;
    const pick = (run: number): void => {
        state.summaryRun = run;
        show();
        scroller.querySelector("select")?.focus();
    };
    const show = showFollowingRuns(outer, scroller, (context) => {
        const choices = state.runs.flatMap(({ selected, label }, run) => (selected ? [[run, label] as const] : []));
        const run = (choices.find(([index]) => index === state.summaryRun) ?? choices.at(0))?.[0];
        if (run === undefined) return [h("p", "empty", "No run is selected.")];
        const picker =
            context.session.isComparison && h("div", "toolbar", labelled("Run", dropDown(choices, run, pick)));
        return [picker, sheet(context, data.summaries[run].boxes)];
    });
}

function hasOtherTicks({ data, state }: Session): boolean {
    return state.runs.some(({ selected }, run) => selected !== data.state.runs[run].selected);
}

/** For results over the runs that were selected when the report was written. The tab shows no ticks. */
export function showFixedSheet(outer: SheetContext, boxes: Box[], scroller: HTMLElement): void {
    showFollowingRuns(outer, scroller, (context) => {
        const note = "These results cover the runs that the report was written with.";
        return [hasOtherTicks(outer.session) && h("p", "muted", note), sheet(context, boxes)];
    });
}

export function showComparison(outer: SheetContext, scroller: HTMLElement): void {
    const { session } = outer;
    showFollowingRuns(outer, scroller, (context) => [
        coverageNote(session, context.signal),
        sheet(context, session.data.comparison),
    ]);
}
