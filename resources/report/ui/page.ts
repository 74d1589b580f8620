import type { Session } from "../model/session";
import { currentTab, type Tab } from "../tabs/tab";
import { h } from "./dom";
import { nextFrame, trackDrawing } from "./drawn";
import { pageHeader } from "./header";
import { openHelp } from "./help";
import { iconButton } from "./icons";
import { successiveLifetimes } from "./lifetime";
import { ScrollMemory } from "./scroll_memory";
import { listenForShortcuts } from "./shortcuts";
import { Sidebar } from "./sidebar";
import { stepTab, tabList } from "./tab_bar";
import { onSystemThemeChange, switchTheme } from "./theme";
import { hideTooltip } from "./tooltip";
import { zoomControls } from "./zoom_controls";

/** Fills `root` with the header, the tabs, the sidebar and the open tab. */
export function showPage(root: HTMLElement, session: Session, tabs: Tab[], signal: AbortSignal): void {
    const sidebar = new Sidebar(session, signal);
    const content = h("main", { id: "content", role: "tabpanel", tabindex: "-1" });
    const zoom = zoomControls(session, signal);
    const setDrawer = (isOpen: boolean): void => {
        sidebar.element.classList.toggle("open", isOpen);
        drawer.ariaExpanded = String(isOpen);
    };
    const drawer = iconButton("filter", "Filters", () => setDrawer(drawer.ariaExpanded !== "true"));
    content.addEventListener("pointerdown", () => setDrawer(false));
    content.addEventListener("scroll", hideTooltip, { passive: true });
    const bar = h("nav", { id: "tabs" }, drawer, tabList(session, tabs, signal), zoom);
    root.replaceChildren(pageHeader(session, signal), bar, h("div", { id: "body" }, content, sidebar.element));

    const nextLifetime = successiveLifetimes(signal);
    const scrolling = new ScrollMemory(content);
    const showTab = (): void => {
        scrolling.leave();
        const tab = currentTab(session, tabs);
        const tabSignal = nextLifetime();
        hideTooltip();
        sidebar.show(tab.panels);
        drawer.hidden = sidebar.element.hidden;
        zoom.hidden = !tab.zooms;
        content.ariaLabel = tab.name;
        content.replaceChildren();
        content.scrollTop = 0;
        trackDrawing(nextFrame());
        const hasTarget = session.target !== null;
        tab.show(content, tabSignal);
        scrolling.enter(tab.id, hasTarget);
    };
    session.follow(["tab"], showTab, signal);
    // So that Page Down scrolls the charts at once.
    content.focus();

    const search = (): void => {
        setDrawer(true);
        [...sidebar.element.querySelectorAll<HTMLElement>(".panel:not([hidden]) [type=search]")].at(-1)?.focus();
    };
    const shortcuts = new Map([
        ["[", () => stepTab(session, tabs, -1)],
        ["]", () => stepTab(session, tabs, 1)],
        ["/", search],
        ["t", () => switchTheme(session)],
        ["?", () => openHelp(signal)],
    ]);
    listenForShortcuts(shortcuts, signal);
    onSystemThemeChange(() => session.changed("theme"), signal);
}
