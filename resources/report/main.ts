import "./style/index.css";

import type { Payload } from "./data/payload";
import { readPayload } from "./data/storage";
import { Session } from "./model/session";
import { stateFromFragment } from "./model/share_link";
import type { State } from "./model/state";
import { tabsOf } from "./tabs/tab_list";
import { h } from "./ui/dom";
import { successiveLifetimes } from "./ui/lifetime";
import { dismissNotice, errorText, showProblem } from "./ui/notice";
import { showPage } from "./ui/page";
import { startTheme } from "./ui/theme";
import { keepInHistory, stateInHistory } from "./ui/history";

function openingState(data: Payload): State {
    dismissNotice();
    try {
        return structuredClone(stateInHistory(data) ?? stateFromFragment(data, location.hash));
    } catch (error) {
        showProblem(`This link could not be restored: ${errorText(error)}. Showing the default view.`);
        return structuredClone(stateFromFragment(data, ""));
    }
}

async function start(root: HTMLElement): Promise<void> {
    const data = await readPayload();
    const nextLifetime = successiveLifetimes(new AbortController().signal);
    const open = (): void => {
        const signal = nextLifetime();
        const session = new Session(data, openingState(data));
        keepInHistory(session, signal);
        showPage(root, session, tabsOf(session), signal);
    };
    // A link that is pasted into the tab of an open report does not load the page again.
    addEventListener("hashchange", open);
    open();
}

startTheme();
const root = document.getElementById("app") ?? document.body;
start(root).catch((error: unknown) =>
    root.replaceChildren(h("p", "empty", `This report cannot be shown: ${errorText(error)}`)),
);
