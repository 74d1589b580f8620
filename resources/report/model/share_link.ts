import { compressToEncodedURIComponent, decompressFromEncodedURIComponent } from "lz-string";
import type { Payload } from "../data/payload";
import { restoreState, saveState } from "./saved_state";
import { savedState } from "./saved_shape";
import type { State } from "./state";

const version = 1;
const damaged = "it is damaged or cut short";

export function shareFragment(data: Payload, state: State): string {
    // Some mail programs turn "+" into a space.
    const packed = compressToEncodedURIComponent(JSON.stringify(saveState(data, state)));
    return `#v${version}.${packed.replaceAll("+", "_")}`;
}

function unpack(packed: string): ReturnType<typeof savedState> {
    try {
        return savedState(JSON.parse(decompressFromEncodedURIComponent(packed.replaceAll("_", "+"))));
    } catch {
        throw new Error(damaged);
    }
}

/** Reads a share link's fragment, "#tab=NAME", or none. Throws an error that says what is wrong with it. */
export function stateFromFragment(data: Payload, fragment: string): State {
    const tab = new URLSearchParams(fragment.slice(1)).get("tab");
    if (fragment.length <= 1 || tab !== null) return restoreState(data, { ...data.state, tab: tab ?? data.state.tab });

    const match = /^#v(\d+)\.(.*)$/.exec(fragment);
    if (!match) throw new Error(damaged);
    if (Number(match[1]) > version) throw new Error("it was made by a newer report");
    return restoreState(data, unpack(match[2]));
}
