import { button } from "./controls";
import { h, place, topLayer } from "./dom";
import { childLifetime } from "./lifetime";
import { attempt } from "./notice";

export interface MenuItem {
    label: string;
    action: () => unknown;
}

/** It closes on a choice, on Esc or Tab, on a press elsewhere, and when its anchor's lifetime ends. */
export function openMenu(anchor: HTMLElement, items: MenuItem[], parent: AbortSignal): void {
    const lifetime = childLifetime(parent);
    const { signal } = lifetime;
    const close = (): void => lifetime.abort();
    signal.addEventListener("abort", () => menu.remove());
    const leave = (): void => {
        close();
        anchor.focus();
    };
    const choose = ({ action }: MenuItem): void => {
        leave();
        attempt(action);
    };
    const buttons = items.map((item) => button({ role: "menuitem" }, () => choose(item), item.label));
    const menu = topLayer().appendChild(h("div", { class: "menu", role: "menu" }, ...buttons));

    const { right, top, bottom } = anchor.getBoundingClientRect();
    const fitsBelow = bottom + menu.offsetHeight < innerHeight;
    place(menu, { left: Math.max(0, right - menu.offsetWidth), top: fitsBelow ? bottom : top - menu.offsetHeight });
    buttons[0].focus({ preventScroll: true });

    menu.addEventListener("keydown", (event) => {
        const position = buttons.findIndex((item) => item === event.target);
        if (event.key === "ArrowDown") buttons[(position + 1) % buttons.length].focus();
        else if (event.key === "ArrowUp") buttons.at(position - 1)?.focus();
        else if (event.key === "Escape" || event.key === "Tab") leave();
        else return;
        event.preventDefault();
    });
    const closeFromOutside = ({ target }: Event): void => {
        if (!menu.contains(target as Node)) close();
    };
    for (const type of ["pointerdown", "wheel"]) document.addEventListener(type, closeFromOutside, { signal });
}
