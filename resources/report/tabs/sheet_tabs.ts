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

/** The differences and the table of runs. Ticking only the two shows the rest. */
const boxesOfEachPair = 2;

/** For results over the runs that were selected when the report was written. The tab shows no ticks. */
export function showFixedSheet(outer: SheetContext, boxes: Box[], scroller: HTMLElement): void {
    const { data, state } = outer.session;
    showFollowingRuns(outer, scroller, (context) => {
        const isOutdated = state.runs.some(({ selected }, run) => selected !== data.state.runs[run].selected);
        const note = "These results cover the runs that the report was written with.";
        return [isOutdated && h("p", "muted", note), sheet(context, boxes)];
    });
}

function selectedOf(runs: readonly { selected: boolean }[]): number[] {
    return runs.flatMap(({ selected }, run) => (selected ? [run] : []));
}

/** That of the ticked runs where core has worked it out, and otherwise each of them against the baseline. */
export function showComparison(outer: SheetContext, scroller: HTMLElement): void {
    const { data, state } = outer.session;
    const known = [{ runs: selectedOf(data.state.runs), boxes: data.comparison }, ...data.otherComparisons];
    showFollowingRuns(outer, scroller, (context) => {
        const ticked = selectedOf(state.runs);
        if (ticked.length < 2) return [h("p", "empty", "Tick two or more runs to compare them.")];
        const exact = known.find(({ runs }) => runs.join() === ticked.join());
        if (exact) return [sheet(context, exact.boxes)];
        const baseline = state.runs[data.baseline].label;
        const pairs = data.otherComparisons.filter(({ runs }) => runs.every((run) => ticked.includes(run)));
        if (pairs.length === 0)
            return [h("p", "empty", `Tick the baseline ${baseline} to compare these runs with it.`)];
        return pairs.flatMap(({ runs, boxes }) => {
            const other = state.runs[runs[runs[0] === data.baseline ? 1 : 0]].label;
            return [h("h2", "", `${other} against ${baseline}`), sheet(context, boxes.slice(0, boxesOfEachPair))];
        });
    });
}
