// Numbers and file names as core spells them, for what follows the pointer or a name that the reader has typed.
// tests/browser/texts.test.js holds them to core's. None follows the locale.

import { span, type Range } from "./range";

export const metricPrefixes = ["", "k", "M", "G", "T", "P"];
export const dash = "—";
const longestFileStem = 200;

export function fixedNumber(value: number, decimals: number): string {
    const [whole, ...fraction] = Math.abs(value).toFixed(decimals).split(".");
    const text = [whole.replace(/\B(?=(\d{3})+$)/g, ","), ...fraction].join(".");
    return value < 0 && /[1-9]/.test(text) ? `-${text}` : text;
}

/** As printf's %g: without trailing zeros, and with an exponent where the digits do not reach the point. */
export function generalNumber(value: number, digits: number): string {
    const [mantissa, exponent] = value.toExponential(digits - 1).split("e");
    if (Number(exponent) >= -4 && Number(exponent) < digits) return String(Number(value.toPrecision(digits)));
    return `${Number(mantissa)}e${exponent[0]}${exponent.slice(1).padStart(2, "0")}`;
}

/** About four significant digits, and every digit of a whole part. */
export function roundedNumber(value: number): string {
    const size = Math.abs(value);
    if (!Number.isFinite(size)) return dash;
    if (size < 1e-5 || size >= 1e18) return generalNumber(value, 4);
    const text = fixedNumber(value, Math.max(0, 3 - Math.floor(Math.log10(size))));
    return text.includes(".") ? text.replace(/\.?0+$/, "") : text;
}

/** As people say it, to about four digits: "12.35 s", "1 min 5.2 s", "20 min 0 s", "13 h 5 min". */
function timeText(seconds: number): string {
    const size = Math.abs(seconds);
    if (size < 0.01 || size >= 1e9) return `${roundedNumber(seconds)} s`;
    const hasSeconds = size < 36_000;
    const decimals = size < 60 ? 3 - Math.floor(Math.log10(size)) : Number(size < 600);
    const stepsPerMinute = hasSeconds ? 60 * 10 ** decimals : 1;
    const stepsPerSecond = stepsPerMinute / 60;
    const steps = Math.round(size * stepsPerSecond);
    const minutes = Math.floor(steps / stepsPerMinute);
    const parts = [];
    if (minutes >= 60) parts.push(`${fixedNumber(Math.floor(minutes / 60), 0)} h`);
    if (minutes >= 1) parts.push(`${minutes % 60} min`);
    if (hasSeconds) parts.push(`${(steps % stepsPerMinute) / stepsPerSecond} s`);
    return (seconds < 0 ? "-" : "") + parts.join(" ");
}

const scaledUnits = new Map([
    ["J", { factor: 1000, decimals: 1, names: ["J", "kJ", "MJ"] }],
    ["W", { factor: 1000, decimals: 1, names: ["W", "kW", "MW"] }],
    ["B", { factor: 1024, decimals: 0, names: ["B", "KiB", "MiB", "GiB", "TiB", "PiB"] }],
]);

export function quantityText(value: number, unit: string): string {
    if (!Number.isFinite(value)) return dash;
    if (unit === "%") return `${fixedNumber(value, 1)}%`;
    if (unit === "MiB") return quantityText(value * 2 ** 20, "B");
    if (unit === "W" && Math.abs(value) < 1e4) return `${fixedNumber(value, 1)} W`;
    if (unit === "s") return timeText(value);
    const scale = scaledUnits.get(unit);
    if (!scale) return unit === "" ? roundedNumber(value) : `${roundedNumber(value)} ${unit}`;
    let step = 0;
    while (step + 1 < scale.names.length && Math.abs(value) >= scale.factor ** (step + 1)) step++;
    return `${fixedNumber(value / scale.factor ** step, step === 0 ? scale.decimals : 2)} ${scale.names[step]}`;
}

export function countText(count: number, noun: string): string {
    return `${fixedNumber(count, 0)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Both ends with as many decimals as it takes to tell them apart. */
export function timeRangeText(low: number, high: number): string {
    const decimals = Math.min(9, Math.max(0, 2 - Math.floor(Math.log10(high - low))));
    return `${fixedNumber(low, decimals)} – ${fixedNumber(high, decimals)} s`;
}

export function zoomText(zoom: Range): string {
    return `${timeRangeText(...zoom)} (Δ ${roundedNumber(span(zoom))} s)`;
}

export function safeFileStem(text: string): string {
    return text.replace(/[^A-Za-z0-9-]+/g, "_").slice(0, longestFileStem);
}

export function titleFileStem(title: string): string {
    return safeFileStem(title.replace(/[—·]/g, "-"));
}

/** For a file that the reader downloads, where any script is welcome. */
export function readableFileStem(title: string): string {
    const stem = title.replace(/[—·]/g, "-").replace(/[^\p{L}\p{M}\p{N}-]+/gu, "_");
    return stem === titleFileStem(title)
        ? stem
        : Array.from(stem)
              .slice(0, longestFileStem / 4)
              .join("");
}

/** As recorded, but without the digits that binary fractions and a change of unit add. */
export function readingText(value: number): string {
    if (!/\.\d{4}/.test(String(value))) return String(value);
    const size = Math.abs(value);
    return String(Math.sign(value) * (size < 1000 ? Number(size.toPrecision(6)) : Math.round(size * 1000) / 1000));
}

export function withUnit(title: string, unit: string): string {
    return unit === "" ? title : `${title} [${unit}]`;
}
