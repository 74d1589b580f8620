import { roundedNumber, timeRangeText } from "../model/format";
import { span } from "../model/range";
import type { Session } from "../model/session";
import { currentTab, type Tab } from "../tabs/tab";
import { button, checkbox, h } from "./dom";
import { icon } from "./icons";

export function openTab(session: Session, tab: Tab): void {
    if (session.state.tab === tab.id) return;
    session.state.tab = tab.id;
    session.changed("tab");
}

export function stepTab(session: Session, tabs: Tab[], step: number): void {
    const position = tabs.indexOf(currentTab(session, tabs));
    openTab(session, tabs[(position + step + tabs.length) % tabs.length]);
}

export function tabList(session: Session, tabs: Tab[], signal: AbortSignal): HTMLElement {
    const buttons = tabs.map((tab) =>
        button({ role: "tab", "aria-controls": "content" }, () => openTab(session, tab), tab.name),
    );
    const list = h("div", { role: "tablist" }, ...buttons);
    list.addEventListener("keydown", ({ key }) => {
        if (key === "ArrowLeft" || key === "ArrowRight") stepTab(session, tabs, key === "ArrowLeft" ? -1 : 1);
    });
    const markCurrent = (): void => {
        const current = buttons[tabs.indexOf(currentTab(session, tabs))];
        for (const tab of buttons)
            Object.assign(tab, { ariaSelected: String(tab === current), tabIndex: tab === current ? 0 : -1 });
        if (list.contains(document.activeElement)) current.focus();
        requestAnimationFrame(() => current.scrollIntoView({ block: "nearest", inline: "nearest" }));
    };
    session.follow(["tab"], markCurrent, signal);
    return list;
}

/** Says what the charts are zoomed to, and takes it back. */
export function zoomControls(session: Session, signal: AbortSignal): HTMLElement {
    const { state } = session;
    const range = h("span");
    const attributes = { class: "button zoomed", title: "Reset the zoom", "aria-label": "Reset the zoom" };
    const reset = button(attributes, () => session.resetZooms(), range, icon("close"));
    const hint = h("span", "muted hint", "Drag to zoom");
    const link = checkbox(state.linkedZoom, (isOn) => {
        state.linkedZoom = isOn;
        session.changed("zoom");
    });
    const show = (): void => {
        const zoom = state.linkedZoom ? state.zoom : null;
        range.textContent = zoom ? `${timeRangeText(...zoom)} (Δ ${roundedNumber(span(zoom))} s)` : "Reset zoom";
        reset.hidden = !zoom && state.ownZooms.size === 0;
        hint.hidden = !reset.hidden;
        link.checked = state.linkedZoom;
    };
    session.follow(["zoom"], show, signal);
    return h("div", "zoom-controls", hint, reset, h("label", "choice wide-only", link, "Link zoom"));
}
