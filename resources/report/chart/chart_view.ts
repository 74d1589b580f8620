import { axisZoomText } from "../model/axis_text";
import { contains, type Zoom } from "../model/range";
import type { Session } from "../model/session";
import { h } from "../ui/dom";
import { nextFrame, trackDrawing } from "../ui/drawn";
import { errorText } from "../ui/notice";
import { chartColors } from "../ui/theme";
import { hideTooltip, showTooltip } from "../ui/tooltip";
import { paintAxes } from "./axes";
import { sharpPainter } from "./canvas_painter";
import { type Figure, layOutPicture, type Picture } from "./figure";
import { attachGestures, type Point } from "./gestures";
import { Overlay } from "./overlay";
import { canvasContext } from "./painter";

/** One figure on screen, which follows the zoom, the cursor, the theme and its own size. */
export class ChartView {
    readonly element = h("div", { class: "chart", tabindex: "0", role: "img" });
    /** What is on screen now. */
    picture: Picture | undefined;
    onDrawn: (picture: Picture | undefined) => void = () => undefined;

    private readonly canvasHolder = this.element.appendChild(h("div", "chart-canvas"));
    private readonly overlay = new Overlay(this.element);
    private figure: Promise<Figure> | undefined;
    private readonly context = canvasContext(1, 1);
    private pointer: Point | null = null;
    private isStale = false;

    constructor(
        private readonly session: Session,
        private readonly zoomKey: string,
        private readonly signal: AbortSignal,
    ) {
        attachGestures(this.element, {
            picture: () => this.picture,
            setZoom: (zoom) => session.setZoom(zoomKey, zoom),
            setMark: (mark) => session.setMark(mark),
            hover: (point) => this.hover(point),
            select: (drag) =>
                this.overlay.select(drag && { rect: drag.rect, text: axisZoomText(session.data, drag.time) }),
        });
        session.on(["zoom"], () => this.redrawUnless(this.showsZoom(session.zoomOf(zoomKey))), signal);
        session.on(["theme"], () => this.redrawUnless(false), signal);
        session.on(["cursor"], () => this.showCursor(), signal);
        session.on(["mark"], () => this.overlay.showMark(this.picture?.frame, session.state.mark), signal);
        const observer = new ResizeObserver(() => this.redrawUnless(this.showsSize()));
        observer.observe(this.element);
        signal.addEventListener("abort", () => {
            observer.disconnect();
            this.hover(null);
        });
        this.followPixelRatio();
    }

    /** Moving the window to another screen may change the ratio and leave the size as it is. */
    private followPixelRatio(): void {
        const onChange = (): void => {
            this.redrawUnless(false);
            this.followPixelRatio();
        };
        matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", onChange, {
            once: true,
            signal: this.signal,
        });
    }

    show(figure: Promise<Figure>): void {
        this.figure = figure;
        // The failure is shown when the figure is drawn, which may be never.
        figure.catch(() => undefined);
        this.redrawUnless(false);
    }

    private showsZoom({ x, y }: Zoom): boolean {
        return this.picture?.zoom.x === x && this.picture.zoom.y === y;
    }

    private showsSize(): boolean {
        const { clientWidth, clientHeight } = this.element;
        return this.picture?.size.width === clientWidth && this.picture.size.height === clientHeight;
    }

    /** Folds a burst of changes into one drawing. */
    private redrawUnless(isCurrent: boolean): void {
        if (isCurrent || this.isStale) return;
        this.isStale = true;
        trackDrawing(this.draw());
    }

    private async draw(): Promise<void> {
        await nextFrame();
        this.isStale = false;
        const wanted = this.figure;
        try {
            const figure = await wanted;
            if (figure && wanted === this.figure && !this.signal.aborted) this.paint(figure);
        } catch (error) {
            if (wanted === this.figure) this.showFailure(errorText(error));
        }
    }

    private paint(figure: Figure): void {
        const size = { width: this.element.clientWidth, height: this.element.clientHeight };
        if (size.width === 0 || size.height === 0) return;
        this.picture = layOutPicture(figure, this.session.zoomOf(this.zoomKey), size);
        this.element.ariaLabel = figure.title;
        const { scene, frame } = this.picture;
        const [painter, colors] = [sharpPainter(this.context, size), chartColors()];
        paintAxes(painter, frame, scene, colors);
        scene.paint(painter, frame, colors);
        if (!this.context.canvas.parentNode) this.canvasHolder.replaceChildren(this.context.canvas);
        this.showCursor();
        this.overlay.showMark(this.picture.frame, this.session.state.mark);
        this.onDrawn(this.picture);
    }

    private showFailure(message: string): void {
        this.picture = undefined;
        this.canvasHolder.replaceChildren(h("p", "empty", message));
        this.onDrawn(undefined);
    }

    private hover(point: Point | null): void {
        if (!point && !this.pointer) return;
        this.pointer = point;
        if (!point) hideTooltip();
        this.session.setCursor(point && this.picture ? this.picture.frame.timeAt(point.x) : null);
    }

    private showCursor(): void {
        const { picture, pointer } = this;
        const time = pointer && picture ? picture.frame.timeAt(pointer.x) : this.session.cursor;
        if (!picture || time === null || !contains(picture.frame.x, time)) {
            this.overlay.hideCursor();
            return;
        }
        const probe = picture.scene.probe(picture.frame, time, pointer && picture.frame.valueAt(pointer.y));
        this.overlay.showCursor(picture.frame, time, probe?.readings ?? [], !pointer);
        if (!pointer) return;
        const { left, top } = this.element.getBoundingClientRect();
        if (probe) showTooltip(probe, left + pointer.x, top + pointer.y);
        else hideTooltip();
    }
}
