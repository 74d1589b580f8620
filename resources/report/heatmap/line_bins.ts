import { firstFrom, isJoined, type Samples } from "../data/samples";
import { interpolate } from "../model/statistics";

/** What the lines of some samplers add up to within one stretch of time. */
export class LineBin {
    private area = 0;
    private seconds = 0;
    private sampleSum = 0;
    private samples = 0;
    private lowest = Infinity;
    private highest = -Infinity;

    addSample(value: number): void {
        this.sampleSum += value;
        this.samples++;
        this.addExtreme(value);
    }

    addPiece(from: number, to: number, seconds: number): void {
        this.area += ((from + to) / 2) * seconds;
        this.seconds += seconds;
        this.addExtreme(from);
        this.addExtreme(to);
    }

    add(other: LineBin): void {
        this.area += other.area;
        this.seconds += other.seconds;
        this.sampleSum += other.sampleSum;
        this.samples += other.samples;
        this.lowest = Math.min(this.lowest, other.lowest);
        this.highest = Math.max(this.highest, other.highest);
    }

    /** Weighted by time; the plain mean where the samples cover none. NaN for an empty bin, as below. */
    mean(): number {
        const mean = this.seconds > 0 ? this.area / this.seconds : this.sampleSum / this.samples;
        return Math.min(this.highest, Math.max(this.lowest, mean));
    }

    maximum(): number {
        return this.lowest <= this.highest ? this.highest : NaN;
    }

    private addExtreme(value: number): void {
        if (value < this.lowest) this.lowest = value;
        if (value > this.highest) this.highest = value;
    }
}

/** Adds the line that leads to sample `index`, as far as it lies between the two times. */
function addLineTo(bin: LineBin, samples: Samples, index: number, low: number, high: number): void {
    const { times, values, offset } = samples;
    if (index >= times.length || !isJoined(samples, index)) return;
    const start = times[index - 1] + offset;
    const end = times[index] + offset;
    const from = Math.max(start, low);
    const to = Math.min(end, high);
    if (to <= from) return;
    const first = from === start ? values[index - 1] : interpolate(samples, index, from);
    bin.addPiece(first, to === end ? values[index] : interpolate(samples, index, to), to - from);
}

/** Adds a series to the bins between the edges, the last of which includes its end. Gives the sum of what it added. */
export function addToBins(samples: Samples, edges: readonly number[], bins: readonly LineBin[]): LineBin {
    const { times, values, offset } = samples;
    const whole = new LineBin();
    let next = firstFrom(samples, edges[0]);
    for (let column = 0; column < bins.length; column++) {
        const low = edges[column];
        const high = edges[column + 1];
        const isLast = column + 1 === bins.length;
        const bin = new LineBin();
        for (; next < times.length && (isLast ? times[next] + offset <= high : times[next] + offset < high); next++) {
            addLineTo(bin, samples, next, low, high);
            if (!Number.isNaN(values[next])) bin.addSample(values[next]);
        }
        addLineTo(bin, samples, next, low, high);
        bins[column].add(bin);
        whole.add(bin);
    }
    return whole;
}
