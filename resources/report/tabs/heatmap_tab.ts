import { FigurePanel, type PanelContent } from "../chart/figure_panel";
import type { Picture } from "../chart/figure";
import { bandZoomKey, heatmapControls } from "../heatmap/controls";
import { HeatmapFigures } from "../heatmap/figures";
import { planHeatmap } from "../heatmap/plan";
import type { Session } from "../model/session";
import { h } from "../ui/dom";
import type { LinkAction } from "./links";

export function showHeatmap(session: Session, actionOf: LinkAction, scroller: HTMLElement, signal: AbortSignal): void {
    const [cells, band] = ["heatmap", bandZoomKey].map((zoomKey) => new FigurePanel(session, zoomKey, signal));
    const title = h("h3");
    const cellCard = cells.card("heatmap", title);
    const bandCard = band.card("band", h("h3", "", "Minimum, median and maximum over the rows"));
    scroller.append(h("div", "stack", heatmapControls(session, signal), cellCard, bandCard));

    const load = async (): Promise<PanelContent[]> => {
        // Or the name of the last heatmap would stand over the reason why this one cannot be shown.
        title.textContent = "Heatmap";
        const plan = await planHeatmap(session);
        const figures = new HeatmapFigures(session, plan, actionOf);
        title.textContent = plan.title;
        cellCard.style.setProperty("--rows", String(plan.source.rows.length));
        const footer = (picture: Picture): HTMLElement => h("p", "footnote", figures.notes(picture).join(" "));
        return [{ figure: figures.heatmap(), footer }, { figure: figures.band() }];
    };
    const show = (): void => {
        const contents = load();
        cells.show(async () => (await contents)[0]);
        band.show(async () => (await contents)[1]);
    };
    session.follow(["heatmap", "filters", "runs"], show, signal);
}
