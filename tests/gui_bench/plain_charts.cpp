#include "tests/gui_bench/plain_charts.h"

#include <QtCharts/QChartView>
#include <QtCharts/QLineSeries>

namespace hws::bench {

void PlainCharts::add(const Plot& plot, const QRect& geometry)
{
    auto* view = new QChartView(this);
    view->setGeometry(geometry);
    view->setRenderHint(QPainter::Antialiasing);
    view->chart()->legend()->hide();
    for (const Curve& curve : plot.curves) {
        QList<QPointF> points;
        for (size_t sample = 0; sample < curve.sampler->times.size(); ++sample)
            points.emplace_back(curve.sampler->times[sample], curve.series->values[sample]);
        auto* series = new QLineSeries;
        // As thin as the viewer draws dense data. Qt's wider default would slow the baseline down.
        series->setPen(QPen(QColor(curve.color), 1));
        series->replace(points);
        view->chart()->addSeries(series);
    }
    view->chart()->createDefaultAxes();
}

void PlainCharts::zoom(Range time)
{
    for (const QChartView* view : findChildren<QChartView*>())
        view->chart()->axes(Qt::Horizontal).first()->setRange(time.low, time.high);
}

} // namespace hws::bench
