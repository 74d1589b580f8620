import type { Session } from "../model/session";
import type { Panel } from "../tabs/tab";
import { h } from "./dom";
import { FilterTree } from "./filter_tree";
import { eventPanel, sourcePanel } from "./run_panels";

const mostMetricsShownOpen = 16;

function devicePanel(session: Session, signal: AbortSignal): HTMLElement {
    const { data, state } = session;
    const options = {
        title: "Device",
        searchLabel: "Search devices",
        branches: data.deviceTree,
        labelOf: (device: number) => data.devices[device].name,
        otherNamesOf: (device: number) => data.devices[device].label,
        hidden: state.hiddenDevices,
        startsOpen: false,
    };
    return new FilterTree(session, options, signal).element;
}

function metricPanel(session: Session, signal: AbortSignal): HTMLElement {
    const { data, state } = session;
    const options = {
        title: "Metric Group",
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
        const { runs, devices, metrics } = session.data;
        const hasEvents = runs.some(({ samplers }) => samplers.some(({ events }) => events.length > 0));
        this.panels.set("runs", sourcePanel(session, signal));
        if (hasEvents) this.panels.set("events", eventPanel(session, signal));
        if (devices.length > 0) this.panels.set("devices", devicePanel(session, signal));
        if (metrics.length > 0) this.panels.set("metrics", metricPanel(session, signal));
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
