import type { Payload } from "../data/payload";
import type { Box, ScatterTrace } from "../data/sheet";
import { readColumn, whenStored } from "../data/storage";
import { chartsBeside } from "./custom_plots";
import { withUnit } from "./format";
import type { Plot } from "./plot";

const mostDots = 6000;

/** The samples of each curve against those of a metric of its own device, as core/sheets/figure_boxes.h has it. */
export async function seriesAgainstSeries(data: Payload, plot: Plot, against: string): Promise<Box> {
    const traces: ScatterTrace[] = [];
    const notes = new Set<string>();
    const metricTitle = data.metrics.find(({ name }) => name === against)?.title ?? against;
    let xTitle = metricTitle;
    for (const { chart, series, label, color, isOnRightAxis } of plot.curves) {
        const other = chartsBeside(data, chart.device, series.run).find(
            ({ metric }) => data.metrics[metric].name === against,
        );
        const partner = other?.curves.find(({ run }) => run === series.run);
        if (!other || !partner || isOnRightAxis) {
            notes.add(
                `${label} is left out: ${partner ? "it is in another unit" : `its device has no ${metricTitle}`}.`,
            );
            continue;
        }
        if (series.isReduced || partner.isReduced) {
            notes.add("This report keeps only the extremes of each series, and those do not pair up.");
            continue;
        }
        xTitle = withUnit(metricTitle, other.valueUnit);
        await whenStored([series.values]);
        const [xs, ys] = [partner.values, series.values].map(readColumn);
        const stride = Math.floor((xs.length * plot.curves.length) / mostDots) + 1;
        if (stride > 1) notes.add("An even choice of the samples.");
        const points = Array.from(xs, (x, sample) => ({ x, y: ys[sample], label: "", tooltip: "" })).filter(
            ({ x, y }, sample) => sample % stride === 0 && !Number.isNaN(x + y),
        );
        traces.push({ label, color, style: "dots", points });
    }
    return {
        kind: "scatter",
        title: `${plot.axisTitle} against ${xTitle}`,
        footnote: [...notes].join(" "),
        xTitle,
        yTitle: plot.axisTitle,
        traces,
        bands: [],
        isOverTime: false,
        mayStandAbreast: false,
    };
}
