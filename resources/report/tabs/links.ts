import type { Section } from "../data/payload";
import type { Link } from "../data/references";
import { chartsOf } from "../model/catalog";
import { widened } from "../model/range";
import type { Session } from "../model/session";
import type { Tab } from "./tab";
import { bringTogether } from "../timeline/rows";

/** What a click on the link does; nothing where it has nowhere to lead. */
export type LinkAction = (link: Link | undefined) => (() => void) | undefined;

/** From the outermost section to the one that holds the chart; empty where none does. */
function pathTo(sections: readonly Section[], chart: number): Section[] {
    for (const section of sections) {
        const inner = pathTo(section.sections, chart);
        if (inner.length > 0 || section.charts.includes(chart)) return [section, ...inner];
    }
    return [];
}

/** Lifts whatever hides the chart, and gives the first tab that shows it. */
function uncover({ data, state }: Session, tabs: readonly Tab[], chart: number): Tab | undefined {
    state.hiddenDevices.delete(data.charts[chart].device);
    state.hiddenMetrics.delete(data.charts[chart].metric);
    const tab = tabs.find(({ view }) => view && pathTo(view.sections, chart).length > 0);
    for (const { id } of pathTo(tab?.view?.sections ?? [], chart)) state.collapsed.delete(id);
    return tab;
}

function linkedChart({ data, state }: Session, { chart, device }: Link): number | undefined {
    const charts = device === undefined ? [] : chartsOf(data.devices[device]);
    return chart ?? charts.find((index) => !state.hiddenMetrics.has(data.charts[index].metric)) ?? charts.at(0);
}

function follow(session: Session, tabs: readonly Tab[], link: Link, fallback: Tab): void {
    const { state } = session;
    if (link.zoom) Object.assign(state, { linkedZoom: true, zoom: widened(link.zoom) });
    if (link.run !== undefined) {
        state.runs[link.run].selected = true;
        state.summaryRun = link.run;
    }
    const showsTracks = fallback.isTimeline === true;
    if (showsTracks && link.device !== undefined)
        bringTogether(state.tracks, session.data.timeline.tracks, link.device);
    const chart = showsTracks ? undefined : linkedChart(session, link);
    const tab = chart === undefined ? undefined : uncover(session, tabs, chart);
    session.target = tab ? (chart ?? null) : null;
    state.tab = (tab ?? fallback).id;
    session.changed("tab", "runs", "filters", "zoom");
}

/** `tabs` may still be filled after this call. The first is the Summary. */
export function linkAction(session: Session, tabs: readonly Tab[]): LinkAction {
    return (link) => {
        if (!link) return undefined;
        const leadsToCharts = link.zoom !== undefined || link.device !== undefined;
        const tab = leadsToCharts
            ? (tabs.find(({ isTimeline }) => isTimeline && (link.isCulprit ?? link.device === undefined)) ??
              tabs.find(({ view, zooms }) => view && zooms) ??
              tabs.find(({ zooms }) => zooms))
            : tabs[0];
        return tab && (() => follow(session, tabs, link, tab));
    };
}
