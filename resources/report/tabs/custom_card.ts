import { FigurePanel, plotSource } from "../chart/figure_panel";
import { dropLostAgainst, isPlotShown, metricsAgainst, unitsOf, withSeries } from "../model/custom_plots";
import { customPlot, defaultPlotTitle, type Curve } from "../model/plot";
import type { Session } from "../model/session";
import type { CurveRef, CustomPlot } from "../model/state";
import { button, checkbox, dropDown } from "../ui/controls";
import { colorDot, h } from "../ui/dom";
import { iconButton } from "../ui/icons";
import { SeriesPicker } from "./series_picker";
import type { Box } from "../data/sheet";
import { seriesAgainstSeries } from "../model/against";

import { sheet } from "../sheets/sheet";
import { trackDrawing } from "../ui/drawn";

export function plotZoomKey(position: number): string {
    return `custom plot ${position}`;
}

export class CustomCard {
    readonly element: HTMLElement;
    readonly addButton = button("button", () => this.pickSeries(), "+ Add Series");

    /** Counts them, so that a slow one does not replace a later one. */
    private drawings = 0;
    private readonly plot: CustomPlot;
    private readonly panel: FigurePanel;
    private readonly unit = h("span", "badge");
    private readonly against = h("span");
    private readonly scatter = h("div", "against");
    private readonly chips = h("div");
    private readonly eventBoxes = h("div");
    private readonly placeholder = h("p", "empty", "Add a series. A second unit gets the right axis.");

    constructor(
        private readonly session: Session,
        private readonly position: number,
        onDelete: () => void,
        private readonly signal: AbortSignal,
    ) {
        this.plot = session.state.customPlots[position];
        this.panel = new FigurePanel(session, plotZoomKey(position), signal);
        this.element = this.panel.card("custom", this.titleField(), this.unit, this.against);
        const remove = iconButton("trash", "Delete plot", onDelete);
        // The second click of a double click lands on the plot that has moved up.
        this.element.addEventListener(
            "click",
            (event) => event.detail > 1 && remove.contains(event.target as Node) && event.stopPropagation(),
            true,
        );
        this.element.querySelector(".tools")?.append(remove);
        this.element.append(this.scatter);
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
        const { against } = this.plot;
        const drawing = ++this.drawings;
        this.panel.setHidden(plot.curves.length === 0 || against !== "");
        this.panel.show(plotSource(this.session, { ...plot, curves }));
        this.scatter.replaceChildren();
        if (against === "" || curves.length === 0) return;
        const show = (box: Box): void => {
            if (drawing === this.drawings)
                this.scatter.replaceChildren(
                    sheet({ session: this.session, actionOf: () => undefined, signal: this.signal }, [box]),
                );
        };
        trackDrawing(seriesAgainstSeries(this.session.data, { ...plot, curves }, against).then(show));
    }

    private showSeries(): void {
        dropLostAgainst(this.session.data, this.plot);
        const { curves } = customPlot(this.session, this.plot, this.position);
        const boxes = curves.flatMap((curve, index) =>
            curve.sampler.events.length > 0 ? [this.eventBox(curve, index)] : [],
        );
        this.chips.replaceChildren(...curves.map((curve, index) => this.chip(curve, index)), this.addButton);
        this.eventBoxes.replaceChildren(h("span", "muted", "Events from:"), ...boxes);
        this.eventBoxes.hidden = boxes.length === 0;
        this.unit.textContent = unitsOf(this.session.data, this.plot).join(", ") || "no unit";
        this.placeholder.hidden = curves.length > 0;
        this.unit.hidden = curves.length === 0;
        this.against.replaceChildren(curves.length > 0 ? this.againstMenu() : "");
        this.draw();
    }

    private againstMenu(): HTMLElement {
        const others = metricsAgainst(this.session.data, this.plot);
        const choices = [
            ["", "against the time"] as const,
            ...others.map(({ name, title }) => [name, `against ${title}`] as const),
        ];
        const menu = dropDown<string>(choices, this.plot.against, (name) => {
            this.plot.against = name;
            this.draw();
        });
        Object.assign(menu, { ariaLabel: "X axis", className: "x-axis" });
        return menu;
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
        const chooser = h("input", {
            type: "color",
            value: /^#[\da-f]{6}$/i.test(color) ? color : "#000000",
            "aria-label": `Colour of ${label}`,
        });
        chooser.addEventListener("change", () => {
            this.plot.series[index].color = chooser.value;
            this.showSeries();
        });
        return h(
            "span",
            "chip",
            h("label", { class: "recolor", title: "Change the colour" }, colorDot(color), chooser),
            label,
            iconButton("close", `Remove ${label}`, remove),
        );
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
