#include "core/opening/device_titles.h"
#include "core/workspace/charts/layout.h"
#include "core/workspace/charts/plot.h"
#include "tests/support/checks.h"
#include "tests/support/files.h"
#include "tests/support/recordings.h"
#include "tests/support/suite.h"

#include <QSet>

namespace hws::test {
namespace {

QString outline(const std::vector<Section>& sections)
{
    QStringList parts;
    for (const Section& section : sections)
        parts.append(section.title + u'(' +
                     (section.children.empty() ? QString::number(section.charts.size()) : outline(section.children)) +
                     u')');
    return parts.join(u' ');
}

} // namespace

class CatalogTest : public QObject
{
    Q_OBJECT

private slots:
    void chartsFollowThePythonToolsNames()
    {
        const Workspace workspace =
            workspaceOfData({u"hws/mpi_4_ranks.yaml"_s}, {.metrics = {u"memory.memory_used"_s}});
        const Catalog catalog = buildCatalog(workspace);
        const Plot plot = chartPlot(workspace, catalog, 0);
        QCOMPARE(plot.title, u"Rank 0  ·  cpu_device  —  memory.memory_used");
        QCOMPARE(plot.yLabel, u"memory_used [GiB]");
        QCOMPARE(plot.fileStem, u"Rank_0_-_cpu_device_-_memory_memory_used");
        QCOMPARE(deviceTree(catalog).size(), 3U);
        QCOMPARE(samplerHeader(workspace, catalog, 1).title, u"Rank 0 · GPU 0 — NVIDIA A100 80GB PCIe");
    }

    void viewsNestAndFiltersStack()
    {
        Workspace workspace = workspaceOfData({u"hws/mpi_4_ranks.yaml"_s});
        const Catalog catalog = buildCatalog(workspace);
        const View view{u"v"_s,
                        QStringList{u"power.power_usage"_s, u"temperature.temperature"_s},
                        {Grouping::Rank, Grouping::Group}};
        const auto shown = [&] { return outline(layOutView(catalog, view, Visibility::of(workspace, catalog))); };
        QCOMPARE(shown(), u"Rank 0(Power and energy(2) Temperature(2)) Rank 1(Power and energy(1) Temperature(1)) Rank "
                          u"2(Power and energy(2) Temperature(2))");
        workspace.filters = {{catalog.devices[0].key, catalog.devices[2].key}, {u"temperature.temperature"_s}};
        QCOMPARE(shown(), u"Rank 0(Power and energy(1)) Rank 2(Power and energy(2))");
        workspace.runs[0].selected = false;
        QCOMPARE(shown(), u"");
    }

    void differingNamesPairInOrder()
    {
        const auto node = [](const QByteArray& first, const QByteArray& second) {
            Run run = runsOf(SamplerText{.device = first}.document() + SamplerText{.device = second}.document())[0];
            titleDevices(run);
            return run;
        };
        const Workspace workspace = workspaceOfRuns({node("gpu_nvidia_device_0_23", "gpu_nvidia_device_0_101"),
                                                     node("gpu_nvidia_device_0_7", "gpu_nvidia_device_0_70"),
                                                     node("gpu_nvidia_device_0_5", "gpu_amd_device_0")});
        const Catalog catalog = buildCatalog(workspace);
        QCOMPARE(catalog.devices.size(), 4U);
        QCOMPARE(catalog.devices[1].name, u"GPU 0 (test)");
        QCOMPARE(chartPlot(workspace, catalog, 2).curves.at(1).sampler->device.name, u"gpu_nvidia_device_0_70");
        QCOMPARE(warningKinds(catalog.warnings), {u"paired_in_order"_s});
    }

    void differingUnitsNeverShareAnAxis()
    {
        const QByteArray text = SamplerText().document();
        const Catalog catalog =
            buildCatalog(workspaceOfRuns({runsOf(text)[0], runsOf(QByteArray(text).replace("\"W\"", "\"hp\""))[0]}));
        QCOMPARE(catalog.charts.size(), 2U);
        QCOMPARE(warningKinds(catalog.warnings), {u"unit"_s});
    }

    void alignmentShiftsEachSampler()
    {
        Workspace workspace = workspaceOfRuns(
            {runsOf(SamplerText{.eventTimes = "2, 1", .eventNames = "go, go"}.document())[0],
             runsOf(SamplerText{.start = "2026-03-04 10:00:10.25", .eventTimes = "2", .eventNames = "sampling_started"}
                        .document())[0]});
        const auto offset = [&](size_t run) {
            return TimeAxis(workspace).offset(workspace.runs[run].run->samplers[0]);
        };
        QCOMPARE(offset(1), 0.0);
        workspace.alignment = {Alignment::Mode::Clock};
        QCOMPARE(offset(1), 8.25);
        workspace.alignment = {Alignment::Mode::Event, u"go"_s};
        QCOMPARE(offset(0), -1.0);
        QCOMPARE(warningKinds(TimeAxis(workspace).warnings()), {u"not_aligned"_s});
    }

    void runsGetTheirOwnLabelAndLook()
    {
        Workspace workspace = workspaceOfData(QStringList(20, u"hws/single_sample.yaml"_s));
        QCOMPARE(workspace.runs[2].label, u"single_sample (3)");
        QSet<QString> colors;
        for (const OpenRun& open : workspace.runs)
            colors.insert(open.color);
        QCOMPARE(colors.size(), 20);
        QVERIFY(workspace.runs[8].dash != workspace.runs[0].dash);
        workspace.removeRun(workspace.baseline);
        QCOMPARE(workspace.baseline, workspace.runs[0].id);
        QVERIFY(workspace.runs[0].showEvents);
    }

    void aReloadKeepsChoicesAndAddsReruns()
    {
        const Scratch scratch;
        const QString path = scratch.write(u"a.yaml"_s, SamplerText().document());
        Workspace workspace;
        workspace.addRuns(withSummaries(loadPaths({path}).runs));
        workspace.runs[0].label = u"mine"_s;
        scratch.write(u"a.yaml"_s, SamplerText().document() + SamplerText{.start = "2026-03-05 10:00:00"}.document());
        QVERIFY(workspace.sources()[0].changedOnDisk());
        workspace.replaceRuns(withSummaries(loadSources(workspace.sources()).runs));
        QCOMPARE(workspace.runs[0].label, u"mine");
        QCOMPARE(workspace.runs.at(1).label, u"a #2");
        QVERIFY(!workspace.sources()[0].changedOnDisk());
    }
};

HWS_TEST_SUITE(CatalogTest)

} // namespace hws::test

#include "catalog_test.moc"
