import type { Size } from "./frame";
import { canvasContext, fontOf, type Painter, type Rect, type Stroke, type TextStyle } from "./painter";

export function canvasOf(pixels: ImageData): HTMLCanvasElement {
    const context = canvasContext(pixels.width, pixels.height);
    context.putImageData(pixels, 0, 0);
    return context.canvas;
}

export class CanvasPainter implements Painter {
    constructor(private readonly context: CanvasRenderingContext2D) {}

    line(points: readonly number[], { color, width, dashes = [] }: Stroke): void {
        this.trace(points);
        Object.assign(this.context, { strokeStyle: color, lineWidth: width, lineJoin: "bevel" });
        this.context.setLineDash(dashes);
        this.context.stroke();
    }

    area(points: readonly number[], color: string, opacity: number): void {
        this.trace(points);
        Object.assign(this.context, { fillStyle: color, globalAlpha: opacity });
        this.context.fill();
        this.context.globalAlpha = 1;
    }

    rect({ left, top, width, height }: Rect, color: string): void {
        this.context.fillStyle = color;
        this.context.fillRect(left, top, width, height);
    }

    dot(x: number, y: number, radius: number, color: string): void {
        this.context.beginPath();
        this.context.arc(x, y, radius, 0, 2 * Math.PI);
        this.context.fillStyle = color;
        this.context.fill();
    }

    text(text: string, x: number, y: number, style: TextStyle): void {
        const { context } = this;
        context.save();
        context.translate(x, y);
        if (style.vertical) context.rotate(-Math.PI / 2);
        Object.assign(context, { font: fontOf(style), textAlign: style.align ?? "left", textBaseline: "middle" });
        if (style.halo) {
            Object.assign(context, { strokeStyle: style.halo, lineWidth: 3, lineJoin: "round" });
            context.setLineDash([]);
            context.strokeText(text, 0, 0);
        }
        context.fillStyle = style.color;
        context.fillText(text, 0, 0);
        context.restore();
    }

    cells(pixels: ImageData, { left, top, width, height }: Rect): void {
        this.context.imageSmoothingEnabled = false;
        this.context.drawImage(canvasOf(pixels), left, top, width, height);
    }

    clipped({ left, top, width, height }: Rect, paint: () => void): void {
        this.context.save();
        this.context.beginPath();
        this.context.rect(left, top, width, height);
        this.context.clip();
        paint();
        this.context.restore();
    }

    private trace(points: readonly number[]): void {
        this.context.beginPath();
        for (let index = 0; index < points.length; index += 2) this.context.lineTo(points[index], points[index + 1]);
    }
}

/** Empties the canvas and gives it a pixel for each of the screen's. The painter counts in CSS pixels. */
export function sharpPainter(context: CanvasRenderingContext2D, { width, height }: Size): CanvasPainter {
    context.canvas.width = Math.round(width * devicePixelRatio);
    context.canvas.height = Math.round(height * devicePixelRatio);
    context.scale(devicePixelRatio, devicePixelRatio);
    return new CanvasPainter(context);
}
