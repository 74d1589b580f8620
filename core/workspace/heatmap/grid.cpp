#include "core/workspace/heatmap/grid.h"

namespace hws {

RowBins::RowBins(size_t items, int wantedRows)
    : m_items(items)
    , m_rows(std::min({items, wantedRows > 0 ? size_t(wantedRows) : items, maximumHeatmapRows}))
{
}

QString RowBins::rowLabel(size_t row, const std::function<QString(size_t)>& itemLabel) const
{
    const size_t first = firstItem(row);
    const size_t last = firstItem(row + 1) - 1;
    return first == last ? itemLabel(first) : itemLabel(first) + u'-' + itemLabel(last);
}

QString RowBins::axisLabel(const QString& noun) const
{
    if (m_rows == m_items)
        return noun;
    const size_t fewest = m_items / m_rows;
    if (m_items % m_rows == 0)
        return u"%1 (%2 a row)"_s.arg(noun).arg(fewest);
    return u"%1 (%2 or %3 a row)"_s.arg(noun).arg(fewest).arg(fewest + 1);
}

} // namespace hws
