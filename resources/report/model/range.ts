/** An interval that includes both bounds. */
export type Range = readonly [low: number, high: number];

/** The axes that were zoomed or panned. */
export interface Zoom {
    x: Range | null;
    y: Range | null;
}

export function span([low, high]: Range): number {
    return high - low;
}

export function contains([low, high]: Range, value: number): boolean {
    return low <= value && value <= high;
}

export function clamp(value: number, [low, high]: Range): number {
    return Math.min(high, Math.max(low, value));
}

export function ordered(a: number, b: number): Range {
    return a <= b ? [a, b] : [b, a];
}

/** From the lowest to the highest of the numbers that are not NaN; null without any. */
export function rangeOf(values: Iterable<number>): Range | null {
    let low = Infinity;
    let high = -Infinity;
    for (const value of values) {
        if (value < low) low = value;
        if (value > high) high = value;
    }
    return low <= high ? [low, high] : null;
}

/** Its ends are far enough apart for an axis to tell the numbers between them from each other. */
export function hasSpan(range: Range): boolean {
    return span(range) > 1e-12 * Math.max(Math.abs(range[0]), Math.abs(range[1]));
}

/** The range with some span, which an axis needs. */
export function widened(range: Range | null): Range {
    if (!range) return [0, 1];
    if (hasSpan(range)) return range;
    const margin = Math.max(Math.abs(range[0]), Math.abs(range[1])) * 0.05 || 1;
    return [range[0] - margin, range[1] + margin];
}

export function padded(range: Range, share: number): Range {
    return [range[0] - span(range) * share, range[1] + span(range) * share];
}

/** Where a value lies in a range: 0 at its low end and 1 at its high end. */
export function shareOf(range: Range, value: number): number {
    return (value - range[0]) / span(range);
}

export function valueAt(range: Range, share: number): number {
    return range[0] + share * span(range);
}
