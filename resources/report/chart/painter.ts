// Charts are painted once, through this interface, onto the screen, a PNG or an SVG.

export interface Rect {
    left: number;
    top: number;
    width: number;
    height: number;
}

export interface Stroke {
    color: string;
    width: number;
    /** Lengths of dashes and spaces, by turns. */
    dashes?: readonly number[];
}

export interface TextStyle {
    color: string;
    align?: "left" | "center" | "right";
    size?: number;
    bold?: boolean;
    /** It reads from bottom to top. */
    vertical?: boolean;
    /** The colour of an outline that keeps the text legible over lines. */
    halo?: string;
}

/** Points are x and y by turns, in CSS pixels. A text is centred on its y. */
export interface Painter {
    line(points: readonly number[], stroke: Stroke): void;
    area(points: readonly number[], color: string, opacity: number): void;
    rect(rect: Rect, color: string): void;
    dot(x: number, y: number, radius: number, color: string): void;
    text(text: string, x: number, y: number, style: TextStyle): void;
    /** Stretches the pixels over the rectangle, with sharp edges. */
    cells(pixels: ImageData, rect: Rect): void;
    clipped(rect: Rect, paint: () => void): void;
}

export const fontFamily = 'system-ui, -apple-system, "Segoe UI", Roboto, "Helvetica Neue", Arial, sans-serif';
export const fontSize = 11;

const dashPatterns = [[], [7, 4], [7, 3, 2, 3], [7, 3, 2, 3, 2, 3]];

/** For a `dash` of core's palette. */
export function dashPattern(dash: number): readonly number[] {
    return dashPatterns[dash % dashPatterns.length];
}

export function fontOf({ size = fontSize, bold = false }: Pick<TextStyle, "size" | "bold">): string {
    return `${bold ? 600 : 400} ${size}px ${fontFamily}`;
}

export function canvasContext(width: number, height: number): CanvasRenderingContext2D {
    const context = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
    if (!context) throw new Error("This browser cannot draw on a canvas.");
    return context;
}

let ruler: CanvasRenderingContext2D | undefined;

export function textWidth(text: string, style: Pick<TextStyle, "size" | "bold"> = {}): number {
    ruler ??= canvasContext(1, 1);
    ruler.font = fontOf(style);
    return ruler.measureText(text).width;
}

/** Where it is wider than `width`, an ellipsis replaces its middle: the end holds the unit, or the rank. */
export function fitted(text: string, width: number, style: Pick<TextStyle, "size" | "bold"> = {}): string {
    const full = textWidth(text, style);
    if (full <= width) return text;
    const characters = Array.from(text);
    const half = Math.max(1, Math.floor((characters.length * width) / full / 2) - 1);
    return [...characters.slice(0, half), "…", ...characters.slice(-half)].join("");
}

export function overlap(a: Rect, b: Rect): boolean {
    return (
        a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height && b.top < a.top + a.height
    );
}

/** Black or white, whichever reads better on this colour. */
export function textColorOn(red: number, green: number, blue: number): string {
    return 0.299 * red + 0.587 * green + 0.114 * blue > 125 ? "#000000" : "#ffffff";
}
