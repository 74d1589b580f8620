import type { Session } from "../model/session";
import { showCustomPlots } from "./custom_tab";
import type { Tab } from "./tab";
import { showView } from "./view_tab";

type NamedTab = Omit<Tab, "id">;

function chartTabs(session: Session): NamedTab[] {
    const { views, devices, charts } = session.data;
    if (devices.length === 0) return [];
    return views.map((view) => ({
        name: view.name,
        panels: ["runs", "events", "devices", "metrics"],
        zooms: charts.length > 0,
        show: (scroller, signal) => showView(session, view, scroller, signal),
    }));
}

function customTabs(session: Session): NamedTab[] {
    if (session.data.charts.length === 0) return [];
    const show: Tab["show"] = (scroller, signal) => showCustomPlots(session, scroller, signal);
    return [{ name: "Custom Plots", panels: ["runs", "devices", "metrics"], zooms: true, show }];
}

function withIds(tabs: NamedTab[]): Tab[] {
    const taken = new Set<string>();
    return tabs.map((tab) => {
        let id = tab.name;
        for (let repeat = 2; taken.has(id); repeat++) id = `${tab.name} (${repeat})`;
        taken.add(id);
        return { ...tab, id };
    });
}

export function tabsOf(session: Session): Tab[] {
    return withIds([...chartTabs(session), ...customTabs(session)]);
}
