import type { Box, Sentences, Tiles } from "../data/sheet";
import { h } from "../ui/dom";
import { fillGradually } from "../ui/long_list";
import { barChart } from "./bars";
import { linked, type SheetContext } from "./context";
import { scatterPlot } from "./scatter";
import { stackedBar } from "./stacked_bar";
import { SheetTable } from "./table";
import { timeline } from "./timeline";
import { boxCsv } from "../export/box_csv";
import { download } from "../export/download";
import { readableFileStem } from "../model/format";
import { iconButton } from "../ui/icons";

const firstSentences = 12;
/** The tone must not rest on colour alone. */
const toneSigns = { neutral: "•", good: "✓", bad: "✕", doubt: "!" };

function tiles({ session }: SheetContext, box: Tiles): HTMLElement {
    const items = box.tiles.map(({ label, value, detail }) =>
        h(
            "div",
            "tile",
            h("span", "muted", session.text(label)),
            h("b", "", session.text(value)),
            h("small", "muted", session.text(detail)),
        ),
    );
    return h("div", "tiles", ...items);
}

function sentences(context: SheetContext, box: Sentences): HTMLElement {
    const list = h("div", "sentences");
    const more = fillGradually(list, box.sentences, firstSentences, ({ text, tone, link }) =>
        linked(
            context,
            link,
            `sentence ${tone}`,
            h("i", { "aria-label": tone }, toneSigns[tone]),
            h("span", "", context.session.text(text)),
        ),
    );
    return h("div", "", list, more);
}

function boxContent(context: SheetContext, box: Box, header: HTMLElement): HTMLElement {
    if (box.kind === "bars" || box.kind === "timeline" || box.kind === "scatter") {
        const save = (): void =>
            download(`${readableFileStem(context.session.text(box.title))}.csv`, boxCsv(context.session, box));
        header.append(h("div", "tools", iconButton("download", "Download as CSV", save)));
    }
    switch (box.kind) {
        case "tiles":
            return tiles(context, box);
        case "sentences":
            return sentences(context, box);
        case "bars":
            return barChart(context, box);
        case "timeline":
            return timeline(context, box);
        case "scatter":
            return scatterPlot(context, box);
        case "table": {
            const table = new SheetTable(context, box);
            header.append(h("div", "tools", table.search, table.copyButton));
            return table.element;
        }
    }
}

export function sheet(context: SheetContext, boxes: readonly Box[]): HTMLElement {
    const { session } = context;
    let isLeftHalf = false;
    const elements = boxes.map((box, index) => {
        const isRightHalf = isLeftHalf;
        isLeftHalf = !isRightHalf && box.mayStandAbreast && boxes.at(index + 1)?.mayStandAbreast === true;
        const [title, footnote] = [session.text(box.title), session.text(box.footnote)];
        const header = h("header", "", title !== "" && h("h2", "", title));
        const content = boxContent(context, box, header);
        const attributes = {
            class: `box box-${box.kind}${isLeftHalf || isRightHalf ? " half" : ""}`,
            "aria-label": title,
        };
        return h(
            "section",
            attributes,
            header.hasChildNodes() && header,
            box.lead !== undefined && h("p", "lead", session.text(box.lead)),
            box.kind === "table" && box.stackedColumn !== undefined && stackedBar(context, box, box.stackedColumn),
            content,
            footnote !== "" && h("p", "footnote", footnote),
        );
    });
    return h("div", "sheet", ...elements);
}
