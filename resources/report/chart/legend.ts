import { h, svg } from "../ui/dom";
import type { LegendEntry } from "./figure";
import { dashPattern } from "./painter";

export function swatch({ color, dash, isFilled }: Omit<LegendEntry, "label">): SVGElement {
    const stroke = {
        stroke: color,
        "stroke-width": isFilled ? 10 : 2.5,
        "stroke-dasharray": dashPattern(dash).join(" "),
    };
    return svg(
        "svg",
        { class: "swatch", viewBox: "0 0 16 10", "aria-hidden": "true" },
        svg("path", { d: "M0 5h16", ...stroke }),
    );
}

export function legend(entries: readonly LegendEntry[]): HTMLElement {
    return h("div", "legend", ...entries.map((entry) => h("span", "", swatch(entry), h("span", "", entry.label))));
}
