import { openDialog } from "./dialog";
import { h } from "./dom";

const controls = [
    ["Drag", "Zoom to a time range. Drag up or down as well to zoom the values."],
    ["Ctrl + drag", "Pan"],
    ["Shift + drag", "Measure a range. On the Timeline, any drag does."],
    ["W  A  S  D  N", "On the Timeline: zoom in, pan left, zoom out, pan right, add a note"],
    ["Ctrl + wheel", "Zoom at the pointer"],
    ["Double click, Ctrl + 0", "Reset the zoom"],
    ["+  −  ←  →  0", "In a focused chart: zoom in, zoom out, pan, reset"],
    ["Enter", "Expand the focused chart"],
    ["Ctrl + C", "In a table: copy the focused row, or else all"],
    ["[  ]", "Previous and next tab"],
    ["/", "Search the filters. Enter shows only what was found."],
    ["T", "Switch between the light and the dark theme"],
    ["?", "This help"],
];

export function openHelp(signal: AbortSignal): void {
    const rows = controls.flatMap(([keys, meaning]) => [h("dt", "", h("kbd", "", keys)), h("dd", "", meaning)]);
    const licences = h("pre", "", document.getElementById("licences")?.textContent ?? "");
    openDialog("Mouse and keyboard", "small", signal).element.append(
        h("dl", "help", ...rows),
        h("details", "", h("summary", "", "Licences of the libraries in this page"), licences),
    );
}
