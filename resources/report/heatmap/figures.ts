// The heatmap and its band chart, which show the same cells.

import { eventReadings, paintEvents, type EventMark } from "../chart/events";
import type { DataFile, Figure, Probe, Scene } from "../chart/figure";
import type { Frame, Picture } from "../chart/frame";
import type { Painter } from "../chart/painter";
import { reducedNote } from "../chart/plot_figure";
import { rowTicks } from "../chart/strips";
import { heatmapCsv, heatmapJson } from "../export/heatmap_files";
import { countText, quantityText, timeRangeText } from "../model/format";
import { clamp, padded, rangeOf, shareOf, widened, type Range } from "../model/range";
import type { Session } from "../model/session";
import type { LinkAction } from "../tabs/links";
import { buildGrid, type HeatmapGrid } from "./grid";
import { cellPixels, colorBarMargin, colorRamp, paintColorBar, paintValues, valuesFit } from "./picture";
import type { HeatmapPlan } from "./subject";

const pixelsPerBin = { plain: 4, io: 6, withValues: 44 };
const bandOpacity = 0.22;

function columnAt({ edges }: HeatmapGrid, time: number): number {
    const columns = edges.length - 1;
    return clamp(Math.floor(shareOf([edges[0], edges[columns]], time) * columns), [0, columns - 1]);
}

function binHeading({ edges }: HeatmapGrid, column: number): string {
    return timeRangeText(edges[column], edges[column + 1]);
}

/** The columns that have values, in unbroken groups. */
function filledStretches(values: number[]): number[][] {
    const stretches: number[][] = [];
    values.forEach((value, column) => {
        if (Number.isNaN(value)) return;
        if (column === 0 || Number.isNaN(values[column - 1])) stretches.push([]);
        stretches.at(-1)?.push(column);
    });
    return stretches;
}

function paintBand(painter: Painter, frame: Frame, { edges, band }: HeatmapGrid, color: string): void {
    const steps = (columns: number[], values: number[]): number[][] =>
        columns.flatMap((column) =>
            [column, column + 1].map((edge) => [frame.xPixel(edges[edge]), frame.yPixel(values[column])]),
        );
    for (const columns of filledStretches(band.median)) {
        painter.area(
            [...steps(columns, band.maximum), ...steps(columns, band.minimum).reverse()].flat(),
            color,
            bandOpacity,
        );
        painter.line(steps(columns, band.median).flat(), { color, width: 1.5 });
    }
}

export class HeatmapFigures {
    private readonly events: EventMark[];
    private latest: { key: string; grid: HeatmapGrid } | undefined;

    constructor(
        private readonly session: Session,
        private readonly plan: HeatmapPlan,
        private readonly actionOf: LinkAction,
    ) {
        this.events = session.state.runs[plan.run].showEvents ? plan.source.events : [];
    }

    heatmap(): Figure {
        return { ...this.common(), legend: [], scene: (time, width) => this.cellScene(this.grid(time, width)) };
    }

    band(): Figure {
        const { color } = this.session.data.runs[this.plan.run];
        const legend = [
            { label: "Median of the rows", color, dash: 0 },
            { label: "Minimum to maximum", color: `${color}38`, dash: 0, isFilled: true },
        ];
        const scene: Figure["scene"] = (time, width) => this.bandScene(this.grid(time, width), color);
        return { ...this.common(), imageStem: `${this.plan.fileStem}_band`, legend, scene };
    }

    /** What a reader of this picture should know. */
    notes({ frame, columns }: Picture): string[] {
        const { notes, choices } = this.plan;
        const grid = this.grid(frame.x, columns);
        const lacksRoom = choices.showValues && !valuesFit(frame, grid);
        return [
            ...notes,
            ...(lacksRoom ? ["The cells are too small for their values; ask for fewer bins."] : []),
            ...(grid.rows.length > frame.height && choices.amplify === 0
                ? ["There are more rows than pixels; Amplify keeps a lone one visible."]
                : []),
        ];
    }

    private common(): Omit<Figure, "legend" | "scene"> {
        const { plan, session } = this;
        const file = (label: string, suffix: string, write: (grid: HeatmapGrid) => string): DataFile => ({
            label,
            name: `${plan.fileStem}.${suffix}`,
            contents: ({ frame, columns }) => write(this.grid(frame.x, columns)),
        });
        return {
            title: plan.title,
            imageStem: plan.fileStem,
            note: plan.isReduced ? reducedNote(session) : "",
            extent: plan.extent,
            dataFiles: [
                file("Data (JSON)", "json", (grid) => heatmapJson(session.data, plan, grid)),
                file("Data (CSV)", "csv", heatmapCsv),
            ],
        };
    }

    private grid(time: Range, width: number): HeatmapGrid {
        const { choices, subject } = this.plan;
        const bins = Math.floor(
            width / pixelsPerBin[choices.showValues ? "withValues" : subject.isIo ? "io" : "plain"],
        );
        const key = [...time, bins].join();
        if (this.latest?.key !== key) this.latest = { key, grid: buildGrid(this.session.data, this.plan, time, bins) };
        return this.latest.grid;
    }

    private valueText(value: number): string {
        const { other, subject, source } = this.plan;
        if (Number.isNaN(value)) return other ? "not in both runs" : "no samples";
        return subject.what === "io.ops" && Number.isInteger(value)
            ? countText(value, "operation")
            : quantityText(value, source.unit);
    }

    private cellScene(grid: HeatmapGrid): Scene {
        const { plan } = this;
        const { colorMaps, divergingMap } = this.session.data.heatmap;
        const ramp = colorRamp(
            plan.other ? divergingMap : (colorMaps.find(({ name }) => name === plan.choices.colorMap) ?? colorMaps[0]),
        );
        const pixels = cellPixels(plan, grid, ramp);
        const rowAt = (value: number): HeatmapGrid["rows"][number] | undefined =>
            grid.rows.at(Math.max(0, Math.floor(grid.rows.length - value)));
        const labels = grid.rows.map(({ label }) => label);
        return {
            xLabel: grid.xLabel,
            yLabel: plan.yLabel,
            y: [0, Math.max(1, labels.length)],
            rowTicks: (height) => rowTicks(labels, height),
            rightMargin: colorBarMargin,
            paint: (painter, frame, colors) => {
                painter.rect(frame, colors.background);
                painter.cells(pixels, frame);
                painter.line([frame.left, frame.top, frame.left, frame.bottom, frame.right, frame.bottom], {
                    color: colors.grid,
                    width: 1,
                });
                const showsValues = plan.choices.showValues && valuesFit(frame, grid);
                if (showsValues) paintValues(painter, frame, plan, grid, pixels);
                if (grid.valueRange)
                    paintColorBar(painter, frame, colors, {
                        ramp,
                        range: grid.valueRange,
                        label: plan.valueLabel,
                        isCount: plan.subject.isIo,
                    });
                paintEvents(
                    painter,
                    frame,
                    { ...colors, background: "#000000" },
                    this.events.map((mark) => ({ ...mark, color: "#ffffff" })),
                    false,
                );
            },
            probe: (frame, time, value): Probe | null => {
                const [row, column] = [value === null ? undefined : rowAt(value), columnAt(grid, time)];
                if (!row) return null;
                const label = plan.yLabel.startsWith("Rank") ? `Rank ${row.label}` : row.label;
                const readings = [
                    { label, text: this.valueText(row.cells[column]) },
                    ...eventReadings(frame, this.events, time),
                ];
                return { heading: binHeading(grid, column), readings };
            },
            click: (_, value) => {
                const chart = rowAt(value)?.chart;
                if (chart !== undefined)
                    this.actionOf({ run: plan.run, device: this.session.data.charts[chart].device, chart })?.();
            },
        };
    }

    private bandScene(grid: HeatmapGrid, color: string): Scene {
        const { band } = grid;
        return {
            xLabel: grid.xLabel,
            yLabel: this.plan.valueLabel,
            y: padded(widened(rangeOf([...band.minimum, ...band.maximum])), 0.06),
            rightMargin: colorBarMargin,
            paint: (painter, frame, colors) => {
                painter.clipped(frame, () => paintBand(painter, frame, grid, color));
                paintEvents(painter, frame, colors, this.events, false);
            },
            probe: (_, time): Probe => {
                const column = columnAt(grid, time);
                const readings = (["maximum", "median", "minimum"] as const).map((label) => ({
                    label,
                    text: this.valueText(band[label][column]),
                }));
                return { heading: binHeading(grid, column), readings };
            },
        };
    }
}
