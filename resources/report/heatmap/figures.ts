// The heatmap and its band chart, which show the same cells.

import type { DataFile, Figure, Picture } from "../chart/figure";
import { heatmapCsv, heatmapJson } from "../export/heatmap_files";
import type { Range } from "../model/range";
import { reducedSeriesNote, reducedTraceNote } from "../model/reduction";
import type { Session } from "../model/session";
import type { LinkAction } from "../tabs/links";
import { bandLegend, bandScene } from "./band_scene";
import { cellScene } from "./cell_scene";
import { buildGrid, type HeatmapGrid } from "./grid";
import { valuesFit } from "./picture";
import type { HeatmapPlan } from "./plan";

const pixelsPerBin = { plain: 4, io: 6, withValues: 44 };

export class HeatmapFigures {
    private latest: { key: string; grid: HeatmapGrid } | undefined;

    constructor(
        private readonly session: Session,
        private readonly plan: HeatmapPlan,
        private readonly actionOf: LinkAction,
    ) {}

    heatmap(): Figure {
        const { plan, session } = this;
        const open = (chart: number): void =>
            this.actionOf({ run: plan.run, device: session.data.charts[chart].device, chart })?.();
        return { ...this.common(), legend: [], scene: (time, width) => cellScene(plan, this.grid(time, width), open) };
    }

    band(): Figure {
        const { plan, session } = this;
        const { color } = session.data.runs[plan.run];
        const scene: Figure["scene"] = (time, width) => bandScene(plan, this.grid(time, width), color);
        return { ...this.common(), imageStem: `${plan.fileStem}_band`, legend: bandLegend(color), scene };
    }

    /** What a reader of this picture should know. */
    notes({ frame, columns }: Picture): string[] {
        const { notes, choices } = this.plan;
        const grid = this.grid(frame.x, columns);
        const lacksRoom = choices.showValues && !valuesFit(frame, grid);
        return [...notes, ...(lacksRoom ? ["The cells are too small for their values; ask for fewer bins."] : [])];
    }

    private common(): Omit<Figure, "legend" | "scene"> {
        const { plan, session } = this;
        const file = (label: string, ending: string, write: (grid: HeatmapGrid) => string): DataFile => ({
            label,
            name: plan.fileStem + ending,
            contents: ({ frame, columns }) => write(this.grid(frame.x, columns)),
        });
        return {
            title: plan.title,
            imageStem: plan.fileStem,
            note: [
                ...plan.notes,
                ...(plan.isReduced ? [(plan.subject.isIo ? reducedTraceNote : reducedSeriesNote)(session.data)] : []),
            ].join(" "),
            extent: plan.extent,
            finestStep: plan.source.finestStep,
            dataFiles: [
                file("Data (JSON)", ".json", (grid) => heatmapJson(session.data, plan, grid)),
                // A table has no other place to say it.
                file("Data (CSV)", plan.isReduced ? "_reduced.csv" : ".csv", (grid) => heatmapCsv(plan, grid)),
            ],
        };
    }

    private grid(time: Range, width: number): HeatmapGrid {
        const { choices, subject } = this.plan;
        const kind = subject.isIo ? "io" : "plain";
        const bins = Math.floor(width / pixelsPerBin[choices.showValues ? "withValues" : kind]);
        const key = [...time, bins].join();
        if (this.latest?.key !== key) this.latest = { key, grid: buildGrid(this.session.data, this.plan, time, bins) };
        return this.latest.grid;
    }
}
