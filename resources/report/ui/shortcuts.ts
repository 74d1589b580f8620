/** `actions` go by the key in lower case. They rest while the reader types, or a dialog is open. */
export function listenForShortcuts(actions: Map<string, () => void>, signal: AbortSignal): void {
    const onKey = (event: KeyboardEvent): void => {
        const isTyping =
            event.target instanceof Element && event.target.matches("input:not([type=checkbox]), select, textarea");
        // AltGr, which some keyboards need for brackets, arrives as Ctrl with Alt.
        const isBrowserKey = event.metaKey || (event.ctrlKey && !event.altKey);
        const action = actions.get(event.key.toLowerCase());
        if (!action || isTyping || isBrowserKey || document.querySelector("dialog[open]")) return;
        event.preventDefault();
        action();
    };
    document.addEventListener("keydown", onKey, { signal });
}
