import type { Sampler, Series } from "../data/payload";
import { readSamples, type Samples } from "../data/samples";
import { whenStored } from "../data/storage";
import { samplerOf } from "../model/catalog";
import { countText } from "../model/format";
import { sampledRange } from "../model/geometry";
import { rangeOf } from "../model/range";
import type { Session } from "../model/session";
import { medianOfSorted, sortedValues } from "../model/statistics";
import { addToBins, LineBin } from "./line_bins";
import { RowBins } from "./row_bins";
import { rowsNamed, type Binned, type HeatmapSource } from "./source";

interface Member {
    chart: number;
    series: Series;
    sampler: Sampler;
}

type Grouping = Pick<HeatmapSource, "rows" | "yLabel"> & {
    /** For each member; -1 leaves it out. */
    rowOf: number[];
};

/** The ticked samplers that recorded the metric, in the run's order. */
function findMembers({ data, state }: Session, run: number, what: string): Member[] {
    return data.charts
        .flatMap(({ metric, device, isState, curves }, chart) =>
            isState || data.metrics[metric].name !== what || state.hiddenDevices.has(device)
                ? []
                : curves
                      .filter((series) => series.run === run)
                      .map((series) => ({ chart, series, sampler: samplerOf(data, series) })),
        )
        .filter(({ sampler }) => !sampler.isDerived)
        .sort((a, b) => a.series.sampler - b.series.sampler);
}

function byDevice({ data, state }: Session, members: Member[]): Grouping {
    const bins = new RowBins(members.length, state.heatmap.rankBins, data.heatmap.mostRows);
    const keys = bins.labels((item) => data.devices[data.charts[members[item].chart].device].labelWithRank);
    const rows = bins
        .labels((item) => members[item].sampler.labelWithRank)
        .map((label, row) => ({ label, key: keys[row] }));
    return { rows, yLabel: bins.axisLabel("Device"), rowOf: members.map((_, item) => bins.rowOf(item)) };
}

function byRank({ data, state }: Session, run: number, members: Member[]): Grouping {
    const { ranks } = data.heatmap.runs[run];
    const bins = new RowBins(ranks.length, state.heatmap.rankBins, data.heatmap.mostRows);
    const rowOfRank = new Map(ranks.map((rank, item) => [rank, bins.rowOf(item)]));
    const rowOf = members.map(({ sampler }) => rowOfRank.get(sampler.rank) ?? -1);
    return { rows: rowsNamed(bins.labels((item) => ranks[item])), yLabel: bins.axisLabel("Rank"), rowOf };
}

function byHost(members: Member[], runLabel: string): Grouping {
    const rowOfHost = new Map<string, number>();
    const rowOf = members.map(({ sampler: { host, isDuplicate } }) => {
        if (host === "")
            throw new Error(
                `${runLabel} does not name its hosts. Write the report with --ranks-per-node, or group by rank.`,
            );
        const row = rowOfHost.get(host);
        if (row !== undefined) return isDuplicate ? -1 : row;
        rowOfHost.set(host, rowOfHost.size);
        return rowOfHost.size - 1;
    });
    return { rows: rowsNamed([...rowOfHost.keys()]), yLabel: "Host", rowOf };
}

function groupMembers(session: Session, run: number, members: Member[], notes: string[]): Grouping {
    const { rows } = session.state.heatmap;
    const { label } = session.state.runs[run];
    const hasRanks = members.some(({ sampler }) => sampler.rank !== "none");
    if (!hasRanks && rows === "ranks") notes.push(`${label} has no ranks, so the rows are devices.`);
    if (rows === "hosts") return byHost(members, label);
    return hasRanks && rows !== "devices" ? byRank(session, run, members) : byDevice(session, members);
}

/** For each row, the chart of the member that lies farthest from the median of all. */
function oddestCharts(members: Member[], rowOf: number[], figures: Float64Array): (number | undefined)[] {
    const usual = medianOfSorted(sortedValues(figures));
    const best: ({ chart: number; distance: number } | undefined)[] = [];
    members.forEach(({ chart }, item) => {
        const distance = Number.isNaN(figures[item]) ? -1 : Math.abs(figures[item] - usual);
        if (rowOf[item] >= 0 && distance > (best[rowOf[item]]?.distance ?? -2)) best[rowOf[item]] = { chart, distance };
    });
    return best.map((entry) => entry?.chart);
}

function binner(
    members: Member[],
    samples: Samples[],
    { rows, rowOf }: Grouping,
    takesMaximum: boolean,
): HeatmapSource["bin"] {
    const figure = (bin: LineBin): number => (takesMaximum ? bin.maximum() : bin.mean());
    const itemsOfRow = rows.map((): number[] => []);
    rowOf.forEach((row, item) => row >= 0 && itemsOfRow[row].push(item));
    return (edges): Binned => {
        const columns = edges.length - 1;
        const cells = new Float64Array(rows.length * columns);
        const figures = new Float64Array(members.length).fill(NaN);
        itemsOfRow.forEach((items, row) => {
            const bins = edges.slice(1).map(() => new LineBin());
            for (const item of items) figures[item] = figure(addToBins(samples[item], edges, bins));
            cells.set(bins.map(figure), row * columns);
        });
        return { cells, charts: oddestCharts(members, rowOf, figures) };
    };
}

export async function metricSource(session: Session, run: number, what: string): Promise<HeatmapSource> {
    const { data, state } = session;
    const found = findMembers(session, run, what);
    if (found.length === 0) throw new Error(`Every device that recorded ${what} is unticked.`);
    const { unit } = data.charts[found[0].chart];
    const members = found.filter(({ chart }) => data.charts[chart].unit === unit);
    const dropped = found.length - members.length;
    const notes = dropped > 0 ? [`Left out for recording it in another unit: ${countText(dropped, "device")}.`] : [];
    const grouping = groupMembers(session, run, members, notes);

    await whenStored(members.map(({ series }) => series.values));
    const samples = members.map(({ series, sampler }) => readSamples(series, sampler.offset));
    const { events, offset } = members[0].sampler;
    const marks = events
        .filter(({ isUsers }) => isUsers)
        .map(({ name, time }) => ({ name, time: time + offset, color: data.neutralColor }));
    return {
        rows: grouping.rows,
        yLabel: grouping.yLabel,
        unit,
        notes,
        extent: rangeOf(samples.flatMap((one) => sampledRange(one) ?? [])) ?? [0, 1],
        events: marks.sort((a, b) => a.time - b.time),
        isReduced: members.some(({ series }) => series.isReduced),
        bin: binner(members, samples, grouping, state.heatmap.cell === "maximum"),
    };
}
