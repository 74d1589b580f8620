import { h } from "./dom";
import { iconButton } from "./icons";
import { childLifetime } from "./lifetime";

export interface Dialog {
    element: HTMLDialogElement;
    /** Room for buttons beside the title. */
    tools: HTMLElement;
    /** Aborted when the dialog closes. */
    signal: AbortSignal;
}

/** Esc, its ✕ and a click outside close it. */
export function openDialog(title: string, className: string, parent: AbortSignal): Dialog {
    const lifetime = childLifetime(parent);
    const tools = h("div", "tools");
    const close = iconButton("close", "Close", () => element.close());
    const header = h("header", "", h("h2", "", title), tools, close);
    const element = h("dialog", { class: className, "aria-label": title }, header);
    element.addEventListener("close", () => lifetime.abort());
    // On the press, since a drag that merely ends outside is no click there.
    element.addEventListener("pointerdown", ({ target, clientX, clientY }) => {
        const { left, right, top, bottom } = element.getBoundingClientRect();
        const isOutside = clientX < left || clientX > right || clientY < top || clientY > bottom;
        if (target === element && isOutside) element.close();
    });
    lifetime.signal.addEventListener("abort", () => element.remove());
    document.body.append(element);
    element.showModal();
    return { element, tools, signal: lifetime.signal };
}
