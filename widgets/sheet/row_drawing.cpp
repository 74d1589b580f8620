#include "widgets/sheet/row_drawing.h"

#include "core/workspace/charts/plot_geometry.h"
#include "widgets/chart/axes.h"
#include "widgets/common/figure_text.h"

#include <QPainter>

namespace hws {
namespace {

constexpr double rowLabelGap = 8;

} // namespace

RowDrawing::RowDrawing(Rows rows)
    : m_rows(std::move(rows))
{
}

double RowDrawing::preferredHeight(const QFont& font, double width) const
{
    constexpr double mostLines = 24;
    const QFontMetricsF metrics(font);
    const double rowHeight = naturalRowHeight(metrics);
    const double fitting = std::max(2.0, std::floor(mostLines * metrics.height() / rowHeight));
    return legendFor(metrics, width).height() + (std::min(static_cast<double>(rowCount()), fitting) * rowHeight) +
           axisMargins(metrics).bottom();
}

double RowDrawing::comfortableWidth(const QFont& font) const
{
    const QFontMetricsF metrics(font);
    return widestText(m_rows.labels, metrics) + widestText(m_rows.endTexts, metrics) + (11 * metrics.height());
}

void RowDrawing::layOut(const QFont& font, QSizeF size, Overflow overflow)
{
    const QFontMetricsF metrics(font);
    const double top = legendFor(metrics, size.width()).height();
    const double room = std::max(1.0, size.height() - top - axisMargins(metrics).bottom());
    const double natural = naturalRowHeight(metrics);
    const bool scrolls = overflow == Overflow::Scroll;
    m_shownRows = scrolls ? std::min(rowCount(), std::max<size_t>(1, static_cast<size_t>(room / natural))) : rowCount();
    m_rowHeight = std::min(room / static_cast<double>(m_shownRows), natural * (scrolls ? 1.5 : 4));
    m_width = size.width();
    scrollTo(m_firstRow);

    const double left = std::min(widestText(m_rows.labels, metrics), 0.42 * m_width) + rowLabelGap;
    const double right = std::max(std::min(widestText(m_rows.endTexts, metrics) + rowLabelGap, 0.36 * m_width),
                                  axisMargins(metrics).right());
    m_frame = {QRectF(std::round(left), top, std::max(1.0, m_width - left - right),
                      m_rowHeight * static_cast<double>(m_shownRows)),
               widened(m_rows.range)};
}

void RowDrawing::paint(QPainter& painter, const ChartColors& colors) const
{
    const QFontMetricsF metrics(painter.font());
    legendFor(metrics, m_width).paint(painter, {}, colors);
    paintXAxis(painter, m_frame, m_rows.axisTitle, colors);

    const auto labelStep = static_cast<size_t>(std::ceil(0.85 * metrics.height() / m_rowHeight));
    const double labelRoom = m_frame.area.left() - rowLabelGap;
    for (size_t row = m_firstRow; row < m_firstRow + m_shownRows; ++row) {
        const QRectF strip = stripOf(row);
        paintRow(painter, row, strip, colors);
        if (row % labelStep != 0)
            continue;
        const QString label =
            metrics.elidedText(printable(m_rows.labels[static_cast<qsizetype>(row)]), Qt::ElideMiddle, labelRoom + 1);
        painter.setPen(colors.text);
        painter.drawText(
            QPointF(labelRoom - metrics.horizontalAdvance(label), strip.center().y() + (metrics.capHeight() / 2)),
            label);
    }
    if (m_frame.time.contains(0)) {
        painter.setPen(colors.axis);
        painter.drawLine(QLineF(xOf(0), m_frame.area.top(), xOf(0), m_frame.area.bottom()));
    }
}

QRectF RowDrawing::stripOf(size_t row) const
{
    const double place = static_cast<double>(row) - static_cast<double>(m_firstRow);
    return {m_frame.area.left(), m_frame.area.top() + (place * m_rowHeight), m_frame.area.width(), m_rowHeight};
}

std::optional<size_t> RowDrawing::rowAt(double y) const
{
    const double place = (y - m_frame.area.top()) / m_rowHeight;
    if (place < 0 || place >= static_cast<double>(m_shownRows))
        return std::nullopt;
    return m_firstRow + static_cast<size_t>(place);
}

double RowDrawing::naturalRowHeight(const QFontMetricsF& metrics) const
{
    return (static_cast<double>(m_rows.lines) * std::ceil(metrics.height())) + 8;
}

Legend RowDrawing::legendFor(const QFontMetricsF& metrics, double width) const
{
    return {m_rows.legend, metrics, width, 4};
}

} // namespace hws
