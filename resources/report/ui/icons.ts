import { button } from "./controls";
import { svg } from "./dom";

/** Strokes on a square of 16. */
const paths = {
    chevron: "M6 3.5 10.5 8 6 12.5",
    close: "M4 4l8 8M12 4l-8 8",
    copy: "M5.5 5.5h8v8h-8zM10.5 3v-.5h-8v8H3",
    download: "M8 2v8.5M4.5 7 8 10.5 11.5 7M2.5 13.5h11",
    expand: "M9.5 2.5h4v4M13.5 2.5 9.5 6.5M6.5 13.5h-4v-4M2.5 13.5l4-4",
    filter: "M2 3h12L9.5 8.5V13l-3-1.5v-3z",
    help: "M8 1.5a6.5 6.5 0 1 0 .01 0M6.2 6.4A1.8 1.8 0 1 1 8 8.2v1M8 11.4v.1",
    link: "M6.5 9.5l3-3M7 4.5l1.2-1.2a3.1 3.1 0 0 1 4.5 4.5L11.5 9M9 11.5l-1.2 1.2a3.1 3.1 0 0 1-4.5-4.5L4.5 7",
    more: "M8 3v.5M8 7.75v.5M8 12.5v.5",
    pin: "M2.5 13.5l4-4M4 7l5 5M9.5 2.5l4 4-5 4-3-3z",
    theme: "M13.5 9.5A6 6 0 0 1 6.5 2.5a6 6 0 1 0 7 7z",
    trash: "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.7 9h6.6l.7-9",
    warning: "M8 2 14.5 13.5h-13zM8 6.5v3.2M8 11.6v.1",
};

export type IconName = keyof typeof paths;

export function icon(name: IconName): SVGElement {
    return svg(
        "svg",
        { class: `icon icon-${name}`, viewBox: "0 0 16 16", "aria-hidden": "true" },
        svg("path", { d: paths[name] }),
    );
}

export function iconButton(name: IconName, label: string, onClick: () => void): HTMLButtonElement {
    return button({ class: "icon-button", title: label, "aria-label": label }, onClick, icon(name));
}
