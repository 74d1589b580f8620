#include "core/export/report/report.h"
#include "core/sheets/tab_plan.h"
#include "core/workspace/charts/layout.h"
#include "core/workspace/charts/palette.h"
#include "core/workspace/charts/plot.h"
#include "core/workspace/charts/run_colors.h"
#include "core/workspace/opening/open_inputs.h"
#include "core/workspace/presentation.h"
#include "tests/support/checks.h"
#include "tests/support/files.h"
#include "tests/support/recordings.h"
#include "tests/support/suite.h"
#include "tests/support/training_job.h"

namespace hws::test {
namespace {

QString allTabsOf(const Workspace& workspace)
{
    const Catalog catalog = buildCatalog(workspace);
    QStringList names = leadingTabs(workspace, catalog);
    for (const View& view : chartTabs(workspace, catalog))
        names << view.name;
    return names.join(u", "_s);
}

/// One after the other, each of its own length in seconds.
Workspace openJobs(const Scratch& scratch, const QList<std::pair<QString, int>>& jobs)
{
    QStringList paths;
    for (const auto& [name, seconds] : jobs)
        paths << scratch.write(name + u".csv"_s, TrainingJob::gpuLog(noon + 1000 * double(paths.size()), seconds));
    return openInputs({.inputs = paths}).workspace;
}

bool looksHot(const QString& color)
{
    const auto channel = [&](int index) { return color.mid(1 + 2 * index, 2).toInt(nullptr, 16); };
    return channel(0) > 150 && channel(0) > channel(1) + 70 && channel(0) > channel(2) + 100;
}

} // namespace

class FirstScreenTest : public QObject
{
    Q_OBJECT

private slots:
    void devicesAreCountedUpAndKeepTheirColour()
    {
        QByteArray text;
        for (const char* name : {"gpu_nvidia_device_10_7", "gpu_nvidia_device_2_101", "gpu_nvidia_device_0_200"})
            text += SamplerText{.device = name}.document();
        const Workspace workspace = workspaceOfRuns(runsOf(text));
        const Catalog catalog = buildCatalog(workspace);
        QStringList titles;
        const std::vector<Section> sections =
            layOutView(catalog, defaultViews()[2], Visibility::of(workspace, catalog));
        for (const Section& section : sections[0].children)
            titles << section.title;
        QCOMPARE(titles.join(u", "_s), u"GPU 0, GPU 2, GPU 10"_s);
        QCOMPARE(catalog.findDevice(0, {{}, u"gpu_nvidia_device_10_7"_s}), 2U);
        const Curve curve = chartPlot(workspace, catalog, 2).curves.at(0);
        QCOMPARE(curve.sampler->device.name, u"gpu_nvidia_device_10_7"_s);
        QCOMPARE(curve.color, catalog.devices[2].color);
        QVERIFY(curve.color != catalog.devices[0].color);
    }

    void groupsAreBlueAndOrange()
    {
        Workspace workspace = workspaceOfData(QStringList(10, u"hws/single_sample.yaml"_s));
        for (OpenRun& run : workspace.runs)
            run.repeat = run.id < 5 ? Repeat::OfCandidate : Repeat::OfBaseline;
        workspace.runs[1].color = u"#123456"_s;
        colorRunsByGroup(workspace);
        QCOMPARE(workspace.runs[1].color, u"#123456"_s);
        for (const size_t run : {0U, 4U}) {
            QCOMPARE(workspace.runs[run].color, u"#e69f00"_s);
            QCOMPARE(workspace.runs[run + 5].color, u"#1f7fc4"_s);
        }
    }

    void onlySlowdownsThatNobodyChoseLookHot()
    {
        const QStringList calm{u"none"_s, u"idle"_s, u"power cap"_s, u"application clocks"_s, u"idle + power cap"_s,
                               u"P0"_s,   u"P8"_s};
        const QStringList hot{u"software thermal"_s, u"power cap + hardware slowdown"_s, u"power brake"_s,
                              u"thermal"_s};
        QStringList colors = stateColors(calm + hot);
        for (qsizetype state = 0; state < colors.size(); ++state)
            QCOMPARE(looksHot(colors[state]), state >= calm.size());
        QCOMPARE(colors.removeDuplicates(), 0);
        // The second is the orange that stands against blue.
        for (int style = 2; style < 300; ++style)
            QVERIFY2(!looksHot(seriesColor(style)), qPrintable(seriesColor(style)));
    }

    void tabsWithNothingToShowAreLeftOut()
    {
        const auto gpus = [](int count) {
            QByteArray text;
            for (int rank = 0; rank < count; ++rank)
                text += SamplerText().onRank(rank);
            return workspaceOfRuns(runsOf(text));
        };
        Workspace one = gpus(1);
        QCOMPARE(allTabsOf(one), u"Summary, Timeline, All, Energy and Power"_s);
        QCOMPARE(runsAndDevicesText(one), u"1 GPU"_s);
        QCOMPARE(allTabsOf(gpus(4)), u"Summary, Timeline, Heatmap, All, Energy and Power"_s);
        QCOMPARE(runsAndDevicesText(gpus(4)), u"4 ranks · 4 GPUs"_s);
        one.currentTab = heatmapTab;
        one.views.pop_back();
        QCOMPARE(allTabsOf(one), u"Summary, Timeline, Heatmap, All, Clock, Memory, Energy and Power"_s);
    }

    void repeatsAreNoFleet()
    {
        const Scratch scratch;
        const Workspace repeats = openJobs(scratch, {{u"a"_s, 200}, {u"b"_s, 201}, {u"c"_s, 199}});
        QVERIFY2(allTabsOf(repeats).startsWith(u"Summary, Comparison, Timeline, All"), qPrintable(allTabsOf(repeats)));
        QCOMPARE(runsAndDevicesText(repeats), u"3 runs · 1 GPU each"_s);
        HWS_CONTAINS(allTabsOf(openJobs(scratch, {{u"a"_s, 200}, {u"b"_s, 60}, {u"c"_s, 900}})), u"Timeline, Fleet");
    }

    void aFleetOpensOnItsWaste()
    {
        const Scratch scratch;
        QList<std::pair<QString, int>> jobs;
        for (int job = 0; job < 20; ++job)
            jobs.append({u"june/"_s + QString(3, QChar(u'a' + job)), job == 7 ? 900 : 150 + 12 * job});
        Workspace fleet = openJobs(scratch, jobs);
        QCOMPARE(answerOf(fleet).tab, fleetTab);
        QCOMPARE(fleet.findRun(answerOf(fleet).run)->label, u"hhh"_s);
        HWS_CONTAINS(renderReport(fleet, {}).pieces.front(), "<title>hws Report: june</title>");

        const QString tabs = allTabsOf(fleet);
        QVERIFY2(tabs.startsWith(u"Summary, Fleet, Timeline, Comparison, All"), qPrintable(tabs));
        for (OpenRun& run : fleet.runs)
            run.selected = run.id == 0;
        QCOMPARE(allTabsOf(fleet), tabs);
    }

    void aMatrixOpensOnItsOutlier()
    {
        const Workspace workspace = openInputs({.inputs = {dataPath(u"perf/matrix"_s)}}).workspace;
        QCOMPARE(answerOf(workspace).tab, matrixTab);
        QCOMPARE(workspace.findRun(answerOf(workspace).run)->label, u"clang-O3-4"_s);
    }
};

HWS_TEST_SUITE(FirstScreenTest)

} // namespace hws::test

#include "first_screen_test.moc"
