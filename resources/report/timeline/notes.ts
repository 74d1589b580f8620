import { span } from "../model/range";
import type { Session } from "../model/session";
import type { Note } from "../model/state";
import { openDialog } from "../ui/dialog";
import { h } from "../ui/dom";

/** Asks for the name of a note, which need not exist yet. One whose name is emptied goes. */
export function editNote(session: Session, note: Note, signal: AbortSignal): void {
    const { state } = session;
    const { element } = openDialog(span(note.time) > 0 ? "Name the phase" : "Note", "small", signal);
    const field = h("input", {
        type: "text",
        "aria-label": "Name",
        placeholder: note.text === "" ? "Its name" : "Leave it empty to remove it",
        value: note.text,
    });
    const form = h("form", "toolbar", field, h("button", "button primary", "Save"));
    form.addEventListener("submit", (event) => {
        event.preventDefault();
        const text = field.value.trim();
        state.notes = [...state.notes.filter((other) => other !== note), ...(text === "" ? [] : [{ ...note, text }])];
        element.close();
        session.changed("notes");
    });
    element.append(form);
    field.select();
}
