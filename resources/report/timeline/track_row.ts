import type { Probe } from "../chart/figure";
import { overlap } from "../chart/painter";
import type { PlotArea } from "../chart/plot_area";
import type { Track } from "../data/timeline_data";
import { withUnit } from "../model/format";
import { clamp, contains, shareOf, span, valueAt } from "../model/range";
import type { Session } from "../model/session";
import { button } from "../ui/controls";
import { h, place } from "../ui/dom";
import { icon, iconButton } from "../ui/icons";
import { openMenu } from "../ui/menu";
import { chartColors } from "../ui/theme";
import { attachTooltip, hideTooltip, showTooltip } from "../ui/tooltip";
import { followingCanvas, type Paint } from "./canvas";
import { ledgerLanes } from "./lanes";
import { loadLines, readingsAt, type LoadedLine } from "./lines";
import { axisWidth, endMargin, paintTrack, trackZoomKey, visibleTime } from "./painting";
import { moveTrack, toggled, type TrackRow } from "./rows";
import { lengthText } from "./ruler";

const folderHeight = 26;
const [lowestUsual, highest] = [54, 1200];
const [nameHeight, lineHeight] = [35, 16];

/** It has no values to draw, so it is one line high. */
export function isLow(track: Track): boolean {
    return track.isFolder === true || track.lanes !== undefined;
}

/** The tracks whose height nobody has chosen share the room that the others leave. */
export function heightsOf(session: Session, rows: TrackRow[], room: number): number[] {
    const chosen = new Map(
        session.state.tracks.heights.map(({ id, height }) => [id, clamp(height, [folderHeight, highest])]),
    );
    const fixed = rows.map(({ track }) =>
        isLow(track) ? folderHeight * Math.max(1, ledgerLanes(session, track).length) : chosen.get(track.id),
    );
    const left = fixed.reduce<number>((rest, height) => rest - (height ?? 0), room);
    const share = Math.floor(left / Math.max(1, fixed.filter((height) => height === undefined).length));
    return fixed.map((height) => height ?? clamp(share, [lowestUsual, highest]));
}

/** It keeps below the table of a measurement. */
function showValuesAt(probe: Probe, x: number, y: number): void {
    showTooltip(probe, x, y);
    const [table, box] = [".measurements", "[role=tooltip]"].map((one) =>
        document.querySelector(one)?.getBoundingClientRect(),
    );
    if (table && box && overlap(table, box)) showTooltip(probe, x, table.bottom);
}

/** A track on screen: its name and values on the left, and its lines. */
export class TrackElement {
    readonly element: HTMLElement;
    private readonly values = h("div", "track-values");
    private readonly marks = h("div", "track-marks");
    private lines: LoadedLine[] = [];
    private area: PlotArea | undefined;

    constructor(
        private readonly session: Session,
        private readonly row: TrackRow,
        private readonly height: number,
        private readonly signal: AbortSignal,
    ) {
        const { track, isPinned } = row;
        const classes = ["track-row", isPinned && "pinned", track.isFolder && "folder", track.lanes && "ledger"]
            .filter(Boolean)
            .join(" ");
        this.element = place(
            h(
                "div",
                { class: classes, "data-track": track.id },
                this.label(),
                this.tools(),
                !track.isFolder && this.plot(),
            ),
            { height },
        );
        const wholeLines = Math.max(0, Math.floor((height - nameHeight) / lineHeight));
        this.values.style.setProperty("--room", `${wholeLines * lineHeight}px`);
        session.on(["cursor"], () => this.showValues(), signal);
    }

    private edit(change: () => void): void {
        change();
        this.session.changed("tracks");
    }

    private resize(height: number): void {
        const { tracks } = this.session.state;
        const { id } = this.row.track;
        this.edit(
            () =>
                (tracks.heights = [
                    ...tracks.heights.filter((other) => other.id !== id),
                    { id, height: Math.round(clamp(height, [folderHeight, highest])) },
                ]),
        );
    }

    private label(): HTMLElement {
        const { session, row } = this;
        const { track } = row;
        const { tracks } = session.state;
        const words = [h("b", "", withUnit(track.title, track.unit)), h("span", "muted", track.owner)];
        const fold = (): void => this.edit(() => (tracks.unfolded = toggled(tracks.unfolded, track.id)));
        const name =
            track.tracks.length > 0
                ? button(
                      { class: "track-name", "aria-expanded": String(tracks.unfolded.includes(track.id)) },
                      fold,
                      icon("chevron"),
                      ...words,
                  )
                : h("div", "track-name", ...words);
        name.title = [`${track.owner} · ${track.title}`, track.recordedName].join("\n").trim();
        const label = h("div", "track-head", name, this.values, !isLow(track) && this.resizeHandle());
        label.style.paddingLeft = `${20 + 12 * row.depth}px`;
        this.allowDragging(label);
        return label;
    }

    private tools(): HTMLElement {
        const { row } = this;
        const { track, siblings } = row;
        const { tracks } = this.session.state;
        const moveBy = (places: number): void =>
            this.edit(() => moveTrack(tracks, row, siblings.indexOf(track.id) + places));
        const items = [
            { label: "Move up", action: () => moveBy(-1) },
            { label: "Move down", action: () => moveBy(1) },
            { label: "Taller", action: () => this.resize(this.height * 2) },
            { label: "Shorter", action: () => this.resize(this.height / 2) },
        ];
        const more = iconButton("more", "Move or resize", () => openMenu(more, items, this.signal));
        const pin = iconButton("pin", row.isPinned ? "Unpin" : "Pin", () =>
            this.edit(() => (tracks.pinned = toggled(tracks.pinned, track.id))),
        );
        return h("div", "tools", more, pin);
    }

    private allowDragging(label: HTMLElement): void {
        const { row } = this;
        const type = "application/x-hws-track";
        label.draggable = true;
        label.addEventListener("dragstart", ({ dataTransfer }) => dataTransfer?.setData(type, row.track.id));
        label.addEventListener(
            "dragover",
            (event) => event.dataTransfer?.types.includes(type) && event.preventDefault(),
        );
        label.addEventListener("drop", ({ dataTransfer }) => {
            const id = dataTransfer?.getData(type) ?? "";
            if (row.siblings.includes(id))
                this.edit(() =>
                    moveTrack(
                        this.session.state.tracks,
                        { ...row, track: { ...row.track, id } },
                        row.siblings.indexOf(row.track.id),
                    ),
                );
        });
    }

    private resizeHandle(): HTMLElement {
        const handle = h("div", "track-resize");
        const heightAt = ({ clientY }: PointerEvent): number =>
            clamp(clientY - this.element.getBoundingClientRect().top, [folderHeight, highest]);
        handle.addEventListener("pointerdown", (event) => {
            event.preventDefault();
            handle.setPointerCapture(event.pointerId);
        });
        handle.addEventListener(
            "pointermove",
            (event) => handle.hasPointerCapture(event.pointerId) && place(this.element, { height: heightAt(event) }),
        );
        handle.addEventListener("pointerup", (event) => this.resize(heightAt(event)));
        return handle;
    }

    private plot(): HTMLElement {
        const { session } = this;
        const { track } = this.row;
        const prepare = async (): Promise<Paint> => {
            this.lines = await loadLines(session, track);
            return (painter, { width, height }) => {
                this.area = paintTrack(
                    painter,
                    session,
                    track,
                    this.lines,
                    { left: axisWidth, top: 4, width: width - axisWidth - endMargin, height: height - 7 },
                    chartColors(),
                );
                this.showValues();
                this.showMarks();
            };
        };
        const plot = followingCanvas(session, ["zoom", "notes"], prepare, this.signal);
        plot.append(this.marks);
        plot.addEventListener("pointermove", (event) => this.hover(event, plot));
        plot.addEventListener("pointerleave", hideTooltip);
        plot.addEventListener("wheel", (event) => this.zoomValues(event, plot), { passive: false });
        return plot;
    }

    private hover({ target, buttons, clientX, clientY }: PointerEvent, plot: HTMLElement): void {
        if (target !== plot && this.marks.contains(target as Node)) return;
        const time = this.area?.timeAt(clientX - plot.getBoundingClientRect().left) ?? NaN;
        const { owner, title, unit } = this.row.track;
        const stretches = ledgerLanes(this.session, this.row.track).flatMap(
            (lane) => lane.stretches.find((stretch) => contains(stretch.time, time)) ?? [],
        );
        if (buttons === 0 && stretches.length > 0) {
            const heading = stretches
                .map((one) => `${one.name}: ${lengthText(this.session, span(one.time))}`)
                .join("; ");
            showValuesAt({ heading, readings: [] }, clientX, clientY);
            return;
        }
        const readings = readingsAt(this.lines, time, true).map((reading) => ({
            ...reading,
            text: `${reading.text} ${unit}`.trimEnd(),
        }));
        if (buttons !== 0 || readings.length === 0) hideTooltip();
        else showValuesAt({ heading: `${owner} · ${title}`, readings }, clientX, clientY);
    }

    private zoomValues(event: WheelEvent, plot: HTMLElement): void {
        if (!this.area || !event.ctrlKey || !event.shiftKey) return;
        event.preventDefault();
        event.stopPropagation();
        const { y } = this.area;
        const share = shareOf(y, this.area.valueAt(event.clientY - plot.getBoundingClientRect().top));
        const factor = event.deltaY + event.deltaX > 0 ? 1.25 : 0.8;
        const key = trackZoomKey(this.row.track);
        this.session.setZoom(key, {
            ...this.session.zoomOf(key),
            y: [valueAt(y, share - share * factor), valueAt(y, share + (1 - share) * factor)],
        });
    }

    /** At the cursor. */
    private showValues(): void {
        const { cursor } = this.session;
        const parts: { text: string; color?: string }[] = cursor === null ? [] : readingsAt(this.lines, cursor, false);
        if (this.row.track.caveat) parts.unshift({ text: this.row.track.caveat });
        const lanes = ledgerLanes(this.session, this.row.track);
        if (lanes.length > 1)
            parts.push({ text: lanes.map(({ title }) => this.session.text(title)).join(" above "), color: "" });
        this.values.replaceChildren(
            ...parts.map(({ text, color = "" }) => {
                const part = h("span", "", text);
                part.style.setProperty("--color", color);
                return part;
            }),
        );
    }

    private showMarks(): void {
        const visible = visibleTime(this.session);
        const marks = this.row.track.marks.flatMap(({ message, time, urgency }) => {
            const [from, to] = time ?? visible;
            if (to < visible[0] || from > visible[1]) return [];
            const [left, right] = [from, to].map((end) => 100 * shareOf(visible, clamp(end, visible)));
            const sign = h("i", { role: "img", "aria-label": message }, urgency === "none" ? "i" : "!");
            attachTooltip(sign, message);
            return [place(h("span", `urgency-${urgency}`, sign), { left, width: time ? span([left, right]) : 0 }, "%")];
        });
        this.marks.replaceChildren(...marks);
    }
}
