// Builds elements. Strings become text nodes, never markup.

type Attributes = Record<string, string | number | undefined>;
/** Null and false stand for a child that is left out. */
export type Child = Node | string | null | false;

function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
    for (const [name, value] of Object.entries(attributes))
        if (value !== undefined) element.setAttribute(name, String(value));
    for (const child of children) if (child) element.append(child);
    return element;
}

/** A string in place of the attributes is the class. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    attributes: Attributes | string = {},
    ...children: Child[]
): HTMLElementTagNameMap[Tag] {
    const named = typeof attributes === "string" ? { class: attributes || undefined } : attributes;
    return fill(document.createElement(tag), named, children);
}

export function svg(tag: string, attributes: Attributes, ...children: Child[]): SVGElement {
    return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(attributes: Attributes | string, onClick: () => void, ...children: Child[]): HTMLButtonElement {
    const element = h("button", attributes, ...children);
    element.addEventListener("click", onClick);
    return element;
}

export function checkbox(checked: boolean, onChange: (checked: boolean) => void, name?: string): HTMLInputElement {
    const box = h("input", { type: "checkbox", "aria-label": name });
    box.checked = checked;
    box.addEventListener("change", () => onChange(box.checked));
    return box;
}

export function searchField(name: string, onInput: (lowerCaseQuery: string) => void): HTMLInputElement {
    const field = h("input", { type: "search", placeholder: name, "aria-label": name });
    field.addEventListener("input", () => onInput(field.value.trim().toLowerCase()));
    return field;
}

export function dropDown<T>(
    choices: readonly (readonly [value: T, label: string])[],
    current: T,
    onChange: (value: T) => void,
): HTMLSelectElement {
    const select = h("select", {}, ...choices.map(([, label]) => h("option", {}, label)));
    select.selectedIndex = Math.max(
        0,
        choices.findIndex(([value]) => value === current),
    );
    select.addEventListener("change", () => onChange(choices[select.selectedIndex][0]));
    return select;
}

export function labelled(label: string, control: HTMLElement): HTMLLabelElement {
    control.ariaLabel = label;
    return h("label", "field", h("span", "", label), control);
}

export function colorDot(color: string): HTMLElement {
    const dot = h("span", "dot");
    dot.style.backgroundColor = color;
    return dot;
}

/** Sets lengths in pixels, or in the given unit. */
export function place(
    element: HTMLElement,
    box: Partial<Record<"left" | "top" | "width" | "height", number>>,
    unit = "px",
): HTMLElement {
    for (const [name, length] of Object.entries(box)) element.style.setProperty(name, `${length}${unit}`);
    return element;
}

/** What must float above everything belongs in the open dialog, if there is one. */
export function topLayer(): Element {
    return [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
}

/** Ends with its parent, or earlier. */
export function childLifetime(parent: AbortSignal): AbortController {
    const child = new AbortController();
    parent.addEventListener("abort", () => child.abort(), { signal: child.signal });
    return child;
}

export function setMembership<T>(set: Set<T>, item: T, isMember: boolean): void {
    if (isMember) set.add(item);
    else set.delete(item);
}

export function errorText(error: unknown): string {
    return error instanceof Error ? error.message : String(error);
}
