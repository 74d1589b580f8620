import { axisRangeText, axisZoomText } from "../model/axis_text";
import type { Session } from "../model/session";
import { button, checkbox } from "./controls";
import { h } from "./dom";
import { icon } from "./icons";

/** Says what the charts are zoomed to, and takes it back. */
export function zoomControls(session: Session, signal: AbortSignal): HTMLElement {
    const { data, state } = session;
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
        range.textContent = zoom ? axisZoomText(data, zoom) : "Reset zoom";
        reset.hidden = !zoom && ![...state.ownZooms.values()].some(({ y }) => y !== null || !state.linkedZoom);
        measured.textContent = state.mark ? `Measured ${axisRangeText(data, state.mark)}` : "";
        clear.hidden = !state.mark;
        controls.classList.toggle("in-use", !reset.hidden || !clear.hidden);
        link.checked = state.linkedZoom;
    };
    session.follow(["zoom", "mark"], show, signal);
    // Unless a chart is zoomed, the keys stay the browser's, and reset its own zoom.
    const resetByKey = (event: KeyboardEvent): void => {
        if (event.key !== "0" || !(event.ctrlKey || event.metaKey) || event.altKey || reset.hidden || controls.hidden)
            return;
        event.preventDefault();
        session.resetZooms();
    };
    document.addEventListener("keydown", resetByKey, { signal });
    return controls;
}
