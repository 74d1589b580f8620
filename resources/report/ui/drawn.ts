// Tells scripts when everything on screen is drawn: <html data-drawn="true">, and a performance mark the first time.

let pending = 0;

export function nextFrame(): Promise<unknown> {
    return new Promise(requestAnimationFrame);
}

function settle(): void {
    if (--pending > 0) return;
    document.documentElement.dataset.drawn = "true";
    if (performance.getEntriesByName("hws-drawn").length === 0) performance.mark("hws-drawn");
}

export function trackDrawing(drawing: Promise<unknown>): void {
    pending++;
    document.documentElement.dataset.drawn = "false";
    // The timer fires after the frame, by when a resize that the drawing caused has asked for its own.
    void drawing.finally(() => setTimeout(settle));
}
