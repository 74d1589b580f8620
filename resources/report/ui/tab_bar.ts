import type { Session } from "../model/session";
import { currentTab, type Tab } from "../tabs/tab";
import { button } from "./controls";
import { h } from "./dom";

function openTab(session: Session, tab: Tab): void {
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
