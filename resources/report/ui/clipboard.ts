import { h } from "./dom";
import { openDialog } from "./dialog";
import { confirmDone } from "./notice";

/** Pages served over plain HTTP have no clipboard, and a browser may deny it. The text is then shown, selected. */
export async function copyText(text: string, what: string, signal: AbortSignal): Promise<void> {
    try {
        await navigator.clipboard.writeText(text);
        confirmDone(`${what} copied`);
    } catch {
        const field = h("textarea", { readonly: "", rows: 6, "aria-label": what }, text);
        openDialog(`${what}: press Ctrl+C to copy`, "small", signal).element.append(field);
        field.focus();
        field.select();
    }
}
