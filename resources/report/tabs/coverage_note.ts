// The page cannot compare runs itself. Beside other ticks, the written comparison must not pass for theirs.

import { countText } from "../model/format";
import { selectionCommand } from "../model/selection_command";
import type { Session } from "../model/session";
import { copyText } from "../ui/clipboard";
import { h } from "../ui/dom";
import { iconButton } from "../ui/icons";

const mostNames = 6;

function listOfNames(names: string[]): string {
    const rest = names.length > mostNames ? ` and ${names.length - mostNames} more` : "";
    return names.slice(0, mostNames).join(", ") + rest;
}

function coverageText({ data, state }: Session): string {
    const names = (wasCompared: boolean, isTicked?: boolean): string[] =>
        state.runs
            .filter(
                ({ selected }, run) =>
                    data.state.runs[run].selected === wasCompared && selected === (isTicked ?? selected),
            )
            .map(({ label }) => label);
    const [covered, unticked, lacking] = [names(true), names(true, false), names(false, true)];
    return [
        `The results below cover ${countText(covered.length, "run")}: ${listOfNames(covered)}.`,
        ...(unticked.length > 0 ? [`They still include ${listOfNames(unticked)}.`] : []),
        ...(lacking.length > 0 ? [`They do not include ${listOfNames(lacking)}.`] : []),
    ].join(" ");
}

function wayToSelection(session: Session, signal: AbortSignal): HTMLElement[] {
    if (session.state.runs.filter(({ selected }) => selected).length < 2) return [];
    const command = selectionCommand(session);
    if (command === undefined)
        return [h("p", "", "To compare only the ticked runs, open the inputs in hws-viewer and tick them there.")];
    const copy = iconButton("copy", "Copy command", () => void copyText(command, "Command", signal));
    return [
        h(
            "p",
            "",
            "To compare only the ticked runs, run this where the inputs are, with any options that you gave before:",
        ),
        h("div", "command", h("code", "", command), copy),
    ];
}

/** Nothing while the ticks are as the report was written. */
export function coverageNote(session: Session, signal: AbortSignal): HTMLElement | false {
    const { data, state } = session;
    if (state.runs.every(({ selected }, run) => selected === data.state.runs[run].selected)) return false;
    return h(
        "div",
        { class: "coverage", role: "note" },
        h("p", "", coverageText(session)),
        ...wayToSelection(session, signal),
    );
}
