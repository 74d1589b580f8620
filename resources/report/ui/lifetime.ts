// A part of the page lasts until its signal is aborted, which also removes its listeners.

/** Ends with its parent, or earlier. */
export function childLifetime(parent: AbortSignal): AbortController {
    const child = new AbortController();
    parent.addEventListener("abort", () => child.abort(), { signal: child.signal });
    return child;
}

/** For content that is replaced: each call ends the lifetime that the call before it began. */
export function successiveLifetimes(parent: AbortSignal): () => AbortSignal {
    let current: AbortController | undefined;
    return () => {
        current?.abort();
        current = childLifetime(parent);
        return current.signal;
    };
}
