import type { PlotArea } from "../chart/plot_area";
import { clamp } from "../model/range";
import type { Session } from "../model/session";
import { areaOf, followKeys, followTracks } from "../timeline/gestures";
import { headerRows } from "../timeline/header";
import { timelineDownloads } from "../timeline/image";
import { measuringBar, TimelineOverlay } from "../timeline/measuring";
import { visibleTime } from "../timeline/painting";
import { trackRows, type TrackRow } from "../timeline/rows";
import { folderHeight, heightOf, isLow, TrackElement } from "../timeline/track_row";
import { button } from "../ui/controls";
import { h } from "../ui/dom";
import { iconButton } from "../ui/icons";
import { successiveLifetimes } from "../ui/lifetime";
import { openMenu } from "../ui/menu";
import { attempt } from "../ui/notice";
import { VirtualList } from "../ui/virtual_list";

/** A few tracks grow to fill the screen. */
function usualHeight(rows: TrackRow[], room: number): number {
    const low = rows.filter(({ track }) => isLow(track)).length;
    return clamp(Math.floor((room - low * folderHeight) / Math.max(1, rows.length - low)), [54, 128]);
}

function toolbar(session: Session, signal: AbortSignal): HTMLElement {
    const { tracks } = session.state;
    const unpinAll = (): void => {
        tracks.pinned = [];
        session.changed("tracks");
    };
    const unpin = button("button", unpinAll, "Unpin all");
    session.follow(["tracks"], () => (unpin.hidden = tracks.pinned.length === 0), signal);
    const save = iconButton("download", "Download", () =>
        attempt(async () => openMenu(save, await timelineDownloads(session), signal)),
    );
    return h("div", "timeline-bar", ...measuringBar(session, signal), h("div", "tools", unpin, save));
}

export function showTimeline(session: Session, scroller: HTMLElement, signal: AbortSignal): void {
    const [header, pinned] = [h("div", "track-list"), h("div", "track-list pinned-tracks")];
    const rest = h("div", { class: "track-list other-tracks", tabindex: "-1" });
    const list = new VirtualList(rest, signal);
    const rulerArea = (): PlotArea =>
        areaOf(header.querySelector(".ruler .track-canvas") ?? header, visibleTime(session));
    const overlay = new TimelineOverlay(session, rulerArea, signal);
    const body = h("div", "timeline-body", header, pinned, rest, overlay.element);
    rest.append(list.element);
    scroller.append(h("div", "tracks-page", toolbar(session, signal), body));

    const [nextHeader, nextPinned] = [successiveLifetimes(signal), successiveLifetimes(signal)];
    session.follow(["runs", "notes"], () => header.replaceChildren(...headerRows(session, nextHeader())), signal);
    const arrange = (): void => {
        const { tracks } = session.state;
        const rows = trackRows(session.data.timeline.tracks, tracks);
        const usual = usualHeight(rows, body.clientHeight - header.offsetHeight - 2);
        const render = (row: TrackRow, lifetime: AbortSignal): HTMLElement =>
            new TrackElement(session, row, heightOf(session, row.track, usual), lifetime).element;
        const focused = document.activeElement?.closest<HTMLElement>("[data-track]")?.dataset.track;
        const lifetime = nextPinned();
        pinned.replaceChildren(...rows.filter(({ isPinned }) => isPinned).map((row) => render(row, lifetime)));
        list.setRows(
            rows
                .filter(({ isPinned }) => !isPinned)
                .map((row) => {
                    const estimatedHeight = heightOf(session, row.track, usual);
                    const key = [
                        row.track.id,
                        estimatedHeight,
                        tracks.unfolded.includes(row.track.id),
                        tracks.order,
                    ].join();
                    return { key, kind: key, estimatedHeight, render: (own) => render(row, own) };
                }),
        );
        if (focused !== undefined)
            body.querySelector<HTMLElement>(`[data-track="${CSS.escape(focused)}"] button`)?.focus();
        overlay.showMark();
    };
    session.follow(["tracks", "notes"], arrange, signal);
    addEventListener("resize", arrange, { signal });
    followTracks(session, body, rulerArea, signal);
    followKeys(session, signal);
}
