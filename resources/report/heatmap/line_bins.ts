import { firstFrom, isJoined, type Samples } from "../data/samples";
import { meanOfPiece } from "../model/statistics";

/** What the lines of some samplers add up to within one stretch of time. */
export class LineBin {
    private area = 0;
    private seconds = 0;
    private sampleSum = 0;
    private samples = 0;
    private lowest = Infinity;
    private highest = -Infinity;
    private highestSample = -Infinity;
    private lowestSample = Infinity;

    addSample(value: number): void {
        this.sampleSum += value;
        this.samples++;
        this.addExtreme(value);
        this.highestSample = Math.max(this.highestSample, value);
        this.lowestSample = Math.min(this.lowestSample, value);
    }

    addPiece(mean: number, seconds: number): void {
        this.area += mean * seconds;
        this.seconds += seconds;
        this.addExtreme(mean);
    }

    /** Where a line merely passes through, the sample nearest to the bin stands for its extremes. */
    standIn(nearest: () => number): void {
        if (this.samples === 0 && this.seconds > 0) this.lowestSample = this.highestSample = nearest();
    }

    add(other: LineBin): void {
        this.area += other.area;
        this.seconds += other.seconds;
        this.sampleSum += other.sampleSum;
        this.samples += other.samples;
        this.lowest = Math.min(this.lowest, other.lowest);
        this.highest = Math.max(this.highest, other.highest);
        this.highestSample = Math.max(this.highestSample, other.highestSample);
        this.lowestSample = Math.min(this.lowestSample, other.lowestSample);
    }

    /** Weighted by time; the plain mean where the samples cover none. NaN for an empty bin, as below. */
    mean(): number {
        const mean = this.seconds > 0 ? this.area / this.seconds : this.sampleSum / this.samples;
        return Math.min(this.highest, Math.max(this.lowest, mean));
    }

    maximum(): number {
        return this.lowest <= this.highest ? this.highestSample : NaN;
    }

    minimum(): number {
        return this.lowest <= this.highest ? this.lowestSample : NaN;
    }

    private addExtreme(value: number): void {
        if (value < this.lowest) this.lowest = value;
        if (value > this.highest) this.highest = value;
    }
}

/** Adds the line that leads to sample `index`, as far as it lies between the two times. */
function addLineTo(bin: LineBin, samples: Samples, index: number, low: number, high: number): void {
    const { times, offset } = samples;
    if (index >= times.length || !isJoined(samples, index)) return;
    const from = Math.max(times[index - 1] + offset, low);
    const to = Math.min(times[index] + offset, high);
    if (to > from) bin.addPiece(meanOfPiece(samples, index, from, to), to - from);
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
        bin.standIn(() => values[low - (times[next - 1] + offset) <= times[next] + offset - high ? next - 1 : next]);
        bins[column].add(bin);
        whole.add(bin);
    }
    return whole;
}
