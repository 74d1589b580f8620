import type { Payload } from "../data/payload";
import type { Box, ScatterTrace } from "../data/sheet";
import { readColumn, whenStored } from "../data/storage";
import { chartsOf } from "./catalog";
import { withUnit } from "./format";
import type { Plot } from "./plot";

const mostDots = 6000;

/** The samples of each curve against those of a metric of its own device, as core/sheets/figure_boxes.h has it. */
export async function seriesAgainstSeries(data: Payload, plot: Plot, against: string): Promise<Box> {
    const traces: ScatterTrace[] = [];
    let [xTitle, footnote] = ["", ""];
    for (const { chart, series, label, color } of plot.curves.filter(({ isOnRightAxis }) => !isOnRightAxis)) {
        const other = chartsOf(data.devices[chart.device])
            .map((index) => data.charts[index])
            .find(
                ({ metric, isState, curves }) =>
                    data.metrics[metric].name === against && !isState && curves.some(({ run }) => run === series.run),
            );
        const partner = other?.curves.find(({ run }) => run === series.run);
        if (!other || !partner) continue;
        if (series.isReduced || partner.isReduced) {
            footnote = "This report keeps only the extremes of each series, and those do not pair up.";
            continue;
        }
        xTitle = withUnit(data.metrics[other.metric].title, other.valueUnit);
        await whenStored([series.values]);
        const [xs, ys] = [partner.values, series.values].map(readColumn);
        const stride = Math.floor((xs.length * plot.curves.length) / mostDots) + 1;
        if (stride > 1) footnote = "An even choice of the samples.";
        const points = Array.from(xs, (x, sample) => ({ x, y: ys[sample], label: "", tooltip: "" })).filter(
            ({ x, y }, sample) => sample % stride === 0 && !Number.isNaN(x + y),
        );
        traces.push({ label, color, style: "dots", points });
    }
    return {
        kind: "scatter",
        title: `${plot.axisTitle} against ${xTitle}`,
        footnote,
        xTitle,
        yTitle: plot.axisTitle,
        traces,
        bands: [],
        isOverTime: false,
    };
}
