#pragma once

#include "widgets/chart/gestures.h"
#include "widgets/chart/readout.h"
#include "widgets/common/kept_picture.h"

#include <QWidget>

namespace hws {

/// Shows one plot, and turns gestures into requests; whoever owns it decides what follows.
class TimeChart : public QWidget
{
    Q_OBJECT

public:
    explicit TimeChart(PlotStyle style, QWidget* parent = nullptr);

    void setPlot(Plot plot);
    const Plot& plot() const { return m_painter.plot(); }

    /// `wholeTime` is shown while the time is not zoomed.
    void setZoom(const PlotZoom& zoom, Range wholeTime);
    const PlotZoom& zoom() const { return m_zoom; }
    Range visibleTime() const { return m_zoom.x.value_or(m_wholeTime); }
    void setCursorTime(std::optional<double> time);
    void setMark(std::optional<Range> mark);

    /// Asks for the visible range of the axis, stepped().
    void step(Qt::Orientation axis, double factor, double shift);

    /// As last drawn.
    const PlotFrame& frame() const { return m_frame; }
    /// How often the curves were drawn.
    int drawCount() const { return m_drawCount; }
    Readout readout() const;
    Exportable exportable() const { return plotExportable(plot(), m_zoom, m_wholeTime); }

signals:
    /// It is gradual while a wheel turns or a pan goes on.
    void zoomRequested(const hws::PlotZoom& zoom, bool isGradual);
    void cursorMoved(std::optional<double> time);
    void marked(std::optional<hws::Range> range);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    void invalidate();
    void draw(QPainter& painter, const ChartColors& colors);
    void paintMark(QPainter& painter, const ChartColors& colors) const;
    void paintDrag(QPainter& painter, const Drag& drag, const ChartColors& colors) const;

    /// The axes that a drag spans far enough to mean them.
    PlotZoom draggedRanges(const Drag& drag) const;
    /// As much of `factor` as leaves `time` no shorter than shortestZoom().
    double allowedFactor(Range time, double factor) const;
    void pan(const Drag& drag);
    std::optional<Drag> endDrag();
    void requestRange(Qt::Orientation axis, Range range);
    void moveCursor(std::optional<double> time, std::optional<double> pointerY);

    PlotStyle m_style;
    PlotPainter m_painter;
    PlotZoom m_zoom;
    Range m_wholeTime{0, 1};

    KeptPicture m_picture;
    PlotFrame m_frame;
    int m_drawCount = 0;

    std::optional<double> m_cursor;
    /// Set while the cursor is this chart's own.
    std::optional<double> m_pointerY;
    std::optional<Range> m_mark;
    std::optional<Drag> m_drag;
};

} // namespace hws
