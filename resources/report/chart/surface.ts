import type UPlot from "uplot";
import { shareOf, type Range } from "../model/range";
import { CanvasPainter } from "./canvas_painter";
import type { Colors, Picture } from "./figure";
import { axisTitleSize, tickLabelGap, xTickSize } from "./frame";
import { fitted, fontOf } from "./painter";
import type { Tick } from "./ticks";

/** The library has a script element of its own, so that --cdn can link it instead. */
declare const uPlot: typeof UPlot | undefined;

interface AxisContent {
    title: string;
    range: Range;
    ticks: Tick[];
    size: number;
}

/** Both scales run from 0 to 1, and the frame maps values onto them, for the screen as for an exported image. */
const unitScale: UPlot.Scale = { time: false, range: [0, 1] };
const corners: UPlot.AlignedData = [
    [0, 1],
    [0, 1],
];

/** The canvas of a chart on screen: uPlot keeps it sharp and draws its axes and grid, and the scene paints the rest. */
export class Surface {
    private readonly plot: UPlot;

    constructor(
        parent: HTMLElement,
        private picture: Picture,
        private colors: Colors,
    ) {
        if (typeof uPlot === "undefined")
            throw new Error(
                "The chart library did not load. This report was written with --cdn and needs the internet.",
            );
        const options: UPlot.Options = {
            ...picture.size,
            legend: { show: false },
            cursor: { show: false },
            scales: { x: unitScale, y: unitScale },
            series: [{}, { paths: () => null, points: { show: false } }],
            padding: [() => this.picture.frame.top, () => this.picture.size.width - this.picture.frame.right, 0, 0],
            axes: [this.axis(() => this.xAxis()), this.axis(() => this.yAxis())],
            hooks: { draw: [(plot) => this.paintScene(plot.ctx, uPlot.pxRatio)] },
        };
        this.plot = new uPlot(options, corners, parent);
    }

    show(picture: Picture, colors: Colors): void {
        this.picture = picture;
        this.colors = colors;
        this.plot.setSize(picture.size);
    }

    destroy(): void {
        this.plot.destroy();
    }

    private xAxis(): AxisContent {
        const { scene, frame } = this.picture;
        return { title: fitted(scene.xLabel, frame.width), range: frame.x, ticks: frame.xTicks, size: xTickSize };
    }

    private yAxis(): AxisContent {
        const { scene, frame } = this.picture;
        const title = fitted(scene.yLabel, frame.yTitleRoom);
        return { title, range: frame.y, ticks: frame.yTicks, size: frame.left - axisTitleSize };
    }

    private axis(content: () => AxisContent): UPlot.Axis {
        return {
            font: fontOf({}),
            labelFont: fontOf({}),
            labelSize: axisTitleSize,
            gap: tickLabelGap,
            space: 1,
            ticks: { show: false },
            grid: { width: 1, stroke: () => this.colors.grid },
            stroke: () => this.colors.muted,
            label: () => content().title,
            size: () => content().size,
            splits: () => {
                const { range, ticks } = content();
                return ticks.map(({ value }) => shareOf(range, value));
            },
            values: () => content().ticks.map(({ label }) => label),
        };
    }

    private paintScene(context: CanvasRenderingContext2D, pixelRatio: number): void {
        context.save();
        context.scale(pixelRatio, pixelRatio);
        this.picture.scene.paint(new CanvasPainter(context), this.picture.frame, this.colors);
        context.restore();
    }
}
