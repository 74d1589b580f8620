import { timeRangeText, zoomText } from "../model/format";
import type { Session } from "../model/session";
import { button, checkbox } from "./controls";
import { h } from "./dom";
import { icon } from "./icons";

/** Says what the charts are zoomed to, and takes it back. */
export function zoomControls(session: Session, signal: AbortSignal): HTMLElement {
    const { state } = session;
    const range = h("span");
    const attributes = { class: "button zoomed", title: "Reset the zoom", "aria-label": "Reset the zoom" };
    const reset = button(attributes, () => session.resetZooms(), range, icon("close"));
    const measured = h("span");
    const clear = button(
        { class: "button zoomed", title: "Clear the measured range" },
        () => session.setMark(null),
        measured,
        icon("close"),
    );
    const link = checkbox(state.linkedZoom, (isOn) => {
        state.linkedZoom = isOn;
        session.changed("zoom");
    });
    const controls = h("div", "zoom-controls", clear, reset, h("label", "choice wide-only", link, "Link zoom"));
    const show = (): void => {
        const zoom = state.linkedZoom ? state.zoom : null;
        range.textContent = zoom ? zoomText(zoom) : "Reset zoom";
        reset.hidden = !zoom && ![...state.ownZooms.values()].some(({ y }) => y !== null || !state.linkedZoom);
        measured.textContent = state.mark ? `Measured ${timeRangeText(...state.mark)}` : "";
        clear.hidden = !state.mark;
        controls.classList.toggle("in-use", !reset.hidden || !clear.hidden);
        link.checked = state.linkedZoom;
    };
    session.follow(["zoom", "mark"], show, signal);
    return controls;
}
