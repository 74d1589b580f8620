#pragma once

#include "widgets/chart/gestures.h"
#include "widgets/chart/readout.h"
#include "widgets/common/kept_picture.h"
#include "widgets/heatmap/heatmap_painter.h"

#include <QTimer>
#include <QWidget>

namespace hws {

/// Shows a heatmap, and turns the gestures of a time chart into requests.
class HeatmapView : public QWidget
{
    Q_OBJECT

public:
    explicit HeatmapView(QWidget* parent);

    /// `wholeTime` is how far a zoom can go out.
    void setHeatmap(HeatmapPainter heatmap, Range wholeTime, bool isZoomed);
    /// In place of a heatmap.
    void setMessage(const QString& message);
    void setMark(std::optional<Range> mark);

    const std::optional<HeatmapPainter>& shown() const { return m_shown; }
    /// As last drawn.
    const HeatmapLayout& parts() const { return m_parts; }
    /// Of the cell that the pointer or the arrow keys are on.
    Readout readout() const;

signals:
    /// It is gradual while a wheel turns or a pan goes on.
    void zoomRequested(std::optional<hws::Range> time, bool isGradual);
    void marked(std::optional<hws::Range> time);
    /// The row of the cell that was clicked has this device.
    void opened(hws::RunId run, const hws::DeviceKey& device, const QString& metric);
    void resized();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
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
    void paintSpan(QPainter& painter, Range time, const QColor& color) const;
    void paintCurrent(QPainter& painter, const ChartColors& colors) const;
    void pointAt(QPointF position);
    void open(HeatmapCell cell);

    std::optional<HeatmapPainter> m_shown;
    QString m_message;
    Range m_wholeTime{0, 1};
    bool m_isZoomed = false;

    KeptPicture m_picture;
    HeatmapLayout m_parts;

    std::optional<HeatmapCell> m_current;
    /// The pointer is on the band chart, so only the column of m_current counts.
    bool m_isOnBand = false;
    std::optional<Range> m_mark;
    std::optional<Drag> m_drag;
    /// While zoomed, a click waits to see whether it is half of the double click that resets.
    QTimer m_clickDelay;
    HeatmapCell m_clicked;
};

} // namespace hws
