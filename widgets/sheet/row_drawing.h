#pragma once

#include "widgets/chart/legend.h"
#include "widgets/chart/plot_frame.h"
#include "widgets/sheet/drawing.h"

namespace hws {

/// Labelled rows over one horizontal axis. It scrolls by whole rows, so nothing needs clipping.
class RowDrawing : public Drawing
{
public:
    double preferredHeight(const QFont& font, double width) const override;
    double comfortableWidth(const QFont& font) const override;
    void layOut(const QFont& font, QSizeF size, Overflow overflow) override;
    void paint(QPainter& painter, const ChartColors& colors) const override;

    size_t rowCount() const override { return static_cast<size_t>(m_rows.labels.size()); }
    size_t shownRowCount() const override { return m_shownRows; }
    void scrollTo(size_t firstRow) override { m_firstRow = std::min(firstRow, rowCount() - m_shownRows); }

protected:
    struct Rows {
        QStringList labels;
        QString axisTitle;
        Range range;
        std::vector<Legend::Entry> legend;
        /// How many lines of text a row is high.
        size_t lines = 1;
        /// They may stand right of the axis's end, so there is room for the widest.
        QStringList endTexts;
    };

    explicit RowDrawing(Rows rows);

    /// `strip` spans the axis. Texts may reach up to width().
    virtual void paintRow(QPainter& painter, size_t row, const QRectF& strip, const ChartColors& colors) const = 0;

    double xOf(double value) const { return m_frame.xOf(value); }
    double width() const { return m_width; }
    QRectF stripOf(size_t row) const;
    std::optional<size_t> rowAt(double y) const;

private:
    double naturalRowHeight(const QFontMetricsF& metrics) const;
    Legend legendFor(const QFontMetricsF& metrics, double width) const;

    Rows m_rows;
    PlotFrame m_frame;
    double m_width = 0;
    double m_rowHeight = 1;
    size_t m_firstRow = 0;
    size_t m_shownRows = 0;
};

} // namespace hws
