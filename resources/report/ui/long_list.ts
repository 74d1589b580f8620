import { fixedNumber } from "../model/format";
import { button } from "./controls";
import { h } from "./dom";

const laterBatch = 500;

/** Fills `parent` with the first items, and gives a button for the rest, so that thousands cost nothing unseen. */
export function fillGradually<T>(
    parent: Element,
    items: readonly T[],
    firstBatch: number,
    render: (item: T, index: number) => Node,
): HTMLElement {
    let shown = 0;
    const more = button("text-button", () => showMore(laterBatch));
    const holder = h("div", "more", more);
    const showMore = (count: number): void => {
        parent.append(...items.slice(shown, shown + count).map((item, index) => render(item, shown + index)));
        shown = Math.min(items.length, shown + count);
        const left = items.length - shown;
        holder.hidden = left === 0;
        more.textContent =
            left > laterBatch ? `Show ${laterBatch} more of ${fixedNumber(left, 0)}` : `Show ${left} more`;
    };
    parent.replaceChildren();
    showMore(firstBatch);
    return holder;
}
