/** Spreads items over rows in order, as evenly as they go. */
export class RowBins {
    readonly count: number;

    /** `wanted` is 0 for a row each. */
    constructor(
        private readonly items: number,
        wanted: number,
        most: number,
    ) {
        this.count = Math.min(items, wanted || items, most);
    }

    rowOf(item: number): number {
        return Math.floor((item * this.count) / this.items);
    }

    /** "5" or "8-15" for each row. */
    labels(labelOf: (item: number) => string): string[] {
        const firstItem = (row: number): number => Math.ceil((row * this.items) / this.count);
        return Array.from({ length: this.count }, (_, row) => {
            const [first, last] = [firstItem(row), firstItem(row + 1) - 1];
            return first === last ? labelOf(first) : `${labelOf(first)}-${labelOf(last)}`;
        });
    }

    axisLabel(noun: string): string {
        const fewest = Math.floor(this.items / this.count);
        if (this.count === this.items) return noun;
        return this.items % this.count === 0
            ? `${noun} (${fewest} a row)`
            : `${noun} (${fewest} or ${fewest + 1} a row)`;
    }
}
