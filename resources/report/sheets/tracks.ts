// The rows that bars and timelines share: a label, a track along one axis, and a figure.

import { roundTicks } from "../chart/ticks";
import { shareOf, span, type Range } from "../model/range";
import { h, place } from "../ui/dom";

const mostTicks = 6;

export function onTrack(element: HTMLElement, axis: Range, part: Range): HTMLElement {
    return place(element, { left: 100 * shareOf(axis, part[0]), width: (100 * span(part)) / span(axis) }, "%");
}

export function trackLabel(text: string): HTMLElement {
    return h("span", { class: "track-label", title: text }, text);
}

export function trackAxis(axis: Range, title: string): HTMLElement {
    const ticks = roundTicks(axis, mostTicks).map(({ value, label }) =>
        place(h("span", "", label), { left: 100 * shareOf(axis, value) }, "%"),
    );
    return h("div", "bar-row track-axis", h("span"), h("div", "", h("div", "ticks", ...ticks), title));
}

/** In characters, for the style sheet to size a column by. */
export function longest(texts: string[]): string {
    return String(texts.reduce((most, text) => Math.max(most, text.length), 0));
}
