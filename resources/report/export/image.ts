// A chart as it is on screen, with the title and the legend that the page shows around it.

import { paintAxes } from "../chart/axes";
import { sharpPainter } from "../chart/canvas_painter";
import type { Colors, LegendEntry, Picture } from "../chart/figure";
import { Frame, type Size } from "../chart/frame";
import { canvasContext, dashPattern, fitted, textWidth, type Painter } from "../chart/painter";
import { SvgPainter } from "./svg_painter";

const margin = 12;
const titleHeight = 30;
const titleStyle = { size: 13, bold: true };
const rowHeight = 18;
const swatchWidth = 18;

/** Anything that can be saved as an image. */
export interface ImageSource {
    title: string;
    imageStem: string;
    /** It asks for one painter, once it knows its size. */
    paint<P extends Painter>(colors: Colors, painterFor: (size: Size) => P): P;
}

interface PlacedEntry extends LegendEntry {
    x: number;
    row: number;
}

function layOutLegend(legend: LegendEntry[], width: number): PlacedEntry[] {
    let [x, row] = [margin, 0];
    return legend.map((entry) => {
        const label = fitted(entry.label, width - 2 * margin - swatchWidth - 6);
        const length = swatchWidth + 6 + textWidth(label);
        if (x > margin && x + length > width - margin) [x, row] = [margin, row + 1];
        const placed = { ...entry, label, x, row };
        x += length + 16;
        return placed;
    });
}

function paintLegend(painter: Painter, legend: PlacedEntry[], top: number, colors: Colors): void {
    for (const { x, row, label, color, dash, isFilled } of legend) {
        const y = top + (row + 0.5) * rowHeight;
        if (isFilled) painter.rect({ left: x, top: y - 5, width: swatchWidth, height: 10 }, color);
        else painter.line([x, y, x + swatchWidth, y], { color, width: 2, dashes: dashPattern(dash) });
        painter.text(label, x + swatchWidth + 6, y, { color: colors.text });
    }
}

function wrapped(text: string, width: number): string[] {
    const lines: string[] = [];
    for (const word of text.split(" ").filter(Boolean)) {
        const longer = `${lines.at(-1) ?? ""} ${word}`;
        if (lines.length > 0 && textWidth(longer) <= width) lines[lines.length - 1] = longer;
        else lines.push(word);
    }
    return lines;
}

function paintImage<P extends Painter>(picture: Picture, colors: Colors, painterFor: (size: Size) => P): P {
    const { figure, scene, size } = picture;
    const legend = layOutLegend(figure.legend, size.width);
    const legendTop = titleHeight + size.height;
    const noteTop = legendTop + ((legend.at(-1)?.row ?? -1) + 1) * rowHeight;
    const notes = wrapped(figure.note, size.width - 2 * margin);
    const whole = { width: size.width, height: noteTop + notes.length * rowHeight + margin / 2 };
    const frame = new Frame(size, scene, picture.frame.x, picture.frame.y, titleHeight);

    const painter = painterFor(whole);
    painter.rect({ left: 0, top: 0, ...whole }, colors.background);
    const title = fitted(figure.title, size.width - 2 * margin, titleStyle);
    painter.text(title, margin, titleHeight * 0.6, { ...titleStyle, color: colors.text });
    paintAxes(painter, frame, scene, colors);
    scene.paint(painter, frame, colors);
    paintLegend(painter, legend, legendTop, colors);
    notes.forEach((line, row) =>
        painter.text(line, margin, noteTop + (row + 0.5) * rowHeight, { color: colors.muted }),
    );
    return painter;
}

export function chartImage(picture: Picture): ImageSource {
    const { title, imageStem } = picture.figure;
    return { title, imageStem, paint: (colors, painterFor) => paintImage(picture, colors, painterFor) };
}

function svgImage(source: ImageSource, colors: Colors): SVGElement {
    return source.paint(colors, (size) => new SvgPainter(size, source.title)).root;
}

export function svgFile(source: ImageSource, colors: Colors): Blob {
    const markup = new XMLSerializer().serializeToString(svgImage(source, colors));
    return new Blob(['<?xml version="1.0" encoding="UTF-8"?>\n', markup, "\n"], { type: "image/svg+xml" });
}

export function pngFile(source: ImageSource, colors: Colors): Promise<Blob> {
    return new Promise((resolve, reject) => {
        const context = canvasContext(1, 1);
        source.paint(colors, (size) => sharpPainter(context, size));
        context.canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("The image is too large."))));
    });
}

/** Opens the print dialog on one page of the chart's size. */
export function printImage(source: ImageSource, colors: Colors): void {
    const image = svgImage(source, colors);
    const [width, height] = ["width", "height"].map((name) => Number(image.getAttribute(name)));
    const features = `popup,width=${Math.max(900, width)},height=${Math.max(650, height)}`;
    const popup = window.open("", "_blank", features) as typeof window | null;
    if (!popup) throw new Error("The browser blocked the print window. Allow pop-ups for this page.");

    // The pop-up inherits the policy that forbids style elements.
    const sheet = new popup.CSSStyleSheet();
    sheet.replaceSync(`@page { size: ${width}px ${height}px; margin: 0 } body { margin: 0 } svg { display: block }`);
    popup.document.adoptedStyleSheets = [sheet];
    popup.document.title = source.imageStem;
    popup.document.body.append(image);
    popup.requestAnimationFrame(() => popup.print());
}
