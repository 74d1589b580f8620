import type { Section, View } from "../data/payload";
import { filteredSections } from "../model/catalog";
import type { Session } from "../model/session";
import { h } from "../ui/dom";
import { nextFrame, trackDrawing } from "../ui/drawn";
import { noHeights, VirtualList, type RowHeights, type VirtualRow } from "../ui/virtual_list";
import { chartCard } from "./chart_card";
import { headingKey, sectionHeading } from "./section_heading";

interface ViewRow extends VirtualRow {
    charts: number[];
}

const fittingCardWidth = 480;
/** Even a view that asks for more columns gets no narrower cards. */
const leastCardWidth = 280;

const heightsOfViews = new WeakMap<View, RowHeights>();

export const nothingShown = "No plots match the current filters.";

function columnCount(view: View, width: number): number {
    const fitting = Math.floor(width / (view.columns > 0 ? leastCardWidth : fittingCardWidth));
    return Math.max(1, Math.min(fitting, view.columns || Infinity));
}

function cardRow(session: Session, charts: number[], columns: number): ViewRow {
    const render = (signal: AbortSignal): HTMLElement => {
        const row = h("div", "card-row", ...charts.map((chart) => chartCard(session, chart, signal)));
        row.style.setProperty("--columns", String(columns));
        return row;
    };
    return { key: `${charts.join()} of ${columns}`, kind: "cards", estimatedHeight: 327, charts, render };
}

function sectionRows(session: Session, section: Section, columns: number, depth = 0): ViewRow[] {
    const heading: ViewRow = {
        key: headingKey(section),
        kind: `heading ${depth} ${String(session.state.collapsed.has(section.id))}`,
        estimatedHeight: section.device === null ? 40 : 90,
        charts: [],
        render: (signal) => sectionHeading(session, section, depth, signal),
    };
    if (session.state.collapsed.has(section.id)) return [heading];
    const cards = Array.from({ length: Math.ceil(section.charts.length / columns) }, (_, row) =>
        cardRow(session, section.charts.slice(row * columns, (row + 1) * columns), columns),
    );
    return [heading, ...cards, ...section.sections.flatMap((child) => sectionRows(session, child, columns, depth + 1))];
}

function emptyRow(): ViewRow {
    return {
        key: "empty",
        kind: "empty",
        estimatedHeight: 100,
        charts: [],
        render: () => h("p", "empty", nothingShown),
    };
}

function reveal(list: VirtualList, rows: ViewRow[], chart: number): void {
    const row = rows.findIndex(({ charts }) => charts.includes(chart));
    if (row < 0) return;
    const followsHeading = rows[row - 1].charts.length === 0;
    list.scrollTo(followsHeading ? row - 1 : row);
    const card = list.element.querySelector(`[data-chart="${chart}"]`);
    card?.classList.add("revealed");
    card?.querySelector<HTMLElement>(".chart")?.focus({ preventScroll: true });
}

export function showView(session: Session, view: View, scroller: HTMLElement, signal: AbortSignal): void {
    const heights = heightsOfViews.get(view) ?? noHeights();
    heightsOfViews.set(view, heights);
    const list = new VirtualList(scroller, signal, heights);
    scroller.append(list.element);
    let columns = 0;
    let rows: ViewRow[] = [];
    const layOut = (): void => {
        columns = columnCount(view, list.element.clientWidth);
        rows = filteredSections(session, view.sections).flatMap((section) => sectionRows(session, section, columns));
        list.setRows(rows.length > 0 ? rows : [emptyRow()]);
    };
    session.follow(["filters", "runs"], layOut, signal);

    const fitWidth = (): void => {
        if (!signal.aborted && columnCount(view, list.element.clientWidth) !== columns) layOut();
    };
    addEventListener("resize", () => trackDrawing(nextFrame().then(fitWidth)), { signal });

    if (session.target !== null) reveal(list, rows, session.target);
    session.target = null;
}
