#include "core/workspace/charts/plot_geometry.h"
#include "tests/support/checks.h"
#include "tests/support/recordings.h"
#include "tests/support/suite.h"

namespace hws::test {

class PlotGeometryTest : public QObject
{
    Q_OBJECT

private slots:
    void aSpikeSurvivesReduction()
    {
        for (const size_t count : {36'000U, 3'000'000U}) {
            const Sampler sampler{.times = eachSecond(count)};
            Values watts(count, 300);
            watts[12'001] = 999.5;
            watts[30'000] = 1;
            const Series series{.values = Column(watts)};
            for (const int columns : {1, 7, 500}) {
                const auto lines =
                    reduceToPixels({.sampler = &sampler, .series = &series}, {0, double(count)}, columns);
                QCOMPARE(lines.size(), 1U);
                QVERIFY(lines[0].size() <= 4 * columns);
                for (const QPointF tip : {QPointF(12'001, 999.5), QPointF(30'000, 1)})
                    QVERIFY(std::ranges::any_of(lines[0], [&](QPointF point) {
                        return point.y() == tip.y() && std::abs(point.x() - tip.x()) < double(count) / columns;
                    }));
            }
        }
    }

    void aGapInsideSkippedChunksBreaksTheLine()
    {
        const Sampler sampler{.times = eachSecond(1'000'000)};
        Values watts(1'000'000, 300);
        std::fill_n(watts.begin() + 200'000, 100'000, std::nan(""));
        const Series series{.values = Column(watts)};
        const auto lines = reduceToPixels({.sampler = &sampler, .series = &series}, {0, 1e6}, 100);
        QCOMPARE(lines.size(), 2U);
        HWS_COMPARE_NEAR(lines[0].back().x(), 200'000, Chunk::capacity);
        HWS_COMPARE_NEAR(lines[1].front().x(), 300'000, Chunk::capacity);
    }

    void gapsAndPausesBreakTheLine()
    {
        const Sampler sampler{.times = {0, 1, 2, 3, 4, 5, 6}, .resumptions = {5}};
        const Series series{.unit = u"W"_s, .values = {1, 2, std::nan(""), 4, 5, 6, 7.25}};
        const Curve curve{.sampler = &sampler, .series = &series, .offset = 10};
        const std::vector<QList<QPointF>> expected{{{10, 1}, {11, 2}}, {{13, 4}, {14, 5}}, {{15, 6}, {16, 7.25}}};
        QCOMPARE(reduceToPixels(curve, {10, 16}, 100), expected);
        QCOMPARE(reduceToPixels(curve, {13.2, 13.8}, 100), std::vector{expected[1]});
        QCOMPARE(nearestSample(curve, 12.1), 3U);
        QVERIFY(!nearestSample(curve, 16.5));
        QCOMPARE(sampleText(series, 6), u"7.25 W");
    }

    void statesLastUntilTheNextSample()
    {
        const Sampler sampler{.times = {0, 1, 2, 3, 8, 9}, .resumptions = {4}};
        const Series series{.kind = Series::Kind::State, .values = {0, 0, 1, 1, 1, 1}, .states = {u"a"_s, u"b"_s}};
        const std::vector<StateStretch> stretches = stateStretches({.sampler = &sampler, .series = &series}, {0, 9});
        QCOMPARE(stretches.size(), 3U);
        QCOMPARE(stretches[0].time, Range({0, 2}));
        QCOMPARE(stretches[1].time, Range({2, 3}));
        QCOMPARE(stretches[2].time, Range({8, 9}));
    }
};

HWS_TEST_SUITE(PlotGeometryTest)

} // namespace hws::test

#include "plot_geometry_test.moc"
