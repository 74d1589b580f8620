import type { View } from "../data/payload";
import type { Session } from "../model/session";

export type Panel = "runs" | "events" | "devices" | "metrics";

export interface Tab {
    /** Its name, unless an earlier tab has that too. */
    id: string;
    name: string;
    /** The parts of the sidebar that it obeys. */
    panels: Panel[];
    /** It follows the time zoom. */
    zooms: boolean;
    isTimeline?: boolean;
    /** Set for a tab of charts. */
    view?: View;
    /** Fills the empty scroller. `signal` is aborted when the reader leaves the tab. */
    show(scroller: HTMLElement, signal: AbortSignal): void;
}

export function currentTab({ state }: Session, tabs: Tab[]): Tab {
    return tabs.find(({ id }) => id === state.tab) ?? tabs[0];
}
