import type { Timeline, TimelineRow } from "../data/sheet";
import { rangeOf, shareOf, widened, type Range } from "../model/range";
import { h } from "../ui/dom";
import { fillGradually } from "../ui/long_list";
import { attachTooltip } from "../ui/tooltip";
import { linked, type SheetContext } from "./context";
import { longest, onTrack, trackAxis, trackLabel } from "./tracks";

const firstRows = 100;
/** Stretches that begin and end within the same of so many steps cannot be told apart. */
const steps = 1500;

function timelineRow(context: SheetContext, { label, color, stretches }: TimelineRow, axis: Range): HTMLElement {
    const { session } = context;
    const stepsOf = (time: Range): string => time.map((end) => Math.floor(shareOf(axis, end) * steps)).join();
    const distinct = new Map(stretches.map((stretch) => [stepsOf(stretch.time), stretch]));
    const bars = [...distinct.values()].map(({ time, tooltip, link }, index) => {
        const bar = onTrack(linked(context, link, "bar"), axis, time);
        bar.style.backgroundColor = color;
        bar.ariaLabel = session.text(tooltip);
        if (index > 0) bar.tabIndex = -1;
        attachTooltip(bar, session.text(tooltip));
        return bar;
    });
    return h("div", "bar-row", trackLabel(session.text(label)), h("span", "track", ...bars));
}

export function timeline(context: SheetContext, box: Timeline): HTMLElement {
    const axis = widened(rangeOf(box.rows.flatMap(({ stretches }) => stretches.flatMap(({ time }) => time))));
    const rows = h("div");
    const more = fillGradually(rows, box.rows, firstRows, (row) => timelineRow(context, row, axis));
    const chart = h("div", "tracks", h("div", "track-rows", rows, more, trackAxis(axis, context.session.data.xLabel)));
    chart.style.setProperty("--label-length", longest(box.rows.map(({ label }) => context.session.text(label))));
    return chart;
}
