// The cursor and the measured range, over all tracks, and the fields that set its ends.

import type { PlotArea } from "../chart/plot_area";
import { fixedNumber, quantityText, readingText } from "../model/format";
import { clamp, contains, ordered, span, type Range } from "../model/range";
import type { Session } from "../model/session";
import { button, labelled } from "../ui/controls";
import { h, place } from "../ui/dom";
import { trackDrawing } from "../ui/drawn";
import { zoomTo } from "./gestures";
import { measurementText } from "./lines";
import { editNote } from "./notes";

export function measuringBar(session: Session, signal: AbortSignal): HTMLElement[] {
    const { state } = session;
    const fields = [0, 1].map((end) => {
        const field = h("input", { type: "number", step: "any" });
        field.addEventListener("change", () => {
            const other = state.mark?.[1 - end] ?? NaN;
            const isRange = Number.isFinite(field.valueAsNumber + other) && field.valueAsNumber !== other;
            session.setMark(isRange ? ordered(field.valueAsNumber, other) : state.mark);
        });
        return field;
    });
    const controls = h(
        "div",
        "toolbar",
        labelled("From", fields[0]),
        labelled("to", fields[1]),
        button("button", () => state.mark && zoomTo(session, state.mark), "Zoom"),
        button("button", () => state.mark && editNote(session, { time: state.mark, text: "" }, signal), "Name…"),
    );
    const hint = h("span", "muted", "Drag to measure  ·  W, A, S and D zoom and pan  ·  N adds a note");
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
        const meters = data.timeline.meters.filter(({ run }) => state.runs[run].selected);
        const show = (texts: string[]): void => {
            if (mark !== state.mark) return;
            const labels = meters.map(({ label }) => this.session.text(label));
            const first = texts.slice(0, 1).map((text) => (this.session.isComparison ? `${labels[0]}: ${text}` : text));
            this.measured.replaceChildren();
            this.layOutMark(
                mark,
                [quantityText(span(mark), data.xUnit), ...first].join(" · "),
                texts.length > 1 ? texts.map((text, row) => [labels[row], text]) : [],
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
        const fitsRight = to.left + 8 + table.offsetWidth < this.element.clientWidth;
        const left = fitsRight ? to.left + 8 : from.left - 8 - table.offsetWidth;
        place(table, { left, top: from.top + 54 });
        table.hidden = left < this.placeOf(-Infinity).left;
    }

    private showCursor(): void {
        const { cursor, state, data } = this.session;
        const { x } = this.rulerArea();
        this.cursor.replaceChildren();
        if (cursor === null || !contains(x, cursor)) return;
        this.cursor.append(place(h("div", "cursor-line"), this.placeOf(cursor)));
        // The figures of a measurement stand there.
        if (!state.mark)
            this.addTag(
                this.cursor,
                `${fixedNumber(cursor, clamp(3 - Math.floor(Math.log10(span(x))), [0, 9]))} ${data.xUnit}`,
                this.placeOf(cursor).left,
            );
    }
}
