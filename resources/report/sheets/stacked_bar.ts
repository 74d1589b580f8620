import type { Table } from "../data/sheet";
import { h, place } from "../ui/dom";
import { attachTooltip } from "../ui/tooltip";
import { linked, type SheetContext } from "./context";

/** The bars of one column of the table, side by side. */
export function stackedBar(context: SheetContext, { rows }: Table, column: number): HTMLElement {
    const pieces = rows.map(({ cells, link }) => {
        const { text, bar = 0, barColor = "" } = cells[column];
        const [name, share] = [cells[0].text, text].map((words) => context.session.text(words));
        const piece = linked(context, link, "piece", h("span", "name", name), h("span", "share", share));
        piece.style.setProperty("--color", barColor);
        piece.ariaLabel = `${name} ${share}`;
        attachTooltip(piece, piece.ariaLabel);
        return place(piece, { width: 100 * bar }, "%");
    });
    return h("div", "stacked-bar", ...pieces);
}
