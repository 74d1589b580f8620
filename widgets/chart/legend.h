#pragma once

#include "core/model/text.h"
#include "widgets/common/theme.h"

#include <QPen>
#include <QRectF>

#include <vector>

class QFontMetricsF;
class QPainter;

namespace hws {

/// Keys and their names, in centred rows.
class Legend
{
public:
    struct Entry {
        QString label;
        /// Draws the key: a thin pen for a curve, and a thick one for a state.
        QPen pen;
    };

    /// What does not fit into `mostRows` is counted at the end.
    Legend(const std::vector<Entry>& entries, const QFontMetricsF& metrics, double width, int mostRows);

    double height() const;
    void paint(QPainter& painter, QPointF topLeft, const ChartColors& colors) const;

private:
    struct Row {
        /// Each with its distance from the start of the row.
        std::vector<std::pair<double, Entry>> entries;
        double width = 0;
    };

    double m_width;
    double m_rowHeight;
    std::vector<Row> m_rows;
};

} // namespace hws
