import type { Colors } from "../chart/figure";
import type { Session } from "../model/session";

const storageKey = "hws-report.v1.theme";
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

export const paperColors: Colors = { background: "#ffffff", text: "#000000", muted: "#444444", grid: "#e4e4e4" };

let colors: Colors | undefined;
let chosen: string | null = null;

function systemTheme(): string {
    return systemIsDark.matches ? "dark" : "light";
}

/** Browsers may deny a local file its storage. The choice then lasts until the page closes. */
function withStorage(use: (storage: Storage) => void): void {
    try {
        use(localStorage);
    } catch (error) {
        if (!(error instanceof DOMException)) throw error;
    }
}

function apply(): void {
    document.documentElement.dataset.theme = chosen ?? systemTheme();
    colors = undefined;
}

export function startTheme(): void {
    withStorage((storage) => (chosen = storage.getItem(storageKey)));
    systemIsDark.addEventListener("change", apply);
    apply();
}

export function onSystemThemeChange(listener: () => void, signal: AbortSignal): void {
    systemIsDark.addEventListener("change", listener, { signal });
}

/** Switching back to the system's theme follows the system again. */
export function switchTheme(session: Session): void {
    const next = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
    chosen = next === systemTheme() ? null : next;
    withStorage((storage) => (chosen ? storage.setItem(storageKey, chosen) : storage.removeItem(storageKey)));
    apply();
    session.changed("theme");
}

export function chartColors(): Colors {
    const read = (name: string): string => getComputedStyle(document.documentElement).getPropertyValue(name).trim();
    colors ??= { background: read("--surface"), text: read("--text"), muted: read("--muted"), grid: read("--grid") };
    return colors;
}
