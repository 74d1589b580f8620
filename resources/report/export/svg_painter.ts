import { canvasOf } from "../chart/canvas_painter";
import type { Size } from "../chart/frame";
import { fontFamily, fontSize, type Painter, type Rect, type Stroke, type TextStyle } from "../chart/painter";
import { svg } from "../ui/dom";

/** Beyond this, a shape for each cell makes a file that drawing programs choke on. */
const mostVectorCells = 50_000;
const anchors = { left: "start", center: "middle", right: "end" };

function short(number: number): number {
    return Math.round(number * 100) / 100;
}

function box({ left, top, width, height }: Rect): Record<string, number> {
    return { x: short(left), y: short(top), width: short(width), height: short(height) };
}

/** XML has no way to spell these characters. */
function xmlText(text: string): string {
    return text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, "\ufffd");
}

/** Builds elements instead of markup, so no text can be anything but text. */
export class SvgPainter implements Painter {
    readonly root: SVGElement;
    private parent: SVGElement;
    private clipCount = 0;

    constructor({ width, height }: Size, title: string) {
        const attributes = { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": fontFamily };
        this.root = this.parent = svg("svg", attributes, svg("title", {}, xmlText(title)));
    }

    line(points: readonly number[], { color, width, dashes = [] }: Stroke): void {
        const line = svg("polyline", { points: points.map(short).join(" "), fill: "none", stroke: color });
        line.setAttribute("stroke-width", String(width));
        line.setAttribute("stroke-linejoin", "bevel");
        if (dashes.length > 0) line.setAttribute("stroke-dasharray", dashes.join(" "));
        this.parent.append(line);
    }

    area(points: readonly number[], color: string, opacity: number): void {
        this.parent.append(svg("polygon", { points: points.map(short).join(" "), fill: color, opacity }));
    }

    rect(rect: Rect, color: string): void {
        this.parent.append(svg("rect", { ...box(rect), fill: color }));
    }

    dot(x: number, y: number, radius: number, color: string): void {
        this.parent.append(svg("circle", { cx: short(x), cy: short(y), r: radius, fill: color }));
    }

    text(text: string, x: number, y: number, style: TextStyle): void {
        const size = style.size ?? fontSize;
        const attributes = {
            transform: `translate(${short(x)} ${short(y)})${style.vertical ? " rotate(-90)" : ""}`,
            // Few programs beside browsers know dominant-baseline.
            y: short(size * 0.35),
            "font-size": size,
            "font-weight": style.bold ? 600 : 400,
            "text-anchor": anchors[style.align ?? "left"],
        };
        const halo = style.halo && { fill: "none", stroke: style.halo, "stroke-width": 3, "stroke-linejoin": "round" };
        if (halo) this.parent.append(svg("text", { ...attributes, ...halo }, xmlText(text)));
        this.parent.append(svg("text", { ...attributes, fill: style.color }, xmlText(text)));
    }

    cells(pixels: ImageData, rect: Rect): void {
        const { width: columns, height: rows, data } = pixels;
        if (columns * rows > mostVectorCells) {
            const look = { preserveAspectRatio: "none", "image-rendering": "pixelated" };
            this.parent.append(svg("image", { ...box(rect), ...look, href: canvasOf(pixels).toDataURL() }));
            return;
        }
        const transform = `translate(${rect.left} ${rect.top}) scale(${rect.width / columns} ${rect.height / rows})`;
        const group = this.parent.appendChild(svg("g", { transform, "shape-rendering": "crispEdges" }));
        for (let cell = 0; cell < columns * rows; cell++) {
            const [red, green, blue, alpha] = data.subarray(4 * cell, 4 * cell + 4);
            const square = { x: cell % columns, y: Math.floor(cell / columns), width: 1, height: 1 };
            if (alpha > 0) group.append(svg("rect", { ...square, fill: `rgb(${red},${green},${blue})` }));
        }
    }

    clipped(rect: Rect, paint: () => void): void {
        const id = `clip${++this.clipCount}`;
        const outer = this.parent;
        this.parent = svg("g", { "clip-path": `url(#${id})` });
        outer.append(svg("clipPath", { id }, svg("rect", box(rect))), this.parent);
        paint();
        this.parent = outer;
    }
}
