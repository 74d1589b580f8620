#include "widgets/heatmap/heatmap_painter.h"

#include "core/export/heatmap_data.h"
#include "widgets/chart/axes.h"
#include "widgets/chart/event_marks.h"
#include "widgets/common/figure_text.h"
#include "widgets/heatmap/band_chart.h"
#include "widgets/heatmap/color_bar.h"

#include <QPainter>

namespace hws {
namespace {

constexpr double rowTickRoom = 7;

/// 1, 2, 4, 8 and so on, since ranks come in such blocks.
size_t rowLabelStep(double rowHeight, const QFontMetricsF& metrics)
{
    size_t step = 1;
    while (static_cast<double>(step) * rowHeight < (step == 1 ? 0.85 : 1.3) * metrics.height())
        step *= 2;
    return step;
}

} // namespace

HeatmapPainter::HeatmapPainter(Heatmap heatmap, const HeatmapOptions& options)
    : m_heatmap(std::make_shared<const Heatmap>(std::move(heatmap)))
    , m_cells(std::make_shared<const CellLayer>(m_heatmap, options))
    , m_showsValues(options.showValues)
{
}

HeatmapLayout HeatmapPainter::paint(QPainter& painter, const QRectF& target, const ChartColors& colors) const
{
    const Heatmap& heatmap = *m_heatmap;
    const QFontMetricsF metrics(painter.font());
    const QRectF rest = paintCaptions(painter, target, heatmap.title, heatmap.notes.join(u' '), colors);
    const HeatmapLayout layout = layOut(rest, metrics);
    const QRectF& area = layout.cells.area;
    if (area.width() < 1 || area.height() < 1 || heatmap.rows.empty())
        return {};

    painter.save();
    const QRectF lowest = layout.band.isNull() ? QRectF(area.bottomLeft(), area.bottomRight()) : layout.band;
    paintXAxis(painter, {lowest, layout.cells.time}, heatmap.xLabel, colors);
    if (!layout.band.isNull())
        paintBandChart(painter, layout.band, heatmap, colors);
    m_cells->paint(painter, area, colors);
    painter.setPen(colors.axis);
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(area.adjusted(-1, -1, 0, 0));
    paintEvents(painter, layout, rest.top(), colors);
    if (m_showsValues && !m_cells->paintValues(painter, area, colors) &&
        painter.device()->devType() == QInternal::Pixmap) {
        // It is advice for the screen, and no part of a figure.
        const QString advice = u" The values need larger cells: choose fewer bins. "_s;
        const QRectF box = metrics.boundingRect(area, Qt::AlignRight | Qt::AlignBottom, advice);
        painter.fillRect(box, colors.background);
        painter.setPen(colors.text);
        painter.drawText(box, advice);
    }
    paintRowLabels(painter, area, rest.left(), colors);
    paintColorBar(painter, QRectF(area.topRight(), QPointF(rest.right(), area.bottom())), heatmap, m_cells->colorMap(),
                  colors);
    painter.restore();
    return layout;
}

Exportable HeatmapPainter::exportable() const
{
    const auto paintSelf = [](const HeatmapPainter& self, QPainter& painter, const QRectF& target,
                              const ChartColors& colors) { self.paint(painter, target, colors); };
    const auto retouch = [](HeatmapPainter& self, const Retouch& edit) {
        const auto heatmap = std::make_shared<Heatmap>(*self.m_heatmap);
        edit.text(u"Title"_s, heatmap->title);
        edit.text(u"X axis"_s, heatmap->xLabel);
        edit.text(u"Y axis"_s, heatmap->yLabel);
        edit.text(u"Colour bar"_s, heatmap->valueLabel);
        self.m_heatmap = heatmap;
    };
    return {pictureOf<HeatmapPainter>(m_heatmap->fileStem, *this, paintSelf, retouch),
            {{u"csv"_s, [heatmap = m_heatmap] { return heatmapCsv(*heatmap); }},
             {u"json"_s, [heatmap = m_heatmap] { return heatmapJson(*heatmap); }}}};
}

HeatmapLayout HeatmapPainter::layOut(const QRectF& target, const QFontMetricsF& metrics) const
{
    QStringList labels;
    for (const HeatmapRow& row : m_heatmap->rows)
        labels << row.label;
    const double line = std::ceil(metrics.height());
    QMarginsF margins = axisMargins(metrics);
    margins.setLeft(std::max(margins.left(), std::min(widestText(std::move(labels), metrics), target.width() / 4) +
                                                 line + (2 * rowTickRoom)));
    margins.setRight(colorBarWidth(metrics));
    QRectF area = (target - margins).toRect();
    if (!m_heatmap->events.empty())
        area.setTop(std::ceil(target.top() + line) + 3);

    QRectF band;
    if (m_heatmap->rows.size() > 1 && area.height() >= 14 * line) {
        band = area;
        band.setTop(area.bottom() - std::round(std::min(0.22 * area.height(), 9 * line)));
        area.setBottom(band.top() - line - 10);
    }
    return {PlotFrame{area, m_heatmap->timeRange()}, band};
}

void HeatmapPainter::paintRowLabels(QPainter& painter, const QRectF& area, double left, const ChartColors& colors) const
{
    const QFontMetricsF metrics(painter.font());
    const double room = area.left() - left - metrics.height() - rowTickRoom - 4;
    const size_t step = rowLabelStep(m_cells->boundsOf({}, area).height(), metrics);
    for (size_t row = 0; row < m_heatmap->rows.size(); row += step) {
        const double y = m_cells->boundsOf({row, 0}, area).center().y();
        const QString label = metrics.elidedText(printable(m_heatmap->rows[row].label), Qt::ElideMiddle, room);
        painter.setPen(colors.axis);
        painter.drawLine(QLineF(area.left() - 4, y, area.left() - 1, y));
        painter.setPen(colors.mutedText);
        painter.drawText(
            QPointF(area.left() - rowTickRoom - metrics.horizontalAdvance(label), y + (metrics.capHeight() / 2)),
            label);
    }
    paintUprightAxisTitle(painter, {left + metrics.ascent() + 6, area.center().y()}, area.height(), m_heatmap->yLabel);
}

void HeatmapPainter::paintEvents(QPainter& painter, const HeatmapLayout& layout, double top,
                                 const ChartColors& colors) const
{
    const QRectF& area = layout.cells.area;
    const std::span<const EventMark> shown = eventsWithin(m_heatmap->events, layout.cells.time);
    QRectF reach = layout.timeArea();
    reach.setTop(top);
    paintEventLines(painter, shown, {reach, layout.cells.time});

    // No single colour shows on every cell, so white dots join the events' own.
    std::vector<EventMark> white(shown.begin(), shown.end());
    for (EventMark& event : white)
        event.color = u"#ffffff"_s;
    paintEventLines(painter, white, {area.adjusted(0, 1, 0, 0), layout.cells.time});
    paintEventLabels(painter, layOutEventLabels(shown, layout.cells, QFontMetricsF(painter.font())), colors);
}

int fittingTimeBins(double width, const QFont& font, const HeatmapOptions& options)
{
    // Narrower bins would turn a short burst into a hairline that is hard to see and to point at.
    constexpr double binWidth = 4;
    const QFontMetricsF metrics(font);
    const double room = width - axisMargins(metrics).left() - colorBarWidth(metrics);
    return std::max(1, static_cast<int>(room / (options.showValues ? CellLayer::valueWidth(metrics) + 4 : binWidth)));
}

void writeHeatmapImage(const Workspace& workspace, const Catalog& catalog, const ImageOptions& image, QIODevice& output)
{
    const auto paint = [&](QPainter& painter, QSizeF size, const ChartColors& colors) {
        const int bins = fittingTimeBins(size.width(), painter.font(), workspace.heatmap);
        HeatmapPainter(buildHeatmap(workspace, catalog, bins), workspace.heatmap)
            .paint(painter, QRectF(QPointF(), size), colors);
    };
    writePicture({u"heatmap"_s, paint}, image, output);
}

} // namespace hws
