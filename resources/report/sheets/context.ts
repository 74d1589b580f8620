import type { Link } from "../data/references";
import type { Session } from "../model/session";
import type { LinkAction } from "../tabs/links";
import { button } from "../ui/controls";
import { h, type Child } from "../ui/dom";

export interface SheetContext {
    session: Session;
    actionOf: LinkAction;
    signal: AbortSignal;
}

/** A button where the link leads anywhere, and otherwise plain content. */
export function linked(
    { actionOf }: SheetContext,
    link: Link | undefined,
    className: string,
    ...children: Child[]
): HTMLElement {
    const action = actionOf(link);
    return action ? button(`${className} linked`, action, ...children) : h("div", className, ...children);
}
