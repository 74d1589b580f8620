import { readColumn } from "../data/storage";
import { fixedNumber, quantityText, roundedNumber } from "../model/format";
import type { LoadedCurve, LoadedPlot } from "../model/plot";
import type { Range } from "../model/range";
import { growthOver, rangeStatistics } from "../model/statistics";
import { h } from "../ui/dom";
import { swatch } from "./legend";

function figuresOf({ samples, series }: LoadedCurve, time: Range, isExpanded: boolean): string[][] {
    const {
        minimum,
        mean,
        maximum,
        samples: count,
    } = rangeStatistics(
        series.isMeanSinceLast && !samples.means ? { ...samples, means: samples.values } : samples,
        time,
    );
    const joules = series.joules && growthOver({ ...samples, values: readColumn(series.joules) }, time);
    // A series that was reduced keeps its extremes, but not its mean.
    const about = series.isReduced ? "≈" : "";
    return [
        ["min", roundedNumber(minimum)],
        ["mean", about + roundedNumber(mean)],
        ["max", roundedNumber(maximum)],
        ...(joules !== undefined ? [["energy", about + quantityText(joules, "J")]] : []),
        ...(isExpanded ? [["samples", fixedNumber(count, 0)]] : []),
    ];
}

/** A row for each curve, which makes it the legend too. The caption names any range but the visible one. */
export function statisticsTable(plot: LoadedPlot, time: Range, caption: string, isExpanded: boolean): HTMLElement {
    const rows = plot.curves.map((curve) => {
        const name = plot.shape !== "single" && h("th", { title: curve.label }, swatch(curve), curve.label);
        const cells = figuresOf(curve, time, isExpanded).map(([label, text]) =>
            h("td", { "data-figure": label }, h("span", "muted", label), " ", h("b", "", text)),
        );
        return h("tr", "", name, ...cells);
    });
    return h(
        "table",
        { class: "statistics", title: `${caption || "Of the visible range"}. The mean is weighted by time.` },
        caption !== "" && h("caption", "", caption),
        ...rows,
    );
}
