#pragma once

#include "widgets/sheet/row_drawing.h"

namespace hws {

class TimelineDrawing : public RowDrawing
{
public:
    explicit TimelineDrawing(const Timeline& timeline);

    size_t spotCount(size_t row) const override { return m_timeline.rows[row].stretches.size(); }
    std::optional<Spot> spotAt(QPointF position) const override;
    SpotDetails details(Spot spot) const override;

private:
    static Rows rowsOf(const Timeline& timeline);

    void paintRow(QPainter& painter, size_t row, const QRectF& strip, const ChartColors& colors) const override;
    /// Wide enough to be seen, however short the time.
    QRectF boundsOf(Range time, const QRectF& strip) const;

    const Timeline& m_timeline;
};

} // namespace hws
