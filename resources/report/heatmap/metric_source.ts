import type { Sampler, Series } from "../data/payload";
import { readSamples, type Samples } from "../data/samples";
import { whenStored } from "../data/storage";
import { samplerOf } from "../model/catalog";
import { countText } from "../model/format";
import { finestStep, sampledRange } from "../model/geometry";
import { rangeOf } from "../model/range";
import type { Session } from "../model/session";
import type { HeatmapChoices } from "../model/state";
import { addToBins, LineBin } from "./line_bins";
import { RowBins } from "./row_bins";
import { rowsNamed, type Binned, type HeatmapSource } from "./source";

interface Member {
    chart: number;
    series: Series;
    sampler: Sampler;
}

type Grouping = Pick<HeatmapSource, "rows" | "yLabel" | "rowsAreRanks"> & {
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
    const devices = members.map(({ chart }) => data.devices[data.charts[chart].device]);
    const keys = bins.labels((item) => devices[item].labelWithRank);
    const ids = bins.labels((item) => members[item].sampler.labelWithRank);
    const rows = bins
        .labels((item) => devices[item].plainTitle)
        .map((label, row) => ({ label, id: ids[row], key: keys[row] }));
    return { rows, yLabel: bins.axisLabel("Device"), rowOf: members.map((_, item) => bins.rowOf(item)) };
}

function byRank({ data, state }: Session, run: number, members: Member[], partner = run): Grouping {
    const theirs = new Set(data.heatmap.runs[partner].ranks);
    const ranks = data.heatmap.runs[run].ranks.filter((rank) => theirs.has(rank));
    const bins = new RowBins(ranks.length, state.heatmap.rankBins, data.heatmap.mostRows);
    const rowOfRank = new Map(ranks.map((rank, item) => [rank, bins.rowOf(item)]));
    const rowOf = members.map(({ sampler }) => rowOfRank.get(sampler.rank) ?? -1);
    return {
        rows: rowsNamed(bins.labels((item) => ranks[item])),
        yLabel: bins.axisLabel("Rank"),
        rowsAreRanks: true,
        rowOf,
    };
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

function groupMembers(session: Session, run: number, members: Member[], notes: string[], partner?: number): Grouping {
    const { rows } = session.state.heatmap;
    const { label } = session.state.runs[run];
    const hasRanks = members.some(({ sampler }) => sampler.rank !== "none");
    if (!hasRanks && rows === "ranks") notes.push(`${label} has no ranks, so the rows are devices.`);
    if (rows === "hosts") return byHost(members, label);
    return hasRanks && rows !== "devices" ? byRank(session, run, members, partner) : byDevice(session, members);
}

function binner(
    members: Member[],
    samples: Samples[],
    { rows, rowOf }: Grouping,
    cell: HeatmapChoices["cell"],
): HeatmapSource["bin"] {
    const figure = (bin: LineBin): number => bin[cell === "sum" ? "mean" : cell]();
    const itemsOfRow = rows.map((): number[] => []);
    rowOf.forEach((row, item) => row >= 0 && itemsOfRow[row].push(item));
    return (edges): Binned => {
        const columns = edges.length - 1;
        const binned: Binned = { cells: new Float64Array(rows.length * columns).fill(NaN), members: [] };
        itemsOfRow.forEach((items, row) => {
            // A sum takes the bins of each device, and anything else those of all together.
            for (const group of cell === "sum" ? items.map((item) => [item]) : [items]) {
                const bins = edges.slice(1).map(() => new LineBin());
                for (const item of group)
                    binned.members.push({
                        row,
                        chart: members[item].chart,
                        figure: figure(addToBins(samples[item], edges, bins)),
                    });
                bins.map(figure).forEach((part, column) => {
                    if (!Number.isNaN(part))
                        binned.cells[row * columns + column] = (binned.cells[row * columns + column] || 0) + part;
                });
            }
        });
        return binned;
    };
}

/** With a `partner`, it holds only what that run has too, so that ranks fall into the same bins in both. */
export async function metricSource(
    session: Session,
    run: number,
    what: string,
    partner?: number,
): Promise<HeatmapSource> {
    const { data, state } = session;
    const found = findMembers(session, run, what).filter(
        ({ chart }) =>
            partner === undefined || data.devices[data.charts[chart].device].details.some((own) => own.run === partner),
    );
    if (found.length === 0) throw new Error(`Every device that recorded ${what} is unticked.`);
    const { unit } = data.charts[found[0].chart];
    const members = found.filter(({ chart }) => data.charts[chart].unit === unit);
    const dropped = found.length - members.length;
    const notes = dropped > 0 ? [`Left out for recording it in another unit: ${countText(dropped, "device")}.`] : [];
    const grouping = groupMembers(session, run, members, notes, partner);

    await whenStored(members.map(({ series }) => series.values));
    const samples = members.map(({ series, sampler }) => readSamples(series, sampler.offset));
    const { events, offset, isTimed } = members[0].sampler;
    const marks = events
        .filter(({ isUsers }) => isUsers || state.samplerEvents)
        .map(({ name, time }) => ({ name, time: time + offset, color: data.neutralColor }));
    return {
        rows: grouping.rows,
        yLabel: grouping.yLabel,
        rowsAreRanks: grouping.rowsAreRanks,
        unit,
        notes,
        extent: rangeOf(samples.flatMap((one) => sampledRange(one) ?? [])) ?? [0, 1],
        isTimed,
        finestStep: finestStep(samples),
        events: marks.sort((a, b) => a.time - b.time),
        isReduced: members.some(({ series }) => series.isReduced),
        bin: binner(members, samples, grouping, state.heatmap.cell),
    };
}
