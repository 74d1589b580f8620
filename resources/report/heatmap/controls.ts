import type { Session } from "../model/session";
import type { HeatmapChoices } from "../model/state";
import { checkbox, dropDown, labelled } from "../ui/controls";
import { h } from "../ui/dom";
import { currentSelection, runsWith } from "./selection";

export const bandZoomKey = "band";

type KeysOf<T> = { [Key in keyof HeatmapChoices]: HeatmapChoices[Key] extends T ? Key : never }[keyof HeatmapChoices];

function choose<Key extends keyof HeatmapChoices>(session: Session, key: Key, value: HeatmapChoices[Key]): void {
    session.state.heatmap[key] = value;
    // The band's values may now be of another size, or in another unit.
    session.resetValueZoom(bandZoomKey);
    session.changed("heatmap");
}

function menu<Key extends keyof HeatmapChoices>(
    session: Session,
    label: string,
    key: Key,
    choices: (readonly [HeatmapChoices[Key], string])[],
    current = session.state.heatmap[key],
): HTMLElement {
    return labelled(
        label,
        dropDown(choices, current, (value) => choose(session, key, value)),
    );
}

function namedChoices<Key extends string>(names: Record<Key, string>): [Key, string][] {
    return Object.entries(names) as [Key, string][];
}

/** An empty field stands for 0. */
function countField(session: Session, label: string, key: KeysOf<number>, placeholder: string): HTMLElement {
    const field = h("input", {
        type: "number",
        min: 0,
        step: 1,
        placeholder,
        value: session.state.heatmap[key] || undefined,
    });
    field.addEventListener("change", () => {
        const count = Math.min(Number.MAX_SAFE_INTEGER, Math.max(0, Math.round(field.valueAsNumber) || 0));
        field.value = count > 0 ? String(count) : "";
        choose(session, key, count);
    });
    return labelled(label, field);
}

function switchField(session: Session, label: string, key: KeysOf<boolean>): HTMLElement {
    return h(
        "label",
        "choice",
        checkbox(session.state.heatmap[key], (isOn) => choose(session, key, isOn)),
        label,
    );
}

/** The menus whose choices depend on the run and on what is shown. */
function subjectMenus(session: Session): HTMLElement[] {
    const { run, subject, subtrahend } = currentSelection(session);
    const { runs, colorMaps, layerNames, operationNames } = session.data.heatmap;
    const named = (indices: number[]): [number, string][] =>
        indices.map((index) => [index, session.state.runs[index].label]);
    const others = runsWith(session, subject.what).filter((other) => other !== run);
    const layers = [...new Set([...(runs[run].trace?.layers ?? []), session.state.heatmap.layers])];
    const rowNames = {
        automatic: "automatic",
        ranks: "ranks",
        ...(!subject.isIo && { devices: "devices" }),
        ...((!subject.isIo || runs[run].trace?.hosts.length) && { hosts: "hosts" }),
    };
    return [
        runsWith(session).length > 1 && menu(session, "Run", "run", named(runsWith(session)), run),
        others.length > 0 && menu(session, "Minus", "subtrahend", [[null, "nothing"], ...named(others)], subtrahend),
        menu(
            session,
            "Show",
            "what",
            runs[run].subjects.map(({ what, label }) => [what, label]),
            subject.what,
        ),
        subject.isIo &&
            menu(
                session,
                "Layer",
                "layers",
                layers.map((layer) => [layer, layerNames[layer]]),
            ),
        subject.isIo && menu(session, "Operations", "operations", namedChoices(operationNames)),
        !subject.isIo &&
            menu(
                session,
                "Cell",
                "cell",
                namedChoices({ mean: "mean", maximum: "maximum", minimum: "minimum", sum: "sum" }),
            ),
        menu(session, "Rows", "rows", namedChoices(rowNames as Record<HeatmapChoices["rows"], string>)),
        subtrahend === null &&
            menu(
                session,
                "Colours",
                "colorMap",
                colorMaps.map(({ name }) => [name, name]),
            ),
    ].filter((control) => control !== false);
}

export function heatmapControls(session: Session, signal: AbortSignal): HTMLElement {
    const menus = h("div", "menus");
    const showMenus = (): void => {
        const focused = menus.querySelector(":focus")?.ariaLabel;
        menus.replaceChildren(...subjectMenus(session));
        [...menus.querySelectorAll("select")].find(({ ariaLabel }) => ariaLabel === focused)?.focus();
    };
    menus.addEventListener("change", showMenus);
    session.follow(["runs"], showMenus, signal);
    return h(
        "div",
        "toolbar",
        menus,
        countField(session, "Time bins", "timeBins", "fit"),
        countField(session, "Row bins", "rankBins", "all"),
        countField(session, "Thicken odd rows", "amplify", "off"),
        switchField(session, "Values", "showValues"),
        switchField(session, "Sort by deviation", "sortByDeviation"),
    );
}
