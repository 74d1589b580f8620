// Checks JSON that comes from outside: each function gives its argument back with a type, or throws.

export type Shape<T> = (value: unknown) => T;

function check<T>(expected: string, isValid: (value: unknown) => boolean): Shape<T> {
    return (value) => {
        if (!isValid(value)) throw new Error(`expected ${expected}`);
        return value as T;
    };
}

export const text = check<string>("text", (value) => typeof value === "string");
export const flag = check<boolean>("true or false", (value) => typeof value === "boolean");
export const number = check<number>("a number", Number.isFinite);
export const count = check<number>("a count", (value) => Number.isSafeInteger(value) && Number(value) >= 0);
const array = check<unknown[]>("a list", Array.isArray);

export function isRecord(value: unknown): value is Record<string, unknown> {
    return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function oneOf<const T extends string>(...choices: T[]): Shape<T> {
    return check(choices.join(" or "), (value) => choices.includes(value as T));
}

export function listOf<T>(item: Shape<T>): Shape<T[]> {
    return (value) => array(value).map(item);
}

export function orNull<T>(shape: Shape<T>): Shape<T | null> {
    return (value) => (value === null ? null : shape(value));
}

/** For a key that earlier links lack. */
export function orDefault<T>(shape: Shape<T>, fallback: T): Shape<T> {
    return (value) => (value === undefined ? fallback : shape(value));
}

export function record<T>(fields: { [Key in keyof T]: Shape<T[Key]> }): Shape<T> {
    return (value) => {
        if (!isRecord(value)) throw new Error("expected an object");
        const entries = Object.entries<Shape<unknown>>(fields).map(([key, shape]) => [key, shape(value[key])]);
        return Object.fromEntries(entries) as T;
    };
}
