/** Remembers how far each tab was scrolled, and the long boxes inside it. */
export class ScrollMemory {
    private readonly positions = new Map<string, number[]>();
    private shown: string | undefined;

    constructor(private readonly content: HTMLElement) {}

    /** Before the content goes. */
    leave(): void {
        if (this.shown === undefined) return;
        this.positions.set(
            this.shown,
            this.scrollers().map(({ scrollTop }) => scrollTop),
        );
    }

    /** Once the tab is there. One that has scrolled itself, to the target of a link, stays where it is. */
    enter(tab: string, hasTarget: boolean): void {
        this.shown = tab;
        const positions = hasTarget ? undefined : this.positions.get(tab);
        if (positions) this.scrollers().forEach((scroller, index) => (scroller.scrollTop = positions.at(index) ?? 0));
    }

    private scrollers(): Element[] {
        return [this.content, ...this.content.querySelectorAll(".table-holder, .track-rows, .other-tracks")];
    }
}
