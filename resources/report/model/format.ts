// Numbers as core/model/text.h spells them, for the figures that follow the pointer. None follows the locale.

const dash = "—";

export function fixedNumber(value: number, decimals: number): string {
    const [whole, ...fraction] = Math.abs(value).toFixed(decimals).split(".");
    const text = [whole.replace(/\B(?=(\d{3})+$)/g, ","), ...fraction].join(".");
    return value < 0 && /[1-9]/.test(text) ? `-${text}` : text;
}

/** About four significant digits, and every digit of a whole part. */
export function roundedNumber(value: number): string {
    if (!Number.isFinite(value)) return dash;
    if (value === 0) return "0";
    const magnitude = Math.floor(Math.log10(Math.abs(value)));
    if (magnitude < -5 || magnitude > 15) return value.toExponential(3);
    const text = fixedNumber(value, Math.max(0, 3 - magnitude));
    return text.includes(".") ? text.replace(/\.?0+$/, "") : text;
}

const scaledUnits = new Map([
    ["J", { factor: 1000, decimals: 1, names: ["J", "kJ", "MJ"] }],
    ["B", { factor: 1024, decimals: 0, names: ["B", "KiB", "MiB", "GiB", "TiB", "PiB"] }],
]);

export function quantityText(value: number, unit: string): string {
    if (!Number.isFinite(value)) return dash;
    const scale = scaledUnits.get(unit);
    if (!scale) return `${roundedNumber(value)} ${unit}`.trimEnd();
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

export function safeFileStem(text: string): string {
    return text
        .replace(/[—·]/g, "-")
        .replace(/[^A-Za-z0-9_-]/g, "_")
        .replace(/_+/g, "_")
        .slice(0, 200);
}
