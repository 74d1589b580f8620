#include "core/workspace/charts/axis_ticks.h"
#include "tests/gui/support/viewer.h"
#include "widgets/chart/event_marks.h"

#include <QFontMetricsF>

#include "tests/support/recordings.h"
#include <cmath>

using namespace hws;
using namespace hws::test;

namespace {

/// One red curve with a sample each second.
Plot plotOf(const Values& values, const QStringList& states = {})
{
    auto run = std::make_shared<Run>();
    Sampler& sampler = run->samplers.emplace_back();
    sampler.times = eachSecond(values.size());
    const Series::Kind kind = states.isEmpty() ? Series::Kind::Number : Series::Kind::State;
    sampler.series.push_back({.unit = u"W"_s, .kind = kind, .values = Column(values), .states = states});
    return {.isState = !states.isEmpty(),
            .curves = {{.run = run, .sampler = &sampler, .series = sampler.series.data(), .color = u"#ff0000"_s}}};
}

class DrawnChart : public TimeChart
{
public:
    explicit DrawnChart(const Plot& plot, const PlotZoom& zoom = {})
        : TimeChart(PlotStyle::Card)
    {
        resize(500, 250);
        setPlot(plot);
        setZoom(zoom, timeExtent(plot));
        m_image = grab().toImage();
    }

    QColor colorAt(QPointF position) const { return m_image.pixelColor(position.toPoint()); }

    bool hasCurveAt(double time, double value) const
    {
        for (const int across : {-1, 0, 1}) {
            for (const int down : {-1, 0, 1}) {
                if (colorAt(frame().positionOf({time, value}) + QPointF(across, down)).hsvSaturation() > 60)
                    return true;
            }
        }
        return false;
    }

private:
    QImage m_image;
};

} // namespace

class DrawingTest : public QObject
{
    Q_OBJECT

private slots:
    void ticksAreRoundAndShort_data()
    {
        QTest::addColumn<double>("low");
        QTest::addColumn<double>("high");
        QTest::addColumn<QString>("expected");
        QTest::newRow("whole") << 0.0 << 100.0 << u"0 20 40 60 80 100|"_s;
        QTest::newRow("about zero") << -0.25 << 0.25 << u"-0.2 -0.1 0 0.1 0.2|"_s;
        QTest::newRow("large") << 0.0 << 4e9 << u"0 1G 2G 3G 4G|"_s;
        QTest::newRow("small") << 0.0 << 4e-9 << u"0 1e-09 2e-09 3e-09 4e-09|"_s;
        QTest::newRow("a counter") << 123456701.0 << 123456704.0 << u"1 2 3 4|+123456700"_s;
        QTest::newRow("no span") << 1.0 << 1.0 << u"|"_s;
    }

    void ticksAreRoundAndShort()
    {
        QFETCH(const double, low);
        QFETCH(const double, high);
        const AxisTicks axis = axisTicks({low, high}, 5);
        QStringList labels;
        for (const AxisTicks::Tick& tick : axis.ticks)
            labels << tick.label;
        QTEST(QString(labels.join(u' ') + u'|' + axis.note), "expected");
    }

    void aShortAxisStillGivesAScale()
    {
        for (int high = 60; high < 3000; high += 7) {
            const size_t count = axisTicks({43, double(high)}, 1).ticks.size();
            QVERIFY2(count >= 2 && count <= 4, qPrintable(QString::number(high)));
        }
    }

    void aSpikeOfOneSampleShowsAndCanBeRead()
    {
        Values values(36000, 100);
        values[12345] = 999.5;
        DrawnChart chart(plotOf(values));
        QVERIFY(chart.hasCurveAt(12345, 995));
        QVERIFY(!chart.hasCurveAt(20000, 995));
        hover(chart, chart.frame().positionOf({12400, 950}));
        QCOMPARE(chart.readout().lines.at(0).text, u"999.5 W  at 12,345.0000 s"_s);
    }

    void aGapStaysAGap_data()
    {
        QTest::addColumn<int>("stretches");
        QTest::addColumn<int>("stride");
        QTest::newRow("sparse") << 3 << 50;
        QTest::newRow("dense") << 3 << 1;
        QTest::newRow("more than QtCharts is given") << 55 << 50;
    }

    void aGapStaysAGap()
    {
        QFETCH(const int, stretches);
        QFETCH(const int, stride);
        Values values(1000, std::nan(""));
        std::fill_n(values.begin(), 300 / stride, 5);
        for (int stretch = 1; stretch < stretches; ++stretch)
            std::fill_n(values.end() - (9 * stretch), 3, 5);
        const DrawnChart chart(plotOf(values));
        QVERIFY(chart.hasCurveAt(150.0 / stride, 5));
        QVERIFY(!chart.hasCurveAt(400, 5));
        QVERIFY(chart.hasCurveAt(992, 5));
    }

    void aLoneSampleIsADot() { QVERIFY(DrawnChart(plotOf({7})).hasCurveAt(0, 7)); }

    void aZoomBetweenTwoSamplesShowsTheirLine()
    {
        const DrawnChart chart(plotOf({0, 100}), {Range{0.4, 0.6}, std::nullopt});
        QVERIFY(chart.hasCurveAt(0.45, 45));
        QVERIFY(chart.frame().values.span() < 30);
    }

    void aStateOfOneSampleShows()
    {
        Values values(36000, 0);
        values[20000] = 1;
        const DrawnChart chart(plotOf(values, {u"none"_s, u"power cap"_s}));
        const double y = chart.frame().area.bottom() - 20;
        QVERIFY(chart.colorAt({chart.frame().xOf(20000) + 0.4, y}) != chart.colorAt({chart.frame().xOf(3000), y}));
    }

    void eventLabelsNeverOverprint()
    {
        std::vector<EventMark> events;
        events.reserve(5000);
        for (int event = 0; event < 5000; ++event)
            events.push_back({std::pow(event, 1.5), u"step %1"_s.arg(event), u"#000000"_s});
        const QFontMetricsF metrics{QFont()};
        for (const double end : {8.0, 200.0, 400000.0}) {
            const PlotFrame frame{{60, 30, 400, 200}, {0, end}};
            const auto labels = layOutEventLabels(eventsWithin(events, frame.time), frame, metrics);
            QVERIFY(labels.size() >= 4);
            for (const EventLabel& label : labels) {
                QVERIFY(!frame.area.intersects(label.box));
                QCOMPARE(std::ranges::count_if(
                             labels, [&](const EventLabel& other) { return other.box.intersects(label.box); }),
                         1);
            }
        }
    }
};

HWS_TEST_SUITE(DrawingTest)
#include "drawing_test.moc"
