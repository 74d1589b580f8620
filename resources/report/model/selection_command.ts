import type { Session } from "./session";

/**
 * The command that writes a report of the ticked runs. Nothing where a run has no name of its own on a command line,
 * as when one file holds it and an unticked one.
 */
export function selectionCommand({ data, state }: Session): string | undefined {
    const ticked = data.runs.filter((_, run) => state.runs[run].selected);
    const unticked = new Set(data.runs.filter((_, run) => !state.runs[run].selected).map((run) => run.inputWord));
    if (ticked.some(({ inputWord }) => inputWord === "" || unticked.has(inputWord))) return undefined;

    const hasCandidate = ticked.some(({ repeatsBaseline }) => !repeatsBaseline);
    const words = ticked
        .sort((a, b) => Number(b.isBaseline) - Number(a.isBaseline))
        .map(({ inputWord, repeatsBaseline }) =>
            repeatsBaseline && hasCandidate ? `--baseline ${inputWord}` : inputWord,
        );
    return ["hws-report", ...new Set(words), "-o selection.html"].join(" ");
}
