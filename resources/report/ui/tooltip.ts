import type { Probe } from "../chart/figure";
import { colorDot, h, place, topLayer } from "./dom";

const mostReadings = 10;
const distance = 14;
const tooltip = h("div", { class: "tooltip", role: "tooltip", "aria-live": "polite" });

export function showTooltip({ heading, readings }: Probe, x: number, y: number): void {
    const rows = readings
        .slice(0, mostReadings)
        .map(({ label, text, color }) =>
            h("div", "reading", color ? colorDot(color) : null, h("span", "", label), h("b", "", text)),
        );
    const more = readings.length > mostReadings ? h("div", "muted", `and ${readings.length - mostReadings} more`) : "";
    tooltip.replaceChildren(h("div", "tooltip-heading", heading), ...rows, more);
    topLayer().append(tooltip);
    const { offsetWidth: width, offsetHeight: height } = tooltip;
    place(tooltip, {
        left: x + distance + width < innerWidth ? x + distance : Math.max(0, x - distance - width),
        top: y + distance + height < innerHeight ? y + distance : Math.max(0, y - distance - height),
    });
}

export function hideTooltip(): void {
    tooltip.remove();
}

export function attachTooltip(element: Element, text: string): void {
    element.addEventListener("pointermove", (event) => {
        const { clientX, clientY } = event as PointerEvent;
        showTooltip({ heading: text, readings: [] }, clientX, clientY);
    });
    element.addEventListener("pointerleave", hideTooltip);
}
