import { axisRangeText } from "../model/axis_text";
import { loadPlot, type Plot } from "../model/plot";
import type { Session } from "../model/session";
import { openDialog } from "../ui/dialog";
import { h } from "../ui/dom";
import { iconButton } from "../ui/icons";
import { openMenu } from "../ui/menu";
import { ChartView } from "./chart_view";
import { downloadItems } from "./download_menu";
import type { Figure, Picture } from "./figure";
import { legend } from "./legend";
import { plotFigure } from "./plot_figure";
import { statisticsTable } from "./statistics_table";

export interface PanelContent {
    figure: Figure;
    /** What stands below the chart; by default its legend. */
    footer?: (picture: Picture) => HTMLElement;
}

export type PanelSource = (isExpanded: boolean) => Promise<PanelContent>;

export function plotSource(session: Session, plot: Plot): PanelSource {
    return async (isExpanded) => {
        const loaded = await loadPlot(plot);
        const footer = ({ frame }: Picture): HTMLElement => {
            const { mark } = session.state;
            const caption = mark ? `Of the measured range, ${axisRangeText(session.data, mark)}` : "";
            return statisticsTable(loaded, mark ?? frame.x, caption, isExpanded);
        };
        return { figure: plotFigure(session, loaded), footer: plot.isState ? undefined : footer };
    };
}

/** A chart with its footer, and the buttons that act on it. Its owner arranges these parts. */
export class FigurePanel {
    readonly view: ChartView;
    readonly footer = h("footer");
    readonly downloadButton = iconButton("download", "Download", () => {
        if (this.view.picture) openMenu(this.downloadButton, downloadItems(this.view.picture), this.signal);
    });
    private readonly expandButton = iconButton("expand", "Expand", () => this.expand());
    private source: PanelSource | undefined;
    private readonly footers = new WeakMap<Figure, PanelContent["footer"]>();

    constructor(
        private readonly session: Session,
        private readonly zoomKey: string,
        private readonly signal: AbortSignal,
        private readonly isExpanded = false,
    ) {
        this.view = new ChartView(session, zoomKey, signal);
        this.view.onDrawn = (picture) => {
            this.footer.replaceChildren(
                picture ? (this.footers.get(picture.figure)?.(picture) ?? legend(picture.figure.legend)) : "",
            );
            this.downloadButton.disabled = !picture;
        };
        session.on(["mark"], () => this.view.onDrawn(this.view.picture), signal);
        this.view.element.addEventListener("keydown", (event) => {
            if (event.key !== "Enter" || isExpanded) return;
            // Or the same key would press the dialog's first button.
            event.preventDefault();
            this.expand();
        });
    }

    show(source: PanelSource): void {
        this.source = source;
        const remember = ({ figure, footer }: PanelContent): Figure => {
            this.footers.set(figure, footer);
            return figure;
        };
        this.view.show(source(this.isExpanded).then(remember));
    }

    /** For as long as there is nothing to draw. */
    setHidden(isHidden: boolean): void {
        for (const part of [this.view.element, this.footer, this.downloadButton, this.expandButton])
            part.hidden = isHidden;
    }

    /** Adds the chart and its footer to a card, and the buttons to the card's header. */
    card(className: string, ...heading: (HTMLElement | false)[]): HTMLElement {
        const header = h("header", "", ...heading, h("div", "tools", this.downloadButton, this.expandButton));
        return h("article", `card ${className}`, header, this.view.element, this.footer);
    }

    private expand(): void {
        const figure = this.view.picture?.figure;
        if (!figure || !this.source) return;
        // The time zoom stays linked, if it is; the rest starts as on the card and is then the expanded view's own.
        const key = "expanded";
        const { element, tools, signal } = openDialog(figure.title, "expanded", this.signal);
        this.session.setZoom(key, this.session.zoomOf(this.zoomKey));
        this.session.forgetZoomAfter(key, signal);
        const panel = new FigurePanel(this.session, key, signal, true);
        tools.append(panel.downloadButton);
        element.append(panel.view.element, panel.footer);
        panel.show(this.source);
        panel.view.element.focus();
    }
}
