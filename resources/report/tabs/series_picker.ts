import { FigurePanel, plotSource } from "../chart/figure_panel";

import { metricChoices, mostUnits, unitsOf, withSeries, type MetricChoice } from "../model/custom_plots";
import { customPlot } from "../model/plot";
import type { Session } from "../model/session";
import type { CurveRef, CustomPlot } from "../model/state";
import { button, searchField } from "../ui/controls";
import { openDialog, type Dialog } from "../ui/dialog";
import { h } from "../ui/dom";
import { fillGradually } from "../ui/long_list";
import { matchesSearch } from "../model/text_rules";

const firstDevices = 200;

function pressOnly(list: HTMLElement, pressed: HTMLElement): void {
    for (const option of list.querySelectorAll(".option")) option.ariaPressed = String(option === pressed);
}

/** Asks for a metric and then for a device, and shows the plot as it would be. */
export class SeriesPicker {
    private readonly dialog: Dialog;
    private readonly preview: FigurePanel;
    private readonly metricList = h("div", { class: "options", role: "group", "aria-label": "Metrics" });
    private readonly deviceList = h("div", { class: "options", role: "group", "aria-label": "Devices" });
    private readonly deviceSearch = searchField("Search devices", () => this.listDevices());
    private readonly addButton = button("button primary", () => this.add(), "Add");
    private metric: MetricChoice | undefined;
    private chosen: CurveRef | undefined;

    constructor(
        private readonly session: Session,
        private readonly plot: CustomPlot,
        private readonly onAdd: (curve: CurveRef) => void,
        signal: AbortSignal,
    ) {
        this.dialog = openDialog("Add Series", "picker", signal);
        this.preview = new FigurePanel(session, "preview", this.dialog.signal, true);
        session.forgetZoomAfter("preview", this.dialog.signal);
        const metricSearch = searchField("Search metrics", (query) => this.listMetrics(query));
        const cancel = button("button", () => this.dialog.element.close(), "Cancel");
        this.dialog.element.append(
            h(
                "div",
                "columns",
                h("div", "", metricSearch, this.metricList),
                h("div", "", this.deviceSearch, this.deviceList),
            ),
            this.preview.view.element,
            h("div", "toolbar", cancel, this.addButton),
        );
        this.deviceList.addEventListener("pointerleave", () => this.showPreview(this.chosen));
        this.listMetrics("");
        this.listDevices();
        this.choose(undefined);
        metricSearch.focus();
    }

    private listMetrics(query: string): void {
        const { data } = this.session;
        const units = unitsOf(data, this.plot);
        const namesakes = (title: string): number => data.metrics.filter((metric) => metric.title === title).length;
        const entries: HTMLElement[] = [];
        let unit: string | undefined;
        for (const choice of metricChoices(this.session, units.at(0))) {
            const { name, title, recordedName } = data.metrics[choice.metric];
            const label = namesakes(title) > 1 ? `${title} (${name})` : title;
            if (!matchesSearch(`${label} [${choice.unit}]`, query, `${name} ${recordedName}`)) continue;
            if (choice.unit !== unit) entries.push(h("h3", "", choice.unit || "No unit"));
            unit = choice.unit;
            entries.push(this.metricOption(choice, label, units.length === mostUnits && !units.includes(unit)));
        }
        this.metricList.replaceChildren(
            ...(entries.length > 0 ? entries : [h("p", "empty", "No ticked metric matches.")]),
        );
    }

    private metricOption(choice: MetricChoice, label: string, isLockedOut: boolean): HTMLElement {
        const onClick = (): void => {
            pressOnly(this.metricList, option);
            this.metric = choice;
            this.choose(undefined);
            this.listDevices();
            // One device is no choice.
            if (choice.curves.length === 1) this.deviceList.querySelector<HTMLElement>(".option")?.click();
        };
        const title = isLockedOut ? "A plot has two units at most, one for each axis" : undefined;
        const option = button({ class: "option", title }, onClick, label);
        option.disabled = isLockedOut;
        return option;
    }

    private listDevices(): void {
        const { data, state, isComparison } = this.session;
        const query = this.deviceSearch.value.trim().toLowerCase();
        const matches = (this.metric?.curves ?? [])
            .map((curve) => {
                const { plainTitle, label: recorded } = data.devices[data.charts[curve.chart].device];
                return {
                    curve,
                    recorded,
                    label: isComparison ? `${state.runs[curve.run].label} · ${plainTitle}` : plainTitle,
                };
            })
            .filter(({ label, recorded }) => matchesSearch(label, query, recorded));
        const list = h("div");
        const more = fillGradually(list, matches, firstDevices, ({ curve, label }) => this.deviceOption(curve, label));
        this.deviceList.replaceChildren(list, this.metric ? more : h("p", "empty", "Choose a metric."));
    }

    private deviceOption(curve: CurveRef, label: string): HTMLElement {
        const onClick = (): void => {
            pressOnly(this.deviceList, option);
            this.choose(curve);
        };
        const option = button("option", onClick, label);
        for (const type of ["pointerenter", "focus"]) option.addEventListener(type, () => this.showPreview(curve));
        option.addEventListener("dblclick", () => this.add());
        return option;
    }

    private choose(curve: CurveRef | undefined): void {
        this.chosen = curve;
        this.addButton.disabled = !curve;
        this.showPreview(curve);
    }

    private showPreview(curve: CurveRef | undefined): void {
        const plot = curve ? withSeries(this.session.data, this.plot, curve) : this.plot;
        this.preview.view.element.style.visibility = plot.series.length > 0 ? "" : "hidden";
        this.preview.show(plotSource(this.session, customPlot(this.session, { ...plot, title: "Preview" }, 0)));
    }

    private add(): void {
        this.dialog.element.close();
        if (this.chosen) this.onAdd(this.chosen);
    }
}
