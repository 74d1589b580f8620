import { sharpPainter } from "../chart/canvas_painter";
import type { Size } from "../chart/frame";
import { canvasContext, type Painter } from "../chart/painter";
import type { Session, Topic } from "../model/session";
import { h } from "../ui/dom";
import { nextFrame, trackDrawing } from "../ui/drawn";
import { errorText, showProblem } from "../ui/notice";

export type Paint = (painter: Painter, size: Size) => void;

/** An element that is painted anew when its size or one of the topics changes. `prepare` may wait for samples. */
export function followingCanvas(
    session: Session,
    topics: Topic[],
    prepare: () => Promise<Paint>,
    signal: AbortSignal,
): HTMLElement {
    const context = canvasContext(1, 1);
    const element = h("div", "track-canvas", context.canvas);
    let isStale = false;
    const draw = async (): Promise<void> => {
        await nextFrame();
        isStale = false;
        const paint = await prepare();
        const { clientWidth: width, clientHeight: height } = element;
        if (signal.aborted || width === 0) return;
        paint(sharpPainter(context, { width, height }), { width, height });
    };
    const redraw = (): void => {
        if (!isStale) trackDrawing(draw().catch((error: unknown) => showProblem(errorText(error))));
        isStale = true;
    };
    const observer = new ResizeObserver(redraw);
    observer.observe(element);
    signal.addEventListener("abort", () => observer.disconnect());
    session.follow([...topics, "theme"], redraw, signal);
    return element;
}
