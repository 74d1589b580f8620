import { colorsTellDevices } from "../model/catalog";
import type { Session } from "../model/session";
import type { Panel } from "../tabs/tab";
import { h } from "./dom";
import { FilterTree } from "./filter_tree";
import { eventPanel, runsPanel } from "./run_panels";

const mostMetricsShownOpen = 16;

function devicePanel(session: Session, signal: AbortSignal): HTMLElement {
    const { data, state } = session;
    const options = {
        title: "Devices",
        searchLabel: "Search devices",
        branches: data.deviceTree,
        labelOf: (device: number) => data.devices[device].name,
        colorOf: (device: number) => data.devices[device].color,
        otherNamesOf: (device: number) => data.devices[device].label,
        hidden: state.hiddenDevices,
        startsOpen: false,
    };
    const { element } = new FilterTree(session, options, signal);
    // While colours stand for runs, a dot would name the wrong thing.
    session.follow(["runs"], () => element.classList.toggle("without-dots", !colorsTellDevices(session)), signal);
    return element;
}

function metricPanel(session: Session, signal: AbortSignal): HTMLElement {
    const { data, state } = session;
    const options = {
        title: "Metrics",
        searchLabel: "Search metrics",
        branches: data.metricTree,
        labelOf: (metric: number) => data.metrics[metric].title,
        otherNamesOf: (metric: number) =>
            [data.metrics[metric].name, data.metrics[metric].recordedName].filter(Boolean).join(", "),
        hidden: state.hiddenMetrics,
        startsOpen: data.metrics.length <= mostMetricsShownOpen,
    };
    return new FilterTree(session, options, signal).element;
}

/** Shows the panels that the open tab obeys, and leaves when there are none. */
export class Sidebar {
    readonly element = h("aside", { id: "sidebar", "aria-label": "Filters" });
    private readonly panels = new Map<Panel, HTMLElement>();

    constructor(session: Session, signal: AbortSignal) {
        const { state } = session;
        const { runs, devices, metrics } = session.data;
        const hasEvents = runs.some(({ samplers }) => samplers.some(({ events }) => events.length > 0));
        // One of a kind is no choice, unless it came unticked.
        if (runs.length > 1 || state.runs.some(({ selected }) => !selected))
            this.panels.set("runs", runsPanel(session, signal));
        if (hasEvents) this.panels.set("events", eventPanel(session, signal));
        if (devices.length > 1 || state.hiddenDevices.size > 0)
            this.panels.set("devices", devicePanel(session, signal));
        if (metrics.length > 1 || state.hiddenMetrics.size > 0)
            this.panels.set("metrics", metricPanel(session, signal));
        this.element.append(...this.panels.values());
    }

    show(wanted: readonly Panel[]): void {
        const last = [...this.panels.keys()].findLast((panel) => wanted.includes(panel));
        for (const [panel, element] of this.panels) {
            element.hidden = !wanted.includes(panel);
            element.classList.toggle("last", panel === last);
        }
        this.element.hidden = !wanted.some((panel) => this.panels.has(panel));
    }
}
