#pragma once

#include "widgets/chart/legend.h"
#include "widgets/chart/plot_frame.h"
#include "widgets/sheet/drawing.h"

namespace hws {

class ScatterDrawing : public Drawing
{
public:
    struct Label {
        QRectF bounds;
        QString text;
    };

    explicit ScatterDrawing(const Scatter& scatter);

    double preferredHeight(const QFont& font, double width) const override;
    double comfortableWidth(const QFont& font) const override;
    void layOut(const QFont& font, QSizeF size, Overflow overflow) override;
    void paint(QPainter& painter, const ChartColors& colors) const override;

    /// The traces, and then the bands.
    size_t rowCount() const override { return m_scatter.traces.size() + 1; }
    size_t spotCount(size_t row) const override;
    std::optional<Spot> spotAt(QPointF position) const override;
    SpotDetails details(Spot spot) const override;

    /// Those that found room: each lies in the plot area, clear of the other labels and of the points.
    const std::vector<Label>& labels() const { return m_labels; }

private:
    QPointF positionOf(const Scatter::Point& point) const { return m_frame.positionOf({point.x, point.y}); }
    QRectF dotOf(const Scatter::Point& point) const;
    QRectF boundsOf(const Scatter::Band& band) const;
    void paintErrorBars(QPainter& painter) const;
    void paintBands(QPainter& painter, const ChartColors& colors) const;
    void placeLabels(const QFontMetricsF& metrics);

    const Scatter& m_scatter;
    std::optional<Legend> m_legend;
    PlotFrame m_frame;
    std::vector<Label> m_labels;
};

} // namespace hws
