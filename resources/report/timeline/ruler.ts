// The ticks and the words of the time axis, as core/workspace/tracks/ruler.h has them.

import { roundTicks, type Tick } from "../chart/ticks";
import type { DayClock } from "../data/timeline_data";
import { fixedNumber, quantityText } from "../model/format";
import { clamp, span, type Range } from "../model/range";
import type { Session } from "../model/session";

const secondsPerDay = 86_400;
const clockSteps = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200];

function clockMultiples([low, high]: Range, most: number): { step: number; values: number[] } {
    const least = (high - low) / Math.max(2, Math.floor(most));
    const days = 2 ** Math.max(0, Math.ceil(Math.log2(least / secondsPerDay)));
    const step = clockSteps.find((one) => one >= least) ?? days * secondsPerDay;
    const first = Math.ceil(low / step);
    const length = Math.floor(high / step) - first + 1;
    return { step, values: Array.from({ length }, (_, index) => (first + index) * step) };
}

/** "2026-07-03T14:05:23.000Z" */
function stampAt(seconds: number): string {
    return new Date(1000 * Math.floor(seconds)).toJSON() || "";
}

/** "1 h 5 min 2.5 s", without the parts that are 0. */
function elapsedText(seconds: number, decimals: number): string {
    const scale = 10 ** decimals;
    const steps = Math.round(Math.abs(seconds) * scale);
    const minutes = Math.floor(steps / (60 * scale));
    const parts = [
        minutes >= 60 && `${fixedNumber(Math.floor(minutes / 60), 0)} h`,
        minutes % 60 > 0 && `${minutes % 60} min`,
        steps % (60 * scale) > 0 && `${fixedNumber((steps % (60 * scale)) / scale, decimals)} s`,
    ].filter(Boolean);
    return parts.length === 0 ? "0" : (seconds < 0 ? "-" : "") + parts.join(" ");
}

export function elapsedTicks(time: Range, most: number): Tick[] {
    if (span(time) > Math.max(2, Math.floor(most)))
        return clockMultiples(time, most).values.map((value) => ({ value, label: elapsedText(value, 0) }));
    const ticks = roundTicks(time, most);
    const step = ticks.length > 1 ? ticks[1].value - ticks[0].value : 1;
    const decimals = Math.max(0, -Math.floor(Math.log10(step) + 0.01));
    return ticks.map(({ value }) => ({ value, label: elapsedText(value, decimals) }));
}

function clockTicks({ atZero, hasDate }: DayClock, time: Range, most: number): Tick[] {
    const { step, values } = clockMultiples([time[0] + atZero, time[1] + atZero], most);
    return values.map((value) => {
        const [day, timeOfDay] = [stampAt(value).slice(0, 10), stampAt(value).slice(11, step < 60 ? 19 : 16)];
        return { value: value - atZero, label: hasDate && value % secondsPerDay === 0 ? day : timeOfDay };
    });
}

/** Nothing unless all selected runs have the same. */
function sharedClock({ data, state }: Session): DayClock | undefined {
    const clocks = data.timeline.clocks.filter((_, run) => state.runs[run].selected);
    const first = clocks.at(0);
    if (first?.title === undefined) return undefined;
    const isSame = clocks.every(
        (own) => own.title !== undefined && own.title === first.title && Math.abs(own.atZero - first.atZero) <= 1,
    );
    return isSame ? first : undefined;
}

export interface Ruler {
    title: string;
    isClock: boolean;
    ticks: (time: Range, most: number) => Tick[];
}

/** The time of day, where there is one, and then the axis itself. */
export function rulersOf(session: Session): Ruler[] {
    const { rulerTitle: title, countUnit } = session.data.timeline;
    const own: Ruler = {
        title,
        isClock: false,
        ticks: countUnit === "" ? elapsedTicks : (time, most) => roundTicks(time, most, 1),
    };
    const clock = sharedClock(session);
    if (!clock) return [own];
    return [{ title: clock.title, isClock: true, ticks: (time, most) => clockTicks(clock, time, most) }, own];
}

/** "1 min 5.2 s", or "65 samples". */
export function lengthText({ data }: Session, length: number): string {
    return quantityText(length, data.timeline.countUnit || "s");
}

export function cursorText(session: Session, time: number, visible: Range): string {
    if (session.data.timeline.countUnit !== "") return lengthText(session, Math.round(time));
    const elapsed = elapsedText(time, clamp(3 - Math.floor(Math.log10(span(visible))), [0, 9]));
    const clock = sharedClock(session);
    return clock ? `${elapsed} · ${stampAt(clock.atZero + time).slice(11, 19)}` : elapsed;
}
