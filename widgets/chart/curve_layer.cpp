#include "widgets/chart/curve_layer.h"

#include "widgets/chart/pixel_columns.h"

#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QPaintEngine>
#include <QPainter>
#include <QtCharts/QChart>
#include <QtCharts/QLineSeries>
#include <QtCharts/QValueAxis>

#include <cmath>

namespace hws {
namespace {

/// QtCharts needs a series for each unbroken stretch, and adding one costs more the more there are.
constexpr size_t mostSeries = 48;

QPointF pointAtValue(QPointF from, QPointF to, double value)
{
    return {std::lerp(from.x(), to.x(), (value - from.y()) / (to.y() - from.y())), value};
}

/// Leaves out what lies above or below the frame, because an SVG of Qt 6.4 has no clipping.
void drawInsideFrame(QPainter& painter, const PlotFrame& frame, const QList<QPointF>& line)
{
    const Range values = frame.values;
    QPolygonF piece;
    for (qsizetype index = 1; index < line.size(); ++index) {
        const QPointF from = line[index - 1];
        const QPointF to = line[index];
        if (std::max(from.y(), to.y()) < values.low || std::min(from.y(), to.y()) > values.high)
            continue;
        const auto inside = [&](QPointF end) {
            const double value = std::clamp(end.y(), values.low, values.high);
            return frame.positionOf(values.contains(end.y()) ? end : pointAtValue(from, to, value));
        };
        if (piece.isEmpty())
            piece << inside(from);
        piece << inside(to);
        if (!values.contains(to.y()) || index + 1 == line.size())
            painter.drawPolyline(std::exchange(piece, {}));
    }
}

void drawLinesDirectly(QPainter& painter, const PlotFrame& frame, const std::vector<const Stroke*>& strokes)
{
    for (const Stroke* stroke : strokes) {
        painter.setPen(stroke->pen);
        for (const QList<QPointF>& line : stroke->lines)
            drawInsideFrame(painter, frame, line);
    }
}

void drawDots(QPainter& painter, const PlotFrame& frame, const Stroke& stroke)
{
    constexpr double radius = 2.2;
    painter.setPen(Qt::NoPen);
    painter.setBrush(stroke.pen.color());
    for (const QPointF dot : stroke.dots) {
        if (frame.values.contains(dot.y()))
            painter.drawEllipse(frame.positionOf(dot), radius, radius);
    }
}

/// QtCharts compares ranges fuzzily, and would ignore a change to a very narrow one.
bool suitsQtCharts(Range range)
{
    return range.span() > 1e-6 * std::max({1.0, std::abs(range.low), std::abs(range.high)});
}

} // namespace

class CurveLayer::Chart
{
public:
    Chart()
        : m_chart(new QChart)
    {
        m_scene.setItemIndexMethod(QGraphicsScene::NoIndex);
        m_scene.addItem(m_chart);
        m_chart->setBackgroundVisible(false);
        m_chart->setMargins({});
        m_chart->layout()->setContentsMargins(0, 0, 0, 0);
        m_chart->legend()->hide();
        m_timeAxis = addAxis(Qt::AlignBottom);
        m_valueAxis = addAxis(Qt::AlignLeft);
    }

    void paint(QPainter& painter, const PlotFrame& frame, const std::vector<const Stroke*>& strokes)
    {
        // A series that holds points lays them out again at each change of size or range.
        for (QLineSeries* series : m_series)
            series->replace(QList<QPointF>());
        m_chart->resize(frame.area.size());
        m_timeAxis->setRange(frame.time.low, frame.time.high);
        m_valueAxis->setRange(frame.values.low, frame.values.high);

        size_t used = 0;
        for (const Stroke* stroke : strokes) {
            for (const QList<QPointF>& line : stroke->lines) {
                QLineSeries* series = seriesAt(used++);
                series->setPen(stroke->pen);
                series->replace(line);
            }
        }
        m_chart->layout()->activate();
        m_scene.render(&painter, frame.area, m_chart->plotArea(), Qt::IgnoreAspectRatio);
    }

private:
    QValueAxis* addAxis(Qt::Alignment side)
    {
        auto* axis = new QValueAxis;
        axis->hide();
        m_chart->addAxis(axis, side);
        return axis;
    }

    QLineSeries* seriesAt(size_t index)
    {
        if (index == m_series.size()) {
            auto* series = new QLineSeries;
            m_chart->addSeries(series);
            series->attachAxis(m_timeAxis);
            series->attachAxis(m_valueAxis);
            m_series.push_back(series);
        }
        return m_series[index];
    }

    QGraphicsScene m_scene;
    QChart* m_chart;
    QValueAxis* m_timeAxis = nullptr;
    QValueAxis* m_valueAxis = nullptr;
    std::vector<QLineSeries*> m_series;
};

void paintStroke(QPainter& painter, const PlotFrame& frame, const Stroke& stroke)
{
    drawLinesDirectly(painter, frame, {&stroke});
    drawDots(painter, frame, stroke);
}

CurveLayer::CurveLayer() = default;
CurveLayer::~CurveLayer() = default;

void CurveLayer::paint(QPainter& painter, const PlotFrame& frame, const std::vector<Stroke>& strokes)
{
    // In a vector image, bars and QtCharts would make an object of each segment.
    const bool isRaster = painter.paintEngine()->type() == QPaintEngine::Raster;
    std::vector<const Stroke*> asLines;
    size_t lineCount = 0;
    for (const Stroke& stroke : strokes) {
        if (isRaster && stroke.isDense) {
            paintPixelColumns(painter, frame, stroke);
        } else {
            asLines.push_back(&stroke);
            lineCount += stroke.lines.size();
        }
    }

    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    if (isRaster && lineCount > 0 && lineCount <= mostSeries && suitsQtCharts(frame.time) &&
        suitsQtCharts(frame.values)) {
        if (!m_chart)
            m_chart = std::make_unique<Chart>();
        m_chart->paint(painter, frame, asLines);
    } else {
        drawLinesDirectly(painter, frame, asLines);
    }
    for (const Stroke& stroke : strokes)
        drawDots(painter, frame, stroke);
    painter.restore();
}

} // namespace hws
