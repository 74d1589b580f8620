import type { Colors, Scene } from "./figure";
import { axisTitleSize, tickLabelGap, xTickSize, type Frame } from "./frame";
import { fitted, fontSize, type Painter } from "./painter";
import type { PlotArea } from "./plot_area";
import { roundTicks } from "./ticks";

/** The grid, the tick labels and the titles. */
export function paintAxes(
    painter: Painter,
    frame: Frame,
    titles: Pick<Scene, "xLabel" | "yLabel">,
    colors: Colors,
): void {
    const grid = { color: colors.grid, width: 1 };
    const centred = { color: colors.muted, align: "center" } as const;
    for (const { value, label } of frame.xTicks) {
        const x = Math.round(frame.xPixel(value)) + 0.5;
        painter.line([x, frame.top, x, frame.bottom], grid);
        painter.text(label, x, frame.bottom + tickLabelGap + fontSize / 2, centred);
    }
    for (const { value, label } of frame.yTicks) {
        const y = Math.round(frame.yPixel(value)) + 0.5;
        painter.line([frame.left, y, frame.right, y], grid);
        painter.text(label, frame.left - tickLabelGap, y, { ...centred, align: "right" });
    }
    const xTitle = fitted(titles.xLabel, frame.width);
    const yTitle = fitted(titles.yLabel, frame.yTitleRoom);
    painter.text(xTitle, frame.left + frame.width / 2, frame.bottom + xTickSize + fontSize / 2, centred);
    painter.text(yTitle, axisTitleSize - fontSize / 2, frame.top + frame.height / 2, { ...centred, vertical: true });
}

export const rightAxisWidth = 66;

/** It has no grid lines. */
export function paintRightAxis(painter: Painter, area: PlotArea, title: string, { muted: color }: Colors): void {
    for (const { value, label } of roundTicks(area.y, area.height / 28))
        painter.text(label, area.right + tickLabelGap, area.yPixel(value), { color });
    painter.text(fitted(title, area.height), area.right + rightAxisWidth - fontSize, area.top + area.height / 2, {
        color,
        align: "center",
        vertical: true,
    });
}
