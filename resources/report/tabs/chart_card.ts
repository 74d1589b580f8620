import { FigurePanel, plotSource } from "../chart/figure_panel";
import { chartPlot } from "../model/plot";
import type { Session } from "../model/session";
import { h } from "../ui/dom";

const mostFooterLines = 6;

export function chartCard(session: Session, index: number, signal: AbortSignal): HTMLElement {
    const { data } = session;
    const chart = data.charts[index];
    const { name, recordedName, title: metricTitle } = data.metrics[chart.metric];
    const panel = new FigurePanel(session, `${data.devices[chart.device].id}/${name}/${chart.unit}`, signal);
    const tooltip = recordedName === "" ? chart.title : `${chart.title}\nRecorded as ${recordedName}`;
    const title = h(
        "h3",
        { title: tooltip },
        h("span", "muted", `${data.devices[chart.device].plainTitle} · `),
        metricTitle,
    );
    const card = panel.card("", title);
    card.dataset.chart = String(index);

    const show = (): void => {
        const plot = chartPlot(session, index);
        // The footer has its height before it has its figures, so that nothing moves when they arrive.
        panel.footer.style.setProperty("--lines", String(Math.min(mostFooterLines, plot.curves.length)));
        panel.show(plotSource(session, plot));
    };
    session.follow(["runs"], show, signal);
    return card;
}
