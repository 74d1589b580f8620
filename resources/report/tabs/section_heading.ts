import type { DeviceDetails, Section } from "../data/payload";
import { countText } from "../model/format";
import type { Session } from "../model/session";
import { setMembership } from "../model/state";
import { button } from "../ui/controls";
import { colorDot, h } from "../ui/dom";
import { icon } from "../ui/icons";

const mostRunLines = 4;

/** The sections whose facts are open. Their elements come and go with scrolling. */
const openFacts = new Set<string>();

function runLine(session: Session, { run, line }: DeviceDetails): HTMLElement {
    const name =
        session.isComparison && h("b", "", colorDot(session.data.runs[run].color), session.state.runs[run].label);
    return h("p", "run-line", name, line);
}

function factList(session: Session, details: DeviceDetails): HTMLElement {
    const facts = details.facts.map(({ name, text }) => h("div", "", h("dt", "", name), h("dd", "", text)));
    return h("div", "", session.isComparison && runLine(session, details), h("dl", "facts", ...facts));
}

function deviceInfo(session: Session, id: string, runs: DeviceDetails[]): HTMLElement {
    const details = h("details", "", h("summary", "", "Device info"));
    const fill = (): void => {
        setMembership(openFacts, id, details.open);
        if (details.open && details.childElementCount === 1)
            details.append(...runs.map((run) => factList(session, run)));
    };
    details.open = openFacts.has(id);
    details.addEventListener("toggle", fill);
    fill();
    return details;
}

function samplerDetails(session: Session, id: string, device: number): HTMLElement[] {
    const { details, chartCount } = session.data.devices[device];
    const runs = details.filter(({ run }) => session.state.runs[run].selected);
    const parts = runs.slice(0, mostRunLines).map((run) => runLine(session, run));
    if (runs.length > mostRunLines)
        parts.push(h("p", "run-line", `and ${countText(runs.length - mostRunLines, "more run")}`));
    if (runs.length > mostRunLines || runs.some(({ facts }) => facts.length > 0))
        parts.push(deviceInfo(session, id, runs));
    if (chartCount === 0) parts.push(h("p", "muted", "This device recorded nothing that can be charted."));
    return parts;
}

function chartCount({ charts, sections }: Section): number {
    return sections.reduce((sum, child) => sum + chartCount(child), charts.length);
}

/** What the heading shows that filters can change. */
export function headingKey(section: Section): string {
    return `${chartCount(section)} in ${section.id}`;
}

export function sectionHeading(session: Session, section: Section, depth: number, signal: AbortSignal): HTMLElement {
    const { id, device } = section;
    const { collapsed } = session.state;
    const onClick = (): void => {
        setMembership(collapsed, id, !collapsed.has(id));
        session.changed("filters");
    };
    const title = device === null ? section.title : session.data.devices[device].title;
    const count = h("span", "count", countText(chartCount(section), "plot"));
    const toggle = button("section-toggle", onClick, icon("chevron"), h("span", "", title), count);
    const details = h("div", "sampler-details");
    const show = (): void => {
        toggle.ariaExpanded = String(!collapsed.has(id));
        details.hidden = device === null || collapsed.has(id);
    };
    session.follow(["filters"], show, signal);
    if (device !== null)
        session.follow(["runs"], () => details.replaceChildren(...samplerDetails(session, id, device)), signal);
    return h("div", `section depth-${Math.min(depth, 2)}`, h("h2", "", toggle), details);
}
