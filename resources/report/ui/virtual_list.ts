import { h } from "./dom";
import { nextFrame, trackDrawing } from "./drawn";
import { childLifetime } from "./lifetime";

export interface VirtualRow {
    /** A row whose key stays keeps its elements. */
    key: string;
    /** Rows of one kind are taken to be as high as the first that was measured. */
    kind: string;
    estimatedHeight: number;
    render(signal: AbortSignal): HTMLElement;
}

interface MountedRow {
    element: HTMLElement;
    lifetime: AbortController;
}

/** What was measured. A list that starts from those of an earlier one has its rows in the same places. */
export type RowHeights = Record<"ofRow" | "ofKind", Map<string, number>>;

export function noHeights(): RowHeights {
    return { ofRow: new Map(), ofKind: new Map() };
}

/** Enough for the Tab key to find the next row. */
const overscanPixels = 120;

/** A column of rows, of which only those on screen exist. It must be the only content of its scroller. */
export class VirtualList {
    readonly element = h("div", "rows");

    private rows: VirtualRow[] = [];
    /** One more than there are rows. */
    private tops = [0];

    private readonly mounted = new Map<string, MountedRow>();
    private readonly observer = new ResizeObserver(() => this.scheduleUpdate());
    private isUpdateScheduled = false;

    constructor(
        private readonly scroller: HTMLElement,
        private readonly signal: AbortSignal,
        private readonly heights = noHeights(),
    ) {
        scroller.addEventListener("scroll", () => this.update(), { signal, passive: true });
        this.observer.observe(scroller);
        signal.addEventListener("abort", () => this.observer.disconnect());
    }

    setRows(rows: VirtualRow[]): void {
        this.rows = rows;
        this.sumHeights();
        this.update();
    }

    scrollTo(row: number): void {
        this.scroller.scrollTop = this.tops[row];
        this.update();
    }

    /** Changing sizes inside an observer's callback would make the browser report a loop. */
    private scheduleUpdate(): void {
        if (this.isUpdateScheduled) return;
        this.isUpdateScheduled = true;
        const update = (): void => {
            this.isUpdateScheduled = false;
            this.update();
        };
        trackDrawing(nextFrame().then(update));
    }

    private heightOf({ key, kind, estimatedHeight }: VirtualRow): number {
        return this.heights.ofRow.get(key) ?? this.heights.ofKind.get(kind) ?? estimatedHeight;
    }

    private sumHeights(): void {
        let top = 0;
        this.tops = [0, ...this.rows.map((row) => (top += this.heightOf(row)))];
        this.element.style.height = `${top}px`;
    }

    private rowAt(y: number): number {
        const next = this.tops.findIndex((top) => top > y);
        return Math.max(0, next < 0 ? this.rows.length - 1 : next - 1);
    }

    private update(): void {
        if (this.signal.aborted) return;
        const { scrollTop, clientHeight, scrollHeight } = this.scroller;
        const first = this.rowAt(scrollTop - overscanPixels);
        const shown = this.rows.slice(first, this.rowAt(scrollTop + clientHeight + overscanPixels) + 1);
        this.mount(shown);
        this.element.style.paddingTop = `${this.tops[first]}px`;
        if (!this.measure(shown)) return;

        // What the reader is looking at must not move when the rows above it turn out higher than estimated.
        const anchor = this.rowAt(scrollTop);
        const intoAnchor = scrollTop - this.tops[anchor];
        const isAtEnd = scrollTop > 0 && scrollTop + clientHeight >= scrollHeight - 1;
        this.sumHeights();
        const wanted = isAtEnd ? this.scroller.scrollHeight : this.tops[anchor] + intoAnchor;
        if (wanted !== scrollTop) this.scroller.scrollTop = wanted;
        this.update();
    }

    private mount(shown: VirtualRow[]): void {
        const keys = new Set(shown.map(({ key }) => key));
        for (const [key, { element, lifetime }] of this.mounted) {
            if (keys.has(key)) continue;
            // The keys would otherwise go to the body, which does not scroll.
            if (element.contains(document.activeElement)) this.scroller.focus({ preventScroll: true });
            lifetime.abort();
            this.observer.unobserve(element);
            element.remove();
            this.mounted.delete(key);
        }
        let next = this.element.firstElementChild;
        for (const row of shown) {
            const { element } = this.mounted.get(row.key) ?? this.render(row);
            if (element === next) next = next.nextElementSibling;
            else this.element.insertBefore(element, next);
        }
    }

    private render(row: VirtualRow): MountedRow {
        const lifetime = childLifetime(this.signal);
        const mounted = { element: row.render(lifetime.signal), lifetime };
        this.mounted.set(row.key, mounted);
        this.observer.observe(mounted.element);
        return mounted;
    }

    /** Says whether any height was a surprise. */
    private measure(shown: VirtualRow[]): boolean {
        let hasChanged = false;
        for (const row of shown) {
            const height = this.mounted.get(row.key)?.element.offsetHeight ?? 0;
            if (height === 0) continue;
            hasChanged ||= height !== this.heightOf(row);
            this.heights.ofRow.set(row.key, height);
            if (!this.heights.ofKind.has(row.kind)) this.heights.ofKind.set(row.kind, height);
        }
        return hasChanged;
    }
}
