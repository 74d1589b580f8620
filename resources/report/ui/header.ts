import { countText } from "../model/format";
import { reducedNotes } from "../model/reduction";
import type { Session } from "../model/session";
import { shareFragment } from "../model/share_link";
import { copyText } from "./clipboard";
import { button } from "./controls";
import { openDialog } from "./dialog";
import { h } from "./dom";
import { openHelp } from "./help";
import { icon, iconButton } from "./icons";
import { fillGradually } from "./long_list";
import { switchTheme } from "./theme";

const firstWarnings = 100;

function warningsButton(session: Session, signal: AbortSignal): HTMLElement {
    const { warnings } = session.data;
    const open = (): void => {
        const list = h("ul", "warnings");
        const more = fillGradually(list, warnings, firstWarnings, (warning) => h("li", "", session.text(warning)));
        openDialog("Warnings", "small", signal).element.append(list, more);
    };
    const label = countText(warnings.length, "warning");
    return button({ class: "button doubt", "aria-label": label }, open, icon("warning"), h("span", "wide-only", label));
}

function shareButton({ data, state }: Session, signal: AbortSignal): HTMLElement {
    const label = "Copy share link";
    const copy = (): void => void copyText(new URL(shareFragment(data, state), location.href).href, "Link", signal);
    return button({ class: "button", "aria-label": label }, copy, icon("link"), h("span", "wide-only", label));
}

export function pageHeader(session: Session, signal: AbortSignal): HTMLElement {
    const { title, subtitle, warnings } = session.data;
    const reduced = reducedNotes(session.data).map((note) => h("span", "badge doubt", note));
    return h(
        "header",
        { id: "header" },
        h("div", "heading", h("h1", { title }, title), h("p", "muted", h("span", "", subtitle), ...reduced)),
        warnings.length > 0 && warningsButton(session, signal),
        shareButton(session, signal),
        iconButton("theme", "Switch theme", () => switchTheme(session)),
        iconButton("help", "Help", () => openHelp(signal)),
    );
}
