import type { FilterBranch } from "../data/payload";
import type { Session } from "../model/session";
import { setMembership } from "../model/state";
import { allOrNone, checkbox, searchField } from "./controls";
import { colorDot, h } from "./dom";
import { iconButton } from "./icons";
import { fillGradually } from "./long_list";
import { matchesSearch } from "../model/text_rules";

export interface FilterTreeOptions {
    title: string;
    searchLabel: string;
    branches: FilterBranch[];
    labelOf(leaf: number): string;
    colorOf?(leaf: number): string;
    /** For the tooltip. The search finds them too. */
    otherNamesOf(leaf: number): string;
    /** Part of the state, which the tree edits. */
    hidden: Set<number>;
    startsOpen: boolean;
}

const firstBranches = 200;

function leavesOf(branches: FilterBranch[]): number[] {
    return branches.flatMap(({ leaves }) => leaves);
}

export class FilterTree {
    readonly element: HTMLElement;

    private readonly body = h("div", "tree");
    /** The leaves that each box on screen stands for. */
    private readonly boxes = new Map<HTMLInputElement, number[]>();
    private matches: FilterBranch[] = [];

    constructor(
        private readonly session: Session,
        private readonly options: FilterTreeOptions,
        signal: AbortSignal,
    ) {
        // During a search, these act on what was found.
        const everything = allOrNone(options.title, (isOn) => this.tick(leavesOf(this.matches), isOn));
        const search = searchField(options.searchLabel, (query) => this.search(query));
        search.addEventListener("keydown", ({ key }) => {
            if (key === "Enter" && search.value !== "" && this.matches.length > 0) this.tickOnlyMatches();
        });
        const heading = h("header", "", h("h2", "", options.title), everything);
        this.element = h("section", { class: "panel filter", "aria-label": options.title }, heading, search, this.body);
        this.search("");
        session.on(["filters"], () => this.boxes.forEach((leaves, box) => this.showTicks(box, leaves)), signal);
    }

    private search(query: string): void {
        const { branches, startsOpen } = this.options;
        const isMatch = (title: string, leaf: number): boolean =>
            matchesSearch(`${title}.${this.options.labelOf(leaf)}`, query, this.options.otherNamesOf(leaf));
        this.matches = branches
            .map(({ title, leaves }) => ({ title, leaves: leaves.filter((leaf) => isMatch(title, leaf)) }))
            .filter(({ leaves }) => leaves.length > 0);
        this.boxes.clear();
        const list = h("div");
        const more = fillGradually(list, this.matches, firstBranches, (branch) =>
            this.branch(branch, startsOpen || query !== ""),
        );
        this.body.replaceChildren(list, this.matches.length > 0 ? more : h("p", "muted", "Nothing matches."));
    }

    private branch({ title, leaves }: FilterBranch, startsOpen: boolean): HTMLElement {
        const leafRows = (): HTMLElement[] =>
            leaves.map((leaf) =>
                this.row(
                    this.options.labelOf(leaf),
                    [leaf],
                    this.options.otherNamesOf(leaf),
                    this.options.colorOf?.(leaf),
                ),
            );
        if (title === "") return h("div", "", ...leafRows());

        const children = h("div", "leaves");
        const setOpen = (isOpen: boolean): void => {
            if (isOpen && !children.hasChildNodes()) children.append(...leafRows());
            children.hidden = !isOpen;
            toggle.ariaExpanded = String(isOpen);
        };
        const toggle = iconButton("chevron", `Expand or collapse ${title}`, () =>
            setOpen(toggle.ariaExpanded !== "true"),
        );
        setOpen(startsOpen);
        return h("div", "", h("div", "branch", toggle, this.row(title, leaves)), children);
    }

    private row(label: string, leaves: number[], title = label, color?: string): HTMLElement {
        const box = checkbox(true, (isOn) => this.tick(leaves, isOn));
        this.boxes.set(box, leaves);
        this.showTicks(box, leaves);
        return h(
            "label",
            { class: "choice", title },
            box,
            color !== undefined && colorDot(color),
            h("span", "", label),
        );
    }

    private showTicks(box: HTMLInputElement, leaves: number[]): void {
        const hiddenCount = leaves.filter((leaf) => this.options.hidden.has(leaf)).length;
        box.checked = hiddenCount === 0;
        box.indeterminate = hiddenCount > 0 && hiddenCount < leaves.length;
    }

    private tickOnlyMatches(): void {
        for (const leaf of leavesOf(this.options.branches)) this.options.hidden.add(leaf);
        this.tick(leavesOf(this.matches), true);
    }

    private tick(leaves: number[], isOn: boolean): void {
        for (const leaf of leaves) setMembership(this.options.hidden, leaf, !isOn);
        this.session.changed("filters");
    }
}
