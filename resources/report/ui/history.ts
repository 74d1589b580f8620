// Keeps the reader's choices in the browser's history, so that Back returns to the last tab and a reload loses nothing.

import type { Payload } from "../data/payload";
import { savedState } from "../model/saved_shape";
import { restoreState, saveState } from "../model/saved_state";
import { stateTopics, type Session } from "../model/session";
import { isRecord } from "../model/shape";
import type { State } from "../model/state";

/** Browsers limit how often an entry may change. */
const pauseMilliseconds = 400;

/** A report that was written again with other choices starts afresh. */
function signatureOf(data: Payload): string {
    return JSON.stringify(data.state);
}

export function stateInHistory(data: Payload): State | undefined {
    const entry: unknown = history.state;
    return isRecord(entry) && entry.signature === signatureOf(data)
        ? restoreState(data, savedState(entry.saved))
        : undefined;
}

export function keepInHistory(session: Session, signal: AbortSignal): void {
    const { data, state } = session;
    const { hash } = location;
    let [tab, timer] = [state.tab, 0];
    const entry = (): unknown => ({ signature: signatureOf(data), saved: saveState(data, state) });
    const keep = (): void => {
        if (location.hash === hash && !signal.aborted) history.replaceState(entry(), "");
    };
    const keepSoon = (): void => {
        clearTimeout(timer);
        timer = window.setTimeout(keep, pauseMilliseconds);
    };
    const onTab = (): void => {
        if (state.tab !== tab) history.pushState(entry(), "");
        tab = state.tab;
    };
    // Only the tab goes back: what the reader has made since stays.
    const onBack = (): void => {
        const earlier = location.hash === hash ? stateInHistory(data) : undefined;
        if (!earlier) return;
        tab = state.tab = earlier.tab;
        session.changed("tab");
    };
    keep();
    session.on(["tab"], onTab, signal);
    session.on(stateTopics, keepSoon, signal);
    for (const type of ["input", "change"]) addEventListener(type, keepSoon, { signal });
    addEventListener("beforeunload", keep, { signal });
    addEventListener("popstate", onBack, { signal });
}
