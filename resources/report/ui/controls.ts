// Buttons and fields.

import { h, type Attributes, type Child } from "./dom";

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

export function allOrNone(what: string, set: (isOn: boolean) => void): HTMLElement {
    const choice = (label: string, isOn: boolean): HTMLElement =>
        button({ class: "text-button", "aria-label": `${what}: ${label}` }, () => set(isOn), label);
    return h("span", "all-or-none", choice("all", true), choice("none", false));
}
