import { legend } from "../chart/legend";
import type { PlotArea } from "../chart/plot_area";
import type { Session } from "../model/session";
import { tickedTracks } from "../timeline/filtering";
import { areaOf, followKeys, followTracks } from "../timeline/gestures";
import { headerRows } from "../timeline/header";
import { timelineDownloads, type ShownTrack } from "../timeline/image";
import { legendOf } from "../timeline/legend";
import { measuringBar, TimelineOverlay } from "../timeline/measuring";
import { visibleTime } from "../timeline/painting";
import { trackRows, type TrackRow } from "../timeline/rows";
import { heightsOf, TrackElement } from "../timeline/track_row";
import { button } from "../ui/controls";
import { h } from "../ui/dom";
import { iconButton } from "../ui/icons";
import { successiveLifetimes } from "../ui/lifetime";
import { openMenu } from "../ui/menu";
import { attempt } from "../ui/notice";
import { VirtualList } from "../ui/virtual_list";

function toolbar(session: Session, shown: () => ShownTrack[], signal: AbortSignal): HTMLElement {
    const { tracks } = session.state;
    const unpinAll = (): void => {
        tracks.pinned = [];
        session.changed("tracks");
    };
    const unpin = button("button", unpinAll, "Unpin all");
    session.follow(["tracks"], () => (unpin.hidden = tracks.pinned.length === 0), signal);
    const save = iconButton("download", "Download", () =>
        attempt(async () => openMenu(save, await timelineDownloads(session, shown()), signal)),
    );
    return h("div", "timeline-bar", ...measuringBar(session, signal), h("div", "tools", unpin, save));
}

export function showTimeline(session: Session, scroller: HTMLElement, signal: AbortSignal): void {
    const [header, pinned] = [h("div", "track-list"), h("div", "track-list pinned-tracks")];
    const rest = h("div", { class: "track-list other-tracks", tabindex: "-1" });
    const footer = h("div", "track-legend");
    const list = new VirtualList(rest, signal);
    const rulerArea = (): PlotArea =>
        areaOf(header.querySelector(".ruler .track-canvas") ?? header, visibleTime(session));
    const overlay = new TimelineOverlay(session, rulerArea, signal);
    const body = h("div", "timeline-body", header, pinned, rest, overlay.element);
    let shown: (TrackRow & ShownTrack)[] = [];
    rest.append(list.element);
    scroller.append(
        h(
            "div",
            "tracks-page",
            toolbar(session, () => shown, signal),
            body,
            footer,
        ),
    );

    let tree = tickedTracks(session);
    // A row keeps its element as long as its key stays.
    let edition = 0;
    const filter = (): void => {
        tree = tickedTracks(session);
        edition++;
    };
    session.on(["runs", "filters"], filter, signal);
    const [nextHeader, nextPinned] = [successiveLifetimes(signal), successiveLifetimes(signal)];
    const showHeader = (): void => header.replaceChildren(...headerRows(session, tree.at(0), nextHeader()));
    session.follow(["runs", "filters", "notes"], showHeader, signal);
    const render = (row: TrackRow & ShownTrack, lifetime: AbortSignal): HTMLElement =>
        new TrackElement(session, row, row.height, lifetime).element;
    const arrange = (): void => {
        const { tracks } = session.state;
        const rows = trackRows(tree, tracks);
        const keys = legendOf(
            session,
            rows.map(({ track }) => track),
        );
        footer.replaceChildren(rows.length === 0 ? "No tracks match the filters." : legend(keys));
        footer.hidden = rows.length > 0 && keys.length === 0;
        const heights = heightsOf(session, rows, body.clientHeight - header.offsetHeight - 2);
        shown = rows.map((row, index) => ({ ...row, height: heights[index] }));
        const focused = document.activeElement?.closest<HTMLElement>("[data-track]")?.dataset.track;
        const lifetime = nextPinned();
        pinned.replaceChildren(...shown.filter(({ isPinned }) => isPinned).map((row) => render(row, lifetime)));
        list.setRows(
            shown
                .filter(({ isPinned }) => !isPinned)
                .map((row) => {
                    const { id } = row.track;
                    const key = [id, row.height, edition, tracks.unfolded.includes(id), tracks.order].join();
                    return { key, kind: key, estimatedHeight: row.height, render: (own) => render(row, own) };
                }),
        );
        if (focused !== undefined)
            body.querySelector<HTMLElement>(`[data-track="${CSS.escape(focused)}"] button`)?.focus();
        overlay.showMark();
    };
    session.follow(["runs", "filters", "tracks", "notes"], arrange, signal);
    addEventListener("resize", arrange, { signal });
    followTracks(session, body, rulerArea, signal);
    followKeys(session, signal);
}
