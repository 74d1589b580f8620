import type { Trace } from "../data/heatmap_data";
import { readColumn, whenStored } from "../data/storage";
import type { Session } from "../model/session";
import type { HeatmapChoices } from "../model/state";
import { RowBins } from "./row_bins";
import { rowsNamed, type Binned, type HeatmapSource } from "./source";

type Grouping = Pick<HeatmapSource, "rows" | "yLabel" | "rowsAreRanks"> & {
    rowOf: (rank: number) => number | undefined;
};

const writeBit = 1;
const layersOfKinds = ["posix", "posix", "mpiio", "mpiio", "stdio", "stdio"];

function byHost({ hosts, rankHosts }: Trace): Grouping {
    const hostOfRank = new Map(rankHosts.map(({ rank, host }) => [rank, host]));
    return { rows: rowsNamed(hosts), yLabel: "Host", rowOf: (rank) => hostOfRank.get(rank) };
}

function byRank({ onlyRanks, rankCount }: Trace, rankBins: number, mostRows: number): Grouping {
    const bins = new RowBins(onlyRanks.length || rankCount, rankBins, mostRows);
    const rowOf = (rank: number): number | undefined => {
        const item = onlyRanks.length > 0 ? onlyRanks.indexOf(rank) : rank;
        return item < 0 || item >= (onlyRanks.length || rankCount) ? undefined : bins.rowOf(item);
    };
    return {
        rows: rowsNamed(bins.labels((item) => String(onlyRanks.at(item) ?? item))),
        yLabel: bins.axisLabel("Rank"),
        rowsAreRanks: true,
        rowOf,
    };
}

/** By the number of the kind. */
function chosenKinds({ layers, operations }: HeatmapChoices): boolean[] {
    return layersOfKinds.map(
        (layer, kind) =>
            (layers === layer || (layers === "both" && layer !== "stdio")) &&
            operations !== (kind & writeBit ? "reads" : "writes"),
    );
}

/** `from` and `to` count in cells. */
function spreadOver(cells: Float64Array, from: number, to: number, amount: number): void {
    const snapped = (place: number): number => Math.round(place * 1e6) / 1e6;
    const [low, high] = [snapped(from), Math.max(snapped(to), snapped(from) + 1e-6)];
    for (let cell = Math.max(Math.floor(low), 0); cell < cells.length && cell < high; cell++)
        cells[cell] += (amount * (Math.min(high, cell + 1) - Math.max(low, cell))) / (high - low);
}

export async function ioSource(
    { data, state }: Session,
    run: number,
    what: string,
    partner = run,
): Promise<HeatmapSource> {
    const { trace } = data.heatmap.runs[run];
    if (!trace) throw new Error(`${state.runs[run].label} has no I/O trace. Choose another run.`);
    const choices = { ...state.heatmap };
    const countsBytes = what === "io.bytes";
    const isChosen = chosenKinds(choices);
    await whenStored([trace.starts]);
    const [starts, widths, ranks, kinds, counts] = [
        trace.starts,
        trace.widths,
        trace.ranks,
        trace.kinds,
        trace.counts,
    ].map(readColumn);
    const amounts = countsBytes ? readColumn(trace.bytes) : counts;
    const isBinned = kinds.some((kind, index) => isChosen[kind] && counts[index] === 0);
    if (isBinned && !countsBytes)
        throw new Error(
            `${state.runs[run].label} records bytes of this layer, but no operation counts. Choose I/O bytes.`,
        );

    const { rows, yLabel, rowsAreRanks, rowOf } =
        choices.rows === "hosts" && trace.hosts.length > 0 && !isBinned
            ? byHost(trace)
            : byRank(
                  {
                      ...trace,
                      rankCount: Math.min(trace.rankCount, data.heatmap.runs[partner].trace?.rankCount ?? Infinity),
                  },
                  choices.rankBins,
                  data.heatmap.mostRows,
              );
    const bin = (edges: readonly number[]): Binned => {
        const columns = edges.length - 1;
        const [low, high] = [edges[0], edges[columns]];
        const cells = new Float64Array(rows.length * columns);
        const placeOf = (time: number): number => ((time - low) / (high - low)) * columns;
        for (let index = 0; index < starts.length; index++) {
            const start = starts[index] + trace.offset;
            const isInside = widths[index] > 0 || (start >= low && start <= high);
            const row = isInside && isChosen[kinds[index]] ? rowOf(ranks[index]) : undefined;
            if (row === undefined) continue;
            if (widths[index] > 0)
                spreadOver(
                    cells.subarray(row * columns, (row + 1) * columns),
                    placeOf(start),
                    placeOf(start + widths[index]),
                    amounts[index],
                );
            else cells[row * columns + Math.min(Math.floor(placeOf(start)), columns - 1)] += amounts[index];
        }
        return { cells, members: [] };
    };
    const notes = [
        !kinds.some((kind) => isChosen[kind]) &&
            `${state.runs[run].label} has no operations of this layer and direction.`,
        choices.layers === "both" &&
            trace.layers.includes("both") &&
            "MPI-IO is carried out through POSIX, so their sum counts that traffic twice.",
        isBinned && trace.binnedNote,
        choices.rows === "devices" && "An I/O trace names no devices, so the rows are ranks.",
    ].filter((note) => note !== false);
    return {
        rows,
        yLabel,
        rowsAreRanks,
        unit: countsBytes ? "B" : "",
        extent: trace.extent,
        isTimed: true,
        events: [],
        notes,
        isReduced: trace.isReduced,
        bin,
    };
}
