import { h, topLayer } from "./dom";
import { iconButton } from "./icons";
import { button } from "./controls";

const confirmationMilliseconds = 3500;
let current: HTMLElement | undefined;

export function dismissNotice(): void {
    current?.remove();
}

function showNotice(text: string, role: "status" | "alert"): HTMLElement {
    dismissNotice();
    const notice = h("div", { class: `notice ${role}`, role }, h("span", "", text));
    notice.append(iconButton("close", "Dismiss", () => notice.remove()));
    current = topLayer().appendChild(notice);
    return notice;
}

export function confirmDone(text: string): void {
    const notice = showNotice(text, "status");
    setTimeout(() => notice.remove(), confirmationMilliseconds);
}

export function offerUndo(text: string, undo: () => void): void {
    const notice = showNotice(text, "status");
    const onClick = (): void => {
        notice.remove();
        undo();
    };
    notice.lastElementChild?.before(button("text-button", onClick, "Undo"));
}

/** It stays until it is dismissed. */
export function showProblem(text: string): void {
    showNotice(text, "alert");
}

/** Runs what the reader asked for, and says why if it fails. */
export function attempt(action: () => unknown): void {
    new Promise((resolve) => resolve(action())).catch((error: unknown) => showProblem(errorText(error)));
}

export function errorText(error: unknown): string {
    return error instanceof Error ? error.message : String(error);
}
