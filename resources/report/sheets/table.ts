import type { Cell, Table, TableRow } from "../data/sheet";
import { clipboardCell, onOneLine } from "../export/cells";
import { dash, withUnit } from "../model/format";
import { copyText } from "../ui/clipboard";
import { button, searchField } from "../ui/controls";
import { h, place } from "../ui/dom";
import { iconButton } from "../ui/icons";
import { fillGradually } from "../ui/long_list";
import type { SheetContext } from "./context";
import { naturalOrder } from "../model/text_rules";

const firstRows = 100;
const mostRowsSeenAtAGlance = 15;
const longestUnwrappedText = 40;

/** The order that the reader chose, which outlasts the elements. */
const orders = new WeakMap<Table, { column: number; isDescending: boolean }>();

export class SheetTable {
    readonly element = h("div", "table-holder");
    readonly copyButton = iconButton(
        "copy",
        "Copy table",
        () => void copyText(this.text(), "Table", this.context.signal),
    );
    /** Only a long table has one. */
    readonly search: HTMLElement | false;

    private query = "";
    private readonly isNumeric: boolean[];
    private readonly headings: HTMLElement[];
    private readonly body = h("tbody");
    private more: HTMLElement = h("div");
    private rows: TableRow[] = [];

    constructor(
        private readonly context: SheetContext,
        private readonly table: Table,
    ) {
        this.isNumeric = table.columns.map((_, column) =>
            table.rows.some(({ cells }) => typeof cells.at(column)?.value === "number"),
        );
        this.headings = table.columns.map((name, column) =>
            h(
                "th",
                this.alignment(column),
                button({ title: "Sort" }, () => this.sortBy(column), context.session.text(name)),
            ),
        );
        this.search =
            table.rows.length > mostRowsSeenAtAGlance &&
            searchField("Search the rows", (query) => {
                this.query = query;
                this.showRows();
            });
        this.element.append(h("table", "", h("thead", "", h("tr", "", ...this.headings)), this.body), this.more);
        this.element.addEventListener("keydown", (event) => this.copyByKey(event));
        this.showRows();
    }

    /** The focused row, or else all. Text that the reader has selected is left to the browser. */
    private copyByKey(event: KeyboardEvent): void {
        if (event.key !== "c" || !(event.ctrlKey || event.metaKey) || getSelection()?.isCollapsed === false) return;
        event.preventDefault();
        const place = [...this.body.rows].findIndex((row) => row === event.target);
        const lines = this.text().split("\n");
        const [text, what] = place < 0 ? [this.text(), "Table"] : [`${lines[0]}\n${lines[place + 1]}\n`, "Row"];
        void copyText(text, what, this.context.signal);
    }

    private alignment(column: number): string {
        return this.isNumeric[column] ? "number" : "";
    }

    /** Ascending, descending, and then as it came. */
    private sortBy(column: number): void {
        const order = orders.get(this.table);
        if (order?.column === column && order.isDescending) orders.delete(this.table);
        else orders.set(this.table, { column, isDescending: order?.column === column });
        this.showRows();
    }

    /** Missing values come last in either direction. */
    private sorted(column: number, sign: number): TableRow[] {
        const valueOf = ({ cells }: TableRow): number => cells.at(column)?.value ?? NaN;
        const textOf = ({ cells }: TableRow): string => this.context.session.text(cells.at(column)?.text ?? "");
        const isNumeric = this.isNumeric[column];
        const isMissing = (row: TableRow): boolean =>
            isNumeric ? Number.isNaN(valueOf(row)) : ["", dash].includes(textOf(row));
        return [...this.table.rows].sort((a, b) => {
            if (isMissing(a) || isMissing(b)) return Number(isMissing(a)) - Number(isMissing(b));
            return sign * (isNumeric ? valueOf(a) - valueOf(b) : naturalOrder(textOf(a), textOf(b)));
        });
    }

    private showRows(): void {
        const order = orders.get(this.table);
        const direction = order?.isDescending ? "descending" : "ascending";
        const isFound = ({ text }: Cell): boolean => this.context.session.text(text).toLowerCase().includes(this.query);
        const ordered = order ? this.sorted(order.column, order.isDescending ? -1 : 1) : this.table.rows;
        this.rows = ordered.filter(({ cells }) => cells.some(isFound));
        this.headings.forEach((heading, column) => (heading.ariaSort = column === order?.column ? direction : null));
        const more = fillGradually(this.body, this.rows, firstRows, (row) => this.row(row));
        this.more.replaceWith(more);
        this.more = more;
    }

    private row({ cells, link }: TableRow): HTMLElement {
        const row = h("tr", { tabindex: "-1" }, ...cells.map((cell, column) => this.cell(cell, column)));
        const action = this.context.actionOf(link);
        if (!action) return row;
        Object.assign(row, { className: "linked", tabIndex: 0 });
        // Selecting a figure to copy it ends in a click too.
        row.addEventListener("click", () => {
            if (getSelection()?.isCollapsed !== false) action();
        });
        row.addEventListener("keydown", ({ key }) => {
            if (key === "Enter") action();
        });
        return row;
    }

    private cell({ text, mark, bar, barColor }: Cell, column: number): HTMLElement {
        const filling = bar === undefined ? undefined : place(h("i"), { width: 100 * bar }, "%");
        if (barColor !== undefined) filling?.style.setProperty("--fill", `${barColor}80`);
        const words = this.context.session.text(text);
        return h(
            "td",
            [
                this.alignment(column),
                mark,
                bar !== undefined && "with-bar",
                words.length > longestUnwrappedText && "prose",
            ]
                .filter(Boolean)
                .join(" "),
            filling !== undefined && h("span", "cell-bar", filling),
            mark !== undefined && h("small", "mark", mark),
            words,
        );
    }

    private text(): string {
        const { session } = this.context;
        // A cell with a value starts with core's own number, to which a sign belongs. Its unit may come from a file.
        const { columns, units, intervalUnits } = this.table;
        const cellText = ({ text, value }: Cell, column: number): string =>
            units[column] === null
                ? (value === null ? clipboardCell : onOneLine)(session.text(text))
                : String(value ?? "");
        const headings = columns.flatMap((name, column) => {
            const ends = intervalUnits[column];
            return [
                withUnit(session.text(name), units[column] ?? ""),
                ...(ends === null ? [] : ["low", "high"].map((end) => withUnit(`${session.text(name)}, ${end}`, ends))),
            ];
        });
        const withInterval = (cell: Cell, column: number): string[] => [
            cellText(cell, column),
            ...(intervalUnits[column] === null ? [] : (cell.interval?.map(String) ?? ["", ""])),
        ];
        const isIncomplete = ({ cells }: TableRow): boolean => cells.some((cell) => cell.isIncomplete);
        const hasIncomplete = this.rows.some(isIncomplete);
        const lines = [
            [...headings.map(clipboardCell), ...(hasIncomplete ? ["Complete"] : [])],
            ...this.rows.map((row) => [
                ...row.cells.flatMap(withInterval),
                ...(hasIncomplete ? [isIncomplete(row) ? "no" : "yes"] : []),
            ]),
        ];
        return lines.map((cells) => `${cells.join("\t")}\n`).join("");
    }
}
