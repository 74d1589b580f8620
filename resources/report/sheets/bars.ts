import { legend } from "../chart/legend";
import type { Bars } from "../data/sheet";
import { ordered, rangeOf, span, type Range } from "../model/range";
import { h } from "../ui/dom";
import { fillGradually } from "../ui/long_list";
import { attachTooltip } from "../ui/tooltip";
import { linked, type SheetContext } from "./context";
import { longest, onTrack, trackAxis, trackLabel } from "./tracks";

const firstBars = 256;

/** Where each group's bar lies in one category; null for a missing value. Stacks grow away from 0 on both sides. */
function barRanges({ groups, stackTexts }: Bars, category: number): (Range | null)[] {
    const ends = [0, 0];
    return groups.map(({ bars }) => {
        const { value } = bars[category];
        if (value === null) return null;
        const side = value < 0 ? 0 : 1;
        const start = stackTexts.length > 0 ? ends[side] : 0;
        ends[side] = start + value;
        return ordered(start, ends[side]);
    });
}

function valueAxis(box: Bars): Range {
    const bounds = box.categories.flatMap((_, category) => barRanges(box, category).flatMap((range) => range ?? []));
    const whiskers = box.groups.flatMap(({ bars }) => bars.flatMap(({ whisker }) => whisker ?? []));
    const range = rangeOf([0, ...bounds, ...whiskers]);
    return range && span(range) > 0 ? range : [0, 1];
}

function categoryRow(context: SheetContext, box: Bars, axis: Range, category: number): HTMLElement {
    const { session } = context;
    const name = session.text(box.categories[category]);
    const shapes = barRanges(box, category).map((range, index) => {
        const { label, color, bars } = box.groups[index];
        const { text, whisker, color: ownColor } = bars[category];
        if (!range) return [];
        const bar = onTrack(h("i", "bar"), axis, range);
        bar.style.backgroundColor = ownColor ?? color;
        attachTooltip(bar, `${[name, session.text(label)].filter(Boolean).join(" · ")}\n${session.text(text)}`);
        return whisker ? [bar, onTrack(h("i", "whisker"), axis, whisker)] : [bar];
    });
    const lines =
        box.stackTexts.length > 0
            ? [{ parts: shapes.flat(), text: box.stackTexts[category] }]
            : shapes.map((parts, index) => ({ parts, text: box.groups[index].bars[category].text }));
    const tracks = h("span", "", ...lines.map(({ parts }) => h("span", "track", ...parts)));
    const figures = h("span", "figures", ...lines.map(({ text }) => h("span", "", session.text(text))));
    return linked(context, box.links.at(category)?.link, "bar-row", trackLabel(name), tracks, figures);
}

export function barChart(context: SheetContext, box: Bars): HTMLElement {
    const { session } = context;
    const axis = valueAxis(box);
    const rows = h("div");
    const firstRows = Math.ceil(firstBars / box.groups.length);
    const more = fillGradually(rows, box.categories, firstRows, (_, category) =>
        categoryRow(context, box, axis, category),
    );
    const entries = box.groups.map(({ label, color }) => ({
        label: session.text(label),
        color,
        dash: 0,
        isFilled: true,
    }));
    const chart = h(
        "div",
        "tracks",
        entries.length > 1 && legend(entries),
        h("div", "track-rows", rows, more, trackAxis(axis, session.text(box.axisTitle))),
    );

    const figures =
        box.stackTexts.length > 0 ? box.stackTexts : box.groups.flatMap(({ bars }) => bars.map(({ text }) => text));
    chart.style.setProperty("--label-length", longest(box.categories.map((text) => session.text(text))));
    chart.style.setProperty("--figure-length", longest(figures.map((text) => session.text(text))));
    return chart;
}
