#include "widgets/chart/legend.h"

#include <QPainter>

namespace hws {
namespace {

constexpr double keyWidth = 20;
constexpr double keyGap = 5;
constexpr double entryGap = 14;

} // namespace

Legend::Legend(const std::vector<Entry>& entries, const QFontMetricsF& metrics, double width, int mostRows)
    : m_width(width)
    , m_rowHeight(std::ceil(metrics.height()) + 2)
{
    const auto widthOf = [&](const Entry& entry) {
        return keyWidth + keyGap + metrics.horizontalAdvance(entry.label) + entryGap;
    };
    const auto append = [&](const Entry& entry) {
        m_rows.back().entries.emplace_back(m_rows.back().width, entry);
        m_rows.back().width += widthOf(entry);
    };
    for (size_t index = 0; index < entries.size(); ++index) {
        const Entry entry{
            metrics.elidedText(printable(entries[index].label), Qt::ElideMiddle, width - keyWidth - keyGap),
            entries[index].pen};
        if (m_rows.empty() || m_rows.back().width + widthOf(entry) > width + entryGap) {
            if (std::ssize(m_rows) < std::max(mostRows, 1)) {
                m_rows.emplace_back();
            } else {
                // The count takes the place of as many entries as it needs.
                const auto rest = [&] { return Entry{u"and %1 more"_s.arg(entries.size() - index), Qt::NoPen}; };
                for (Row& row = m_rows.back(); !row.entries.empty() && row.width + widthOf(rest()) > width; --index) {
                    row.width = row.entries.back().first;
                    row.entries.pop_back();
                }
                append(rest());
                return;
            }
        }
        append(entry);
    }
}

double Legend::height() const
{
    return m_rows.empty() ? 0 : (static_cast<double>(m_rows.size()) * m_rowHeight) + 2;
}

void Legend::paint(QPainter& painter, QPointF topLeft, const ChartColors& colors) const
{
    const double textDrop = QFontMetricsF(painter.font()).capHeight() / 2;
    double y = topLeft.y() + (m_rowHeight / 2);
    for (const Row& row : m_rows) {
        const double start = topLeft.x() + ((m_width - row.width + entryGap) / 2);
        for (const auto& [x, entry] : row.entries) {
            painter.setPen(entry.pen);
            painter.drawLine(QLineF(start + x, y, start + x + keyWidth, y));
            painter.setPen(colors.text);
            painter.drawText(QPointF(start + x + keyWidth + keyGap, y + textDrop), entry.label);
        }
        y += m_rowHeight;
    }
}

} // namespace hws
