import { FigurePanel, plotSource } from "../chart/figure_panel";
import { isPlotShown, withSeries } from "../model/custom_plots";
import { customPlot, defaultPlotTitle, type Curve } from "../model/plot";
import type { Session } from "../model/session";
import type { CurveRef, CustomPlot } from "../model/state";
import { button, checkbox } from "../ui/controls";
import { colorDot, h } from "../ui/dom";
import { iconButton } from "../ui/icons";
import { SeriesPicker } from "./series_picker";

export function plotZoomKey(position: number): string {
    return `custom plot ${position}`;
}

export class CustomCard {
    readonly element: HTMLElement;
    readonly addButton = button("button", () => this.pickSeries(), "+ Add Series");

    private readonly plot: CustomPlot;
    private readonly panel: FigurePanel;
    private readonly unit = h("span", "badge");
    private readonly chips = h("div");
    private readonly eventBoxes = h("div");
    private readonly placeholder = h("p", "empty", "Add a series. The first one fixes the unit.");

    constructor(
        private readonly session: Session,
        private readonly position: number,
        onDelete: () => void,
        private readonly signal: AbortSignal,
    ) {
        this.plot = session.state.customPlots[position];
        this.panel = new FigurePanel(session, plotZoomKey(position), signal);
        this.element = this.panel.card("custom", this.titleField(), this.unit);
        this.element.querySelector(".tools")?.append(iconButton("trash", "Delete plot", onDelete));
        this.panel.view.element.before(h("div", "series-editor", this.chips, this.eventBoxes), this.placeholder);
        session.follow(["runs"], () => this.showSeries(), signal);
        session.follow(["filters"], () => (this.element.hidden = !isPlotShown(session, this.plot)), signal);
    }

    private titleField(): HTMLElement {
        const placeholder = defaultPlotTitle(this.position);
        const field = h("input", { class: "inline-edit", placeholder, "aria-label": "Plot title" });
        field.value = this.plot.title;
        field.addEventListener("input", () => {
            this.plot.title = field.value;
            this.draw();
        });
        return field;
    }

    private draw(): void {
        const plot = customPlot(this.session, this.plot, this.position);
        const curves = plot.curves.filter(({ series }) => this.session.state.runs[series.run].selected);
        this.panel.show(plotSource(this.session, { ...plot, curves }));
    }

    private showSeries(): void {
        const { curves, unit } = customPlot(this.session, this.plot, this.position);
        const boxes = curves.flatMap((curve, index) =>
            curve.sampler.events.length > 0 ? [this.eventBox(curve, index)] : [],
        );
        this.chips.replaceChildren(...curves.map((curve, index) => this.chip(curve, index)), this.addButton);
        this.eventBoxes.replaceChildren(h("span", "muted", "Events from:"), ...boxes);
        this.eventBoxes.hidden = boxes.length === 0;
        this.unit.textContent = unit || "no unit";
        this.placeholder.hidden = curves.length > 0;
        this.unit.hidden = curves.length === 0;
        this.panel.setHidden(curves.length === 0);
        this.draw();
    }

    private setSeries(series: CustomPlot["series"]): void {
        this.plot.series = series;
        this.session.resetValueZoom(plotZoomKey(this.position));
        this.showSeries();
        this.addButton.focus();
        this.session.changed("filters");
    }

    private chip({ label, color }: Curve, index: number): HTMLElement {
        const remove = (): void => this.setSeries(this.plot.series.filter((_, other) => other !== index));
        return h("span", "chip", colorDot(color), label, iconButton("close", `Remove ${label}`, remove));
    }

    private eventBox({ label, color, showEvents }: Curve, index: number): HTMLElement {
        const box = checkbox(showEvents, (isOn) => {
            this.plot.series[index].showEvents = isOn;
            this.draw();
        });
        return h("label", "choice", box, colorDot(color), h("span", "", label));
    }

    private pickSeries(): void {
        const add = (curve: CurveRef): void => this.setSeries(withSeries(this.session.data, this.plot, curve).series);
        new SeriesPicker(this.session, this.plot, add, this.signal);
    }
}
