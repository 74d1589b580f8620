import type { Trace } from "../data/heatmap_data";
import { readColumn, whenStored } from "../data/storage";
import type { Session } from "../model/session";
import type { HeatmapChoices } from "../model/state";
import { RowBins } from "./row_bins";
import { rowsNamed, type Binned, type HeatmapSource } from "./source";

type Grouping = Pick<HeatmapSource, "rows" | "yLabel"> & { rowOf: (rank: number) => number | undefined };

const writeBit = 1;
const mpiIoBit = 2;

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
        rowOf,
    };
}

/** By the number of the kind. */
function chosenKinds({ layers, operations }: HeatmapChoices): boolean[] {
    return [0, 1, 2, 3].map(
        (kind) =>
            layers !== (kind & mpiIoBit ? "posix" : "mpiio") && operations !== (kind & writeBit ? "reads" : "writes"),
    );
}

function notesOn(kinds: Float64Array, choices: HeatmapChoices, runLabel: string): string[] {
    const present = chosenKinds(choices).flatMap((isChosen, kind) =>
        kinds.includes(kind) ? [{ kind, isChosen }] : [],
    );
    const hasBothLayers = new Set(present.map(({ kind }) => kind & mpiIoBit)).size > 1;
    return [
        !present.some(({ isChosen }) => isChosen) && `${runLabel} has no operations of this layer and direction.`,
        hasBothLayers &&
            choices.layers === "both" &&
            "MPI-IO is carried out through POSIX, so their sum counts that traffic twice.",
        choices.rows === "devices" && "An I/O trace names no devices, so the rows are ranks.",
    ].filter((note) => note !== false);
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
    const { rows, yLabel, rowOf } =
        choices.rows === "hosts"
            ? byHost(trace)
            : byRank(
                  {
                      ...trace,
                      rankCount: Math.min(trace.rankCount, data.heatmap.runs[partner].trace?.rankCount ?? Infinity),
                  },
                  choices.rankBins,
                  data.heatmap.mostRows,
              );
    const isChosen = chosenKinds(choices);

    await whenStored([trace.starts]);
    const [starts, ranks, kinds, amounts] = [
        trace.starts,
        trace.ranks,
        trace.kinds,
        countsBytes ? trace.bytes : trace.counts,
    ].map(readColumn);
    const bin = (edges: readonly number[]): Binned => {
        const columns = edges.length - 1;
        const [low, high] = [edges[0], edges[columns]];
        const cells = new Float64Array(rows.length * columns);
        for (let index = 0; index < starts.length; index++) {
            const start = starts[index] + trace.offset;
            const row = start >= low && start <= high && isChosen[kinds[index]] ? rowOf(ranks[index]) : undefined;
            if (row === undefined) continue;
            cells[row * columns + Math.min(Math.floor(((start - low) / (high - low)) * columns), columns - 1)] +=
                amounts[index];
        }
        return { cells, members: [] };
    };
    const notes = notesOn(kinds, choices, state.runs[run].label);
    return {
        rows,
        yLabel,
        unit: countsBytes ? "B" : "",
        extent: trace.extent,
        events: [],
        notes,
        isReduced: trace.isReduced,
        bin,
    };
}
