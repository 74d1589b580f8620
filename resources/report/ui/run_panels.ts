import type { Session } from "../model/session";
import { allOrNone, checkbox, searchField } from "./controls";
import { colorDot, h } from "./dom";
import { fillGradually } from "./long_list";
import { matchesSearch } from "../model/text_rules";

type Switch = "selected" | "showEvents";

const firstRuns = 30;
const runsWithoutSearch = 8;
const mostRunsWithOpenEvents = 3;

function switchBox(session: Session, run: number, key: Switch, name: string, signal: AbortSignal): HTMLInputElement {
    const choices = session.state.runs[run];
    const box = checkbox(choices[key], (isOn) => {
        choices[key] = isOn;
        session.changed("runs");
    });
    const show = (): void => {
        box.checked = choices[key];
        box.ariaLabel = `${name} ${choices.label}`;
    };
    session.follow(["runs"], show, signal);
    return box;
}

function labelField(session: Session, run: number): HTMLInputElement {
    const { data, state } = session;
    const title = `${data.runs[run].files}\nClick to rename`;
    const field = h("input", {
        class: "inline-edit",
        title,
        "aria-label": `Name of run ${run + 1}`,
        spellcheck: "false",
    });
    field.value = state.runs[run].label;
    field.addEventListener("change", () => {
        field.value = state.runs[run].label = field.value.trim() || data.state.runs[run].label;
        session.changed("runs");
    });
    field.addEventListener("keydown", ({ key }) => {
        if (key === "Escape") field.value = state.runs[run].label;
        if (key === "Escape" || key === "Enter") field.blur();
    });
    return field;
}

/** A row for each run, with all/none and, for many, a search that all/none then obeys. */
function runPanel(session: Session, title: string, key: Switch, row: (run: number) => HTMLElement): HTMLElement {
    const { runs } = session.state;
    const rows = new Map<number, HTMLElement>();
    const rowOnce = (run: number): HTMLElement => {
        const element = rows.get(run) ?? row(run);
        rows.set(run, element);
        return element;
    };
    const body = h("div", "tree");
    let matches: number[] = [];
    const search = (query: string): void => {
        matches = runs.flatMap(({ label }, run) => (matchesSearch(label, query) ? [run] : []));
        const list = h("div");
        body.replaceChildren(list, fillGradually(list, matches, firstRuns, rowOnce));
    };
    const setAll = (isOn: boolean): void => {
        for (const run of matches) runs[run][key] = isOn;
        session.changed("runs");
    };
    search("");
    const heading = h("header", "", h("h2", "", title), session.isComparison && allOrNone(title, setAll));
    const field = runs.length > runsWithoutSearch && searchField("Search runs", search);
    return h("section", { class: "panel", "aria-label": title }, heading, field, body);
}

export function runsPanel(session: Session, signal: AbortSignal): HTMLElement {
    return runPanel(session, "Runs", "selected", (run) => {
        const box = switchBox(session, run, "selected", "Show", signal);
        return h("div", "choice", box, colorDot(session.data.runs[run].color), labelField(session, run));
    });
}

export function eventPanel(session: Session, signal: AbortSignal): HTMLElement {
    const panel = runPanel(session, "Events", "showEvents", (run) => {
        const box = switchBox(session, run, "showEvents", "Show events of", signal);
        if (!session.isComparison) return h("label", "choice", box, "Show events");
        const label = h("span");
        session.follow(["runs"], () => (label.textContent = session.state.runs[run].label), signal);
        return h("label", "choice", box, colorDot(session.data.runs[run].color), label);
    });
    const own = checkbox(session.state.samplerEvents, (isOn) => {
        session.state.samplerEvents = isOn;
        session.changed("runs");
    });
    const hasOwn = session.data.runs.some(({ samplers }) =>
        samplers.some(({ events }) => events.some(({ isUsers }) => !isUsers)),
    );
    if (hasOwn) panel.append(h("label", "choice", own, "The logger's starts and stops"));
    // A second long list of the runs would push the filters off the screen.
    if (session.state.runs.length > mostRunsWithOpenEvents)
        panel.append(
            h("details", "", h("summary", "", "Choose the runs"), ...panel.querySelectorAll(":scope > :not(header)")),
        );
    return panel;
}
