import type { Box } from "../data/sheet";
import type { Session } from "../model/session";
import type { HeatmapChoices } from "../model/state";
import type { SheetContext } from "../sheets/context";
import { showCustomPlots } from "./custom_tab";
import { showHeatmap } from "./heatmap_tab";
import { linkAction, type LinkAction } from "./links";
import { showComparison, showFixedSheet, showSummary } from "./sheet_tabs";
import type { Tab } from "./tab";
import { showView } from "./view_tab";
import { showTimeline } from "./timeline_tab";

type NamedTab = Omit<Tab, "id">;

function sheetTabs(session: Session, actionOf: LinkAction): NamedTab[] {
    const { comparison, fleet, trend, matrix, summaries } = session.data;
    const tab = (name: string, show: (context: SheetContext, scroller: HTMLElement) => void): NamedTab => ({
        name,
        panels: session.isComparison ? ["runs"] : [],
        zooms: false,
        show: (scroller, signal) => show({ session, actionOf, signal }, scroller),
    });
    const fixedSheet = (name: string, boxes: Box[]): NamedTab[] =>
        boxes.length === 0
            ? []
            : [{ ...tab(name, (context, scroller) => showFixedSheet(context, boxes, scroller)), panels: [] }];
    const comparisons = comparison.length > 0 ? [tab("Comparison", showComparison)] : [];
    return [
        ...(summaries.length > 0 ? [tab("Summary", showSummary)] : []),
        ...comparisons,
        ...fixedSheet("Fleet", fleet),
        ...fixedSheet("Trend", trend),
        ...fixedSheet("Matrix", matrix),
    ];
}

function heatmapTabs(session: Session, actionOf: LinkAction): NamedTab[] {
    const subjects = session.data.heatmap.runs.flatMap((run) => run.subjects);
    if (subjects.length === 0) return [];
    const show: Tab["show"] = (scroller, signal) => showHeatmap(session, actionOf, scroller, signal);
    return [
        { name: "Heatmap", panels: subjects.every(({ isIo }) => isIo) ? [] : ["events", "devices"], zooms: true, show },
    ];
}

function timelineTabs(session: Session): NamedTab[] {
    const { name, tracks } = session.data.timeline;
    if (tracks.length === 0) return [];
    const show: Tab["show"] = (scroller, signal) => showTimeline(session, scroller, signal);
    return [{ name, panels: session.isComparison ? ["runs"] : [], zooms: true, isTimeline: true, show }];
}

/** A link that has arranged a heatmap keeps it, however few its rows. */
function asksForHeatmap({ data, state }: Session): boolean {
    const isChanged = ([key, value]: [string, unknown]): boolean =>
        value !== state.heatmap[key as keyof HeatmapChoices];
    return Object.entries(data.state.heatmap).some(isChanged);
}

function leadingTabs(session: Session, actionOf: LinkAction): NamedTab[] {
    const possible = [...sheetTabs(session, actionOf), ...timelineTabs(session), ...heatmapTabs(session, actionOf)];
    const names = new Set([...session.data.tabs, session.state.tab, ...(asksForHeatmap(session) ? ["Heatmap"] : [])]);
    return [...names].flatMap((wanted) =>
        possible.filter(({ name, isTimeline }) => (isTimeline ? "Timeline" : name) === wanted),
    );
}

function chartTabs(session: Session): NamedTab[] {
    return session.data.views.map((view) => ({
        name: view.name,
        view,
        panels: ["runs", "events", "devices", "metrics"],
        zooms: true,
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
    const tabs: Tab[] = [];
    const actionOf = linkAction(session, tabs);
    const named = [...leadingTabs(session, actionOf), ...chartTabs(session), ...customTabs(session)];
    tabs.push(...withIds(named));
    return tabs;
}
