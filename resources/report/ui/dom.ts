// Builds elements. Strings become text nodes, never markup.

export type Attributes = Record<string, string | number | undefined>;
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
