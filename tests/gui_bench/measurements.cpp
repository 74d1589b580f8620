#include "tests/gui_bench/measurements.h"

#include "app/window/main_window.h"
#include "tests/gui_bench/plain_charts.h"
#include "views/charts/chart_grid.h"

#include "core/opening/growing/growing_files.h"
#include "views/timeline/track_view.h"
#include <QApplication>
#include <QDockWidget>
#include <QFile>
#include <QScrollBar>
#include <QTabBar>
#include <QTemporaryFile>
#include <QTreeView>
#include <QWindow>

namespace hws::bench {
namespace {

void settle()
{
    // A change can ask for a layout, and that for a repaint.
    for (int turn = 0; turn < 3; ++turn)
        QCoreApplication::processEvents();
}

/// The median time of a step, with the painting that follows from it.
double medianMs(int repeats, const std::function<void(int)>& step)
{
    std::vector<double> times;
    for (int repeat = 0; repeat < repeats; ++repeat) {
        QElapsedTimer timer;
        timer.start();
        step(repeat);
        settle();
        times.push_back(static_cast<double>(timer.nsecsElapsed()) / 1e6);
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

QList<SessionChart*> chartsOnScreen(const MainWindow& window)
{
    QList<SessionChart*> charts = window.findChildren<SessionChart*>();
    charts.removeIf([](const SessionChart* chart) { return chart->visibleRegion().isEmpty(); });
    return charts;
}

/// From nine tenths of the run down to a tenth of it.
Range zoomStep(Range whole, int step)
{
    const double share = 0.9 - (0.2 * (step % 5));
    const double start = whole.low + ((1 - share) * whole.span() / 3);
    return {start, start + (share * whole.span())};
}

/// Whether each zoom that holds the highest power sample has a pixel of the curve where that sample belongs.
bool showsSpike(Session& session)
{
    const Catalog& catalog = session.catalog();
    const auto power = std::ranges::find(catalog.charts, u"W"_s, &Catalog::Chart::unit);
    if (power == catalog.charts.end())
        return false;
    const Plot plot = chartPlot(session.workspace(), catalog, static_cast<size_t>(power - catalog.charts.begin()));
    const Curve& curve = plot.curves.front();
    const auto peak = std::ranges::max_element(curve.series->values);
    const QPointF spike(curve.sampler->times[peak - curve.series->values.begin()], *peak);

    TimeChart chart(PlotStyle::Card);
    chart.resize(520, 250);
    chart.setPlot(plot);
    for (double reach = catalog.timeRange.span(); reach > catalog.timeRange.span() / 1e4; reach /= 3) {
        chart.setZoom({Range{spike.x() - (reach / 3), spike.x() + reach}, {}}, catalog.timeRange);
        const QImage image = chart.grab().toImage();
        const QPoint tip = (chart.frame().positionOf(spike) * image.devicePixelRatio()).toPoint();
        bool isPainted = false;
        for (int cell = 0; cell < 25; ++cell) {
            const QColor color = image.pixelColor(tip + QPoint((cell % 5) - 2, (cell / 5) - 2));
            isPainted =
                isPainted || (color.hsvSaturation() > 50 && std::abs(color.hue() - QColor(curve.color).hue()) < 10);
        }
        if (!isPainted)
            return false;
    }
    return true;
}

QJsonObject measureZoom(MainWindow& window)
{
    Session& session = window.session();
    const double time = medianMs(25, [&](int step) { session.setZoom(zoomStep(session.catalog().timeRange, step)); });
    return {{u"zoom_ms"_s, time},
            {u"charts_on_screen"_s, chartsOnScreen(window).size()},
            {u"spike_shown"_s, showsSpike(session) ? 1 : 0}};
}

QJsonObject measureTimeline(MainWindow& window)
{
    Session& session = window.session();
    const double opening = medianMs(1, [&](int) { emit session.timelineRequested(std::nullopt); });
    const double zoom = medianMs(25, [&](int step) { session.setZoom(zoomStep(session.catalog().timeRange, step)); });
    if (window.findChild<TrackView*>()->parts().tracks.time != session.visibleTime())
        throw Error(u"the Timeline did not follow the zoom"_s);
    emit session.chartsRequested(std::nullopt, std::nullopt);
    return {{u"timeline_open_ms"_s, opening}, {u"timeline_zoom_ms"_s, zoom}};
}

QJsonObject measureZoomBaseline(MainWindow& window)
{
    const QWidget* viewport = window.findChild<ChartGrid*>()->viewport();
    PlainCharts plain;
    plain.resize(viewport->size());
    for (const SessionChart* chart : chartsOnScreen(window))
        plain.add(chart->plot(), chart->parentWidget()->geometry());
    plain.show();
    awaitPaint(plain);
    const Range whole = window.session().catalog().timeRange;
    return {{u"zoom_baseline_ms"_s, medianMs(10, [&](int step) { plain.zoom(zoomStep(whole, step)); })}};
}

/// Unticks and ticks the first group of metrics, which changes the charts on screen.
QJsonObject measureFilter(MainWindow& window)
{
    QAbstractItemModel* model = window.findChild<QDockWidget*>(u"metrics"_s)->findChild<QTreeView*>()->model();
    const double time = medianMs(12, [model](int) {
        model->setData(model->index(0, 0), Qt::Unchecked, Qt::CheckStateRole);
        settle();
        model->setData(model->index(0, 0), Qt::Checked, Qt::CheckStateRole);
    });
    return {{u"filter_ms"_s, time / 2}};
}

/// Goes round the tabs of views, and ends on All.
QJsonObject measureTab(MainWindow& window)
{
    auto* bar = window.findChild<QTabBar*>(u"tabs"_s);
    const int first = bar->currentIndex();
    const int count = static_cast<int>(viewTabs(window.session().workspace().views).size());
    const double time = medianMs(5, [&](int) {
        for (int tab = 1; tab <= count; ++tab) {
            bar->setCurrentIndex(first + (tab % count));
            settle();
        }
    });
    return {{u"tab_ms"_s, time / count}};
}

/// A step is a page, so each brings new charts.
QJsonObject measureScroll(MainWindow& window)
{
    QScrollBar* bar = window.findChild<ChartGrid*>()->verticalScrollBar();
    return {{u"scroll_ms"_s,
             medianMs(25, [bar](int) { bar->setValue((bar->value() + bar->pageStep()) % (bar->maximum() + 1)); })}};
}

/// Writes the end of the log again, a round of rows at a time. An update is from the look at the file to the paint.
QJsonObject measureFollowing(MainWindow& window)
{
    constexpr int updates = 41;
    Session& session = window.session();
    const Source source = session.workspace().sources().front();
    const auto devices = std::ssize(session.workspace().runs.front().run->samplers);
    const QByteArray log = openSource(source).readAll();
    qsizetype start = log.size();
    for (qsizetype line = 0; line < updates * devices; ++line)
        start = log.lastIndexOf('\n', start - 2) + 1;
    const QByteArrayList rows = log.mid(start).split('\n');
    QTemporaryFile copy;
    if (!copy.open() || copy.write(log.first(start)) != start || !copy.flush())
        throw Error(copy.fileName(), 0, copy.errorString());
    const auto load = [&](const std::function<LoadJob()>& job) {
        window.loader().enqueue(job);
        // The window's own look at the file may be ahead of it.
        while (window.loader().job()) {
            window.loader().job()->work->wait();
            window.loader().collect();
        }
    };
    load([&] {
        return startOpening(
            {.inputs = {copy.fileName()}, .load = {.growing = std::make_shared<GrowingFiles>(true)}, .follows = true});
    });
    const double time = medianMs(updates, [&](int update) {
        copy.write(rows.mid(update * devices, devices).join('\n') + '\n');
        copy.flush();
        load([&] { return startFollowing(session.workspace()); });
    });
    if (session.workspace().sources().front().size != log.size())
        throw Error(u"the window did not follow the log to its end"_s);
    return {{u"follow_ms"_s, time}};
}

double residentMb()
{
    QFile status(u"/proc/self/status"_s);
    if (!status.open(QIODevice::ReadOnly))
        throw Error(u"memory is measured through /proc, which this system lacks"_s);
    const QByteArray text = status.readAll();
    return text.mid(text.indexOf("VmRSS:")).simplified().split(' ').at(1).toDouble() / 1024;
}

QJsonObject measureMemory(MainWindow& window)
{
    QScrollBar* bar = window.findChild<ChartGrid*>()->verticalScrollBar();
    bar->setValue(0);
    settle();
    const double before = residentMb();
    while (bar->value() < bar->maximum()) {
        bar->triggerAction(QAbstractSlider::SliderPageStepAdd);
        settle();
    }
    return {{u"scroll_growth_mb"_s, residentMb() - before}};
}

} // namespace

void awaitPaint(QWidget& window)
{
    while (!window.windowHandle()->isExposed())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    settle();
}

void awaitCharts(MainWindow& window)
{
    while (window.loader().job())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    emit window.session().chartsRequested(std::nullopt, std::nullopt);
    awaitPaint(window);
    const QList<SessionChart*> charts = chartsOnScreen(window);
    if (charts.isEmpty() ||
        std::ranges::any_of(charts, [](const SessionChart* chart) { return chart->drawCount() == 0; }))
        throw Error(u"the window drew no charts; give it a recording"_s);
}

QJsonObject measure(MainWindow& window, const QString& name)
{
    const std::map<QString, QJsonObject (*)(MainWindow&)> measurements{
        {u"zoom"_s, measureZoom},     {u"timeline"_s, measureTimeline}, {u"zoom-baseline"_s, measureZoomBaseline},
        {u"filter"_s, measureFilter}, {u"tab"_s, measureTab},           {u"scroll"_s, measureScroll},
        {u"memory"_s, measureMemory}, {u"follow"_s, measureFollowing}};
    if (!measurements.contains(name))
        throw Error(u"there is no measurement called %1"_s.arg(name));
    window.session().resetZoom();
    window.findChild<ChartGrid*>()->verticalScrollBar()->setValue(0);
    settle();
    return measurements.at(name)(window);
}

} // namespace hws::bench
