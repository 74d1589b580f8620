import { download, jsonText } from "../export/download";
import { isPlotShown } from "../model/custom_plots";
import { customPlotsFile, parseCustomPlots } from "../model/custom_plots_file";
import { countText } from "../model/format";
import type { Session } from "../model/session";
import { button } from "../ui/controls";
import { h } from "../ui/dom";
import { successiveLifetimes } from "../ui/lifetime";
import { confirmDone, errorText, offerUndo, showProblem } from "../ui/notice";
import { CustomCard, plotZoomKey } from "./custom_card";
import { nothingShown } from "./view_tab";

const mostImportWarnings = 6;

async function importFile(session: Session, file: File): Promise<void> {
    const { plots, warnings } = parseCustomPlots(session.data, await file.text());
    session.state.customPlots.push(...plots);
    session.changed("customPlots");
    const result = `Imported ${countText(plots.length, "plot")}.`;
    const rest = warnings.length > mostImportWarnings ? [`And ${warnings.length - mostImportWarnings} more.`] : [];
    if (warnings.length === 0) confirmDone(result);
    else showProblem([result, ...warnings.slice(0, mostImportWarnings), ...rest].join("\n"));
}

function importControls(session: Session): HTMLElement[] {
    const chooser = h("input", { type: "file", accept: ".json,application/json", hidden: "" });
    chooser.addEventListener("change", () => {
        const file = chooser.files?.item(0);
        if (file) importFile(session, file).catch((error: unknown) => showProblem(`${file.name}: ${errorText(error)}`));
        // Or choosing the same file again would be no change.
        chooser.value = "";
    });
    return [button("button", () => chooser.click(), "Import"), chooser];
}

function deletePlot(session: Session, position: number): void {
    const { customPlots, ownZooms } = session.state;
    const [plot] = customPlots.splice(position, 1);
    offerUndo("The plot was deleted.", () => {
        customPlots.splice(position, 0, plot);
        session.changed("customPlots");
    });
    for (let later = position; later <= customPlots.length; later++) {
        const zoom = ownZooms.get(plotZoomKey(later + 1));
        if (zoom) ownZooms.set(plotZoomKey(later), zoom);
        else ownZooms.delete(plotZoomKey(later));
    }
    session.changed("customPlots", "zoom");
}

export function showCustomPlots(session: Session, scroller: HTMLElement, signal: AbortSignal): void {
    const plots = session.state.customPlots;
    let cards: CustomCard[] = [];
    const nextLifetime = successiveLifetimes(signal);
    const addPlot = (): void => {
        plots.push({ title: "", series: [], against: "" });
        session.changed("customPlots");
        cards.at(-1)?.addButton.focus();
    };
    const save = (): void => download("custom_plots.json", jsonText(customPlotsFile(session.data, plots)));
    const exportButton = button("button", save, "Export");
    const toolbar = h(
        "div",
        "toolbar",
        button("button primary", addPlot, "+ New Plot"),
        exportButton,
        ...importControls(session),
    );
    const empty = h("p", "empty");
    const stack = scroller.appendChild(h("div", "stack"));

    const showCards = (): void => {
        const cardSignal = nextLifetime();
        cards = plots.map(
            (_, position) => new CustomCard(session, position, () => deletePlot(session, position), cardSignal),
        );
        stack.replaceChildren(toolbar, ...cards.map(({ element }) => element), empty);
        exportButton.disabled = plots.length === 0;
    };
    const showEmptiness = (): void => {
        empty.hidden = plots.some((plot) => isPlotShown(session, plot));
        empty.textContent =
            plots.length > 0 ? nothingShown : "A custom plot puts any series of one or two units in one chart.";
    };
    session.follow(["customPlots"], showCards, signal);
    session.follow(["customPlots", "filters"], showEmptiness, signal);
}
