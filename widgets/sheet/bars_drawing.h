#pragma once

#include "widgets/sheet/row_drawing.h"

namespace hws {

class BarsDrawing : public RowDrawing
{
public:
    explicit BarsDrawing(const Bars& bars);

    size_t spotCount(size_t /*row*/) const override { return 1; }
    std::optional<Spot> spotAt(QPointF position) const override;
    SpotDetails details(Spot spot) const override;

private:
    static Rows rowsOf(const Bars& bars);

    void paintRow(QPainter& painter, size_t row, const QRectF& strip, const ChartColors& colors) const override;
    void paintStack(QPainter& painter, size_t row, const QRectF& lane, const ChartColors& colors) const;
    void paintBar(QPainter& painter, const Bars::Bar& bar, const QColor& color, const QRectF& lane,
                  const ChartColors& colors) const;
    void fillSpan(QPainter& painter, double from, double to, const QRectF& lane, const QColor& color) const;
    void paintEndText(QPainter& painter, const QString& text, double value, const QRectF& lane) const;

    const Bars& m_bars;
};

} // namespace hws
