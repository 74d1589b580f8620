import type { Payload } from "../data/payload";
import type { RunText } from "../data/references";
import type { Range, Zoom } from "./range";
import type { State } from "./state";

export const stateTopics = [
    "tab",
    "runs",
    "filters",
    "zoom",
    "customPlots",
    "heatmap",
    "mark",
    "notes",
    "tracks",
] as const;
export type Topic = (typeof stateTopics)[number] | "cursor" | "theme";

/** The data, the reader's choices, and word of their changes. */
export class Session {
    /** The time under the pointer, in whichever chart. */
    cursor: number | null = null;
    /** The chart that the next chart tab scrolls to. */
    target: number | null = null;

    private readonly events = new EventTarget();

    constructor(
        readonly data: Payload,
        readonly state: State,
    ) {}

    on(topics: readonly Topic[], listener: () => void, signal: AbortSignal): void {
        for (const topic of topics) this.events.addEventListener(topic, listener, { signal });
    }

    /** Calls the listener now, too. */
    follow(topics: readonly Topic[], listener: () => void, signal: AbortSignal): void {
        this.on(topics, listener, signal);
        listener();
    }

    changed(...topics: Topic[]): void {
        for (const topic of topics) this.events.dispatchEvent(new Event(topic));
    }

    get isComparison(): boolean {
        return this.data.runs.length > 1;
    }

    text(text: RunText): string {
        if (typeof text === "string") return text;
        return text.map((part) => (typeof part === "string" ? part : this.state.runs[part].label)).join("");
    }

    /** `key` tells one chart from the others. */
    zoomOf(key: string): Zoom {
        const own = this.state.ownZooms.get(key) ?? { x: null, y: null };
        return this.state.linkedZoom ? { x: this.state.zoom, y: own.y } : own;
    }

    setZoom(key: string, zoom: Zoom): void {
        const { state } = this;
        const own = state.linkedZoom ? { x: null, y: zoom.y } : zoom;
        if (state.linkedZoom) state.zoom = zoom.x;
        if (own.x || own.y) state.ownZooms.set(key, own);
        else state.ownZooms.delete(key);
        this.changed("zoom");
    }

    resetValueZoom(key: string): void {
        this.setZoom(key, { ...this.zoomOf(key), y: null });
    }

    /** For a chart that lasts only as long as its dialog. */
    forgetZoomAfter(key: string, signal: AbortSignal): void {
        signal.addEventListener("abort", () => {
            this.state.ownZooms.delete(key);
            this.changed("zoom");
        });
    }

    resetZooms(): void {
        this.state.zoom = null;
        this.state.ownZooms.clear();
        this.changed("zoom");
    }

    setMark(mark: Range | null): void {
        this.state.mark = mark;
        this.changed("mark");
    }

    setCursor(time: number | null): void {
        this.cursor = time;
        this.changed("cursor");
    }
}
