// The cursor and the measured range, over all tracks, and the fields that set its ends.

import type { PlotArea } from "../chart/plot_area";
import { readingText } from "../model/format";
import { clamp, contains, span, valueAt, type Range } from "../model/range";
import type { Session } from "../model/session";
import { button, labelled } from "../ui/controls";
import { h, place } from "../ui/dom";
import { trackDrawing } from "../ui/drawn";
import { listenForShortcuts } from "../ui/shortcuts";
import { zoomTo } from "./gestures";
import { measurementText } from "./lines";
import { editNote } from "./notes";
import { visibleTime } from "./painting";
import { cursorText, lengthText } from "./ruler";

/** An end that passes the other takes it along, so the two can be typed in either order. */
function withEnd(mark: Range, isLow: boolean, time: number): Range {
    if (!Number.isFinite(time)) return mark;
    if (isLow) return [time, time < mark[1] ? mark[1] : time + span(mark)];
    return [time > mark[0] ? mark[0] : time - span(mark), time];
}

function endField(session: Session, isLow: boolean): HTMLInputElement {
    const { state } = session;
    const field = h("input", { type: "number", step: "any" });
    field.addEventListener("change", () =>
        session.setMark(state.mark && withEnd(state.mark, isLow, field.valueAsNumber)),
    );
    field.addEventListener("keydown", ({ key }) => {
        // The Timeline's keys rest while a field has the focus.
        if (key === "Escape" || (key === "Enter" && !isLow)) field.blur();
        if (key === "Escape") session.setMark(null);
    });
    return field;
}

export function measuringBar(session: Session, signal: AbortSignal): HTMLElement[] {
    const { data, state } = session;
    const fields = [endField(session, true), endField(session, false)];
    const begin = (): void => {
        const visible = visibleTime(session);
        session.setMark(state.mark ?? [valueAt(visible, 0.25), valueAt(visible, 0.75)]);
        fields[0].focus();
        fields[0].select();
    };
    listenForShortcuts(new Map([["m", begin]]), signal);
    const controls = h(
        "div",
        "toolbar",
        labelled("From", fields[0]),
        labelled("to", fields[1]),
        h("span", "muted", data.timeline.countUnit || "s"),
        button("button", () => state.mark && zoomTo(session, state.mark), "Zoom"),
        button("button", () => state.mark && editNote(session, { time: state.mark, text: "" }, signal), "Name…"),
    );
    const hint = h(
        "span",
        "muted",
        "Drag to measure",
        h("span", "wide-only", ", or press M  ·  W, A, S and D zoom and pan  ·  N adds a note"),
    );
    const show = (): void => {
        controls.hidden = !state.mark;
        hint.hidden = !controls.hidden;
        state.mark?.forEach((time, end) => (fields[end].value = readingText(time)));
    };
    session.follow(["mark"], show, signal);
    return [hint, controls];
}

export class TimelineOverlay {
    readonly element = h("div", "overlay");
    private readonly cursor = h("div", "overlay");
    private readonly measured = h("div", "overlay");

    /** `rulerArea` is in the places of the window. */
    constructor(
        private readonly session: Session,
        private readonly rulerArea: () => PlotArea,
        signal: AbortSignal,
    ) {
        this.element.append(this.measured, this.cursor);
        session.on(["cursor", "mark"], () => this.showCursor(), signal);
        session.on(["mark", "zoom", "runs"], () => this.showMark(), signal);
    }

    showMark(): void {
        const { data, state } = this.session;
        const { mark } = state;
        const area = this.rulerArea();
        if (!mark || mark[1] < area.x[0] || mark[0] > area.x[1]) {
            this.measured.replaceChildren();
            return;
        }
        const totals = data.timeline.meters.filter(({ run }) => state.runs[run].selected);
        const meters =
            totals.length === 1 ? [totals[0], ...totals[0].devices] : totals.slice(0, data.timeline.mostMeasuredRuns);
        const unmeasured = totals.length - meters.length;
        const more = unmeasured > 0 ? [[`and ${unmeasured} more; untick some to see them`, ""]] : [];
        const show = (texts: string[]): void => {
            if (mark !== state.mark) return;
            const labels = meters.map(({ label }) => this.session.text(label));
            const first = texts.slice(0, 1).map((text) => (this.session.isComparison ? `${labels[0]}: ${text}` : text));
            this.measured.replaceChildren();
            this.layOutMark(
                mark,
                [lengthText(this.session, span(mark)), ...first].join(" · "),
                texts.length > 1 ? [...texts.map((text, row) => [labels[row], text]), ...more] : [],
            );
        };
        trackDrawing(Promise.all(meters.map((meter) => measurementText(this.session, meter, mark))).then(show));
    }

    private placeOf(time: number): { left: number; top: number } {
        const [area, own] = [this.rulerArea(), this.element.getBoundingClientRect()];
        return { left: area.xPixel(clamp(time, area.x)) - own.left, top: area.top - own.top };
    }

    private addTag(parent: HTMLElement, text: string, middle: number): void {
        const [start, end] = this.rulerArea().x.map((time) => this.placeOf(time));
        const tag = parent.appendChild(h("span", "ruler-tag", text));
        place(tag, {
            left: Math.max(0, Math.min(Math.max(start.left, middle - tag.offsetWidth / 2), end.left - tag.offsetWidth)),
            top: start.top + 2,
        });
    }

    private layOutMark(mark: Range, summary: string, rows: string[][]): void {
        const [from, to] = mark.map((end) => this.placeOf(end));
        this.measured.append(place(h("div", "measured-range"), { ...from, width: to.left - from.left }));
        this.addTag(this.measured, summary, (from.left + to.left) / 2);
        if (rows.length === 0) return;
        const table = this.measured.appendChild(
            h(
                "div",
                "tooltip measurements",
                ...rows.map(([label, text]) => h("div", "reading", h("span", "", label), h("b", "", text))),
            ),
        );
        // Beside the range where there is room, and otherwise at the right edge, over it.
        const [right, left] = [to.left + 8, from.left - 8 - table.offsetWidth];
        const last = Math.max(0, this.element.clientWidth - table.offsetWidth - 16);
        place(table, {
            left: right > last && left >= this.placeOf(-Infinity).left ? left : Math.min(right, last),
            top: (this.element.parentElement?.querySelector<HTMLElement>(".pinned-tracks")?.offsetTop ?? 0) + 6,
        });
    }

    private showCursor(): void {
        const { cursor, state } = this.session;
        const { x } = this.rulerArea();
        this.cursor.replaceChildren();
        if (cursor === null || !contains(x, cursor)) return;
        this.cursor.append(place(h("div", "cursor-line"), this.placeOf(cursor)));
        // The figures of a measurement stand there.
        if (!state.mark) this.addTag(this.cursor, cursorText(this.session, cursor, x), this.placeOf(cursor).left);
    }
}
