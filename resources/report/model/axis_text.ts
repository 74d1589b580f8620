// Places on the time axis. A log without stamps has sample numbers there, which must not pass for seconds.

import type { Payload } from "../data/payload";
import { fixedNumber, roundedNumber, timeRangeText, zoomText } from "./format";
import { span, type Range } from "./range";

export function momentText(time: number, isTimed: boolean): string {
    return isTimed ? `${time.toFixed(4)} s` : `sample ${fixedNumber(time, 0)}`;
}

export function sampleRangeText(range: Range): string {
    return `samples ${range.map(roundedNumber).join(" – ")}`;
}

/** Where only some logs have stamps, it is seconds for those and samples for the others. */
export function axisRangeText({ xUnit, runs }: Payload, range: Range): string {
    if (xUnit !== "") return timeRangeText(...range);
    const hasSeconds = runs.some(({ samplers }) => samplers.some(({ isTimed }) => isTimed));
    return hasSeconds ? `${timeRangeText(...range)} or samples` : sampleRangeText(range);
}

/** With its length. */
export function axisZoomText(data: Payload, range: Range): string {
    return data.xUnit === "" ? `${axisRangeText(data, range)} (Δ ${roundedNumber(span(range))})` : zoomText(range);
}
