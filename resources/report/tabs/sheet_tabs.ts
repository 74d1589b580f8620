import type { Box } from "../data/sheet";
import type { SheetContext } from "../sheets/context";
import { sheet } from "../sheets/sheet";
import { dropDown, labelled } from "../ui/controls";
import { h } from "../ui/dom";
import { successiveLifetimes } from "../ui/lifetime";

/** Builds the content anew whenever runs are renamed or selected, and gives the means to do so at other times. */
function showFollowingRuns(
    context: SheetContext,
    scroller: HTMLElement,
    build: (context: SheetContext) => (HTMLElement | false)[],
): () => void {
    const nextLifetime = successiveLifetimes(context.signal);
    const show = (): void =>
        scroller.replaceChildren(h("div", "stack", ...build({ ...context, signal: nextLifetime() })));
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

/** For results that were worked out over the runs which were selected when the report was written. */
export function showFixedSheet(outer: SheetContext, boxes: Box[], scroller: HTMLElement): void {
    const { data, state } = outer.session;
    showFollowingRuns(outer, scroller, (context) => {
        const isOutdated = state.runs.some(({ selected }, run) => selected !== data.state.runs[run].selected);
        const note = "These results cover the runs that the report was written with, whichever are selected now.";
        return [isOutdated && h("p", "muted", note), sheet(context, boxes)];
    });
}
