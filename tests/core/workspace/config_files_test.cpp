#include "core/workspace/charts/custom_plots.h"
#include "tests/support/checks.h"
#include "tests/support/files.h"
#include "tests/support/recordings.h"
#include "tests/support/suite.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace hws::test {
namespace {

QString tabNames(const std::vector<View>& views)
{
    QStringList names;
    for (const View& view : viewTabs(views))
        names.append(view.name);
    return names.join(u", "_s);
}

Run twoRankRun()
{
    return runsOf(SamplerText().onRank(0) + SamplerText().onRank(1))[0];
}

} // namespace

class ConfigFilesTest : public QObject
{
    Q_OBJECT

    /// As the Python tool and version 1.0 read the file.
    static QByteArray plotsWithoutRunNames(const Workspace& workspace)
    {
        static const QRegularExpression name(u",\\s*\"run\": \"[^\"]*\""_s);
        return QString::fromUtf8(customPlotsJson(workspace)).remove(name).toUtf8();
    }

private slots:
    void aViewNamedAllKeepsItsPlace()
    {
        const ViewConfig config = readViewConfig(dataPath(u"config/views.yaml"_s));
        QVERIFY(config.warnings.empty());
        QCOMPARE(tabNames(config.views), u"Power, All, Clocks and heat, Per rank");
        QCOMPARE(tabNames(defaultViews()), u"All, Clock, Memory, Energy and Power, Temperature");
        QCOMPARE(config.views[3].groupBy, std::vector({Grouping::Rank, Grouping::Device, Grouping::Group}));
    }

    void mistakesInViewsNameLineAndChoices()
    {
        const ViewConfig config =
            parseViewConfig("views:\n  - name: P\n    include_metrics: power\n    group_by: [node, Rank]\n"
                            "    columns: many\n    colums: 2\n  - include_metrics: [powr]\n",
                            u"v.yaml"_s);
        QCOMPARE(config.views.size(), 1U);
        QCOMPARE(config.views[0].metrics, QStringList{u"power"_s});
        QCOMPARE(config.views[0].groupBy, std::vector{Grouping::Rank});
        QCOMPARE(config.warnings.size(), 4U);
        QCOMPARE(config.warnings[0].text(),
                 u"v.yaml:4: group_by has the unknown level \"node\"; use device, group or rank");
        const std::vector<Warning> unmatched = unmatchedMetrics(config, buildCatalog(workspaceOfRuns({twoRankRun()})));
        QCOMPARE(unmatched.size(), 1U);
        HWS_CONTAINS(unmatched[0].text(),
                     u"v.yaml:7: include_metrics has \"powr\", which no open run recorded; choose from power");
        QCOMPARE(parseViewConfig("views:\n", {}).warnings.size(), 1U);
        HWS_CONTAINS(errorOf([] { parseViewConfig("views:\n  - {name: [\n", u"v.yaml"_s); }), u"broken YAML");
    }

    void customPlotsSurviveARoundTrip()
    {
        Workspace workspace = workspaceOfRuns({twoRankRun(), twoRankRun()});
        const QString path = dataPath(u"config/custom_plots_mpi_compare.json"_s);
        const ImportedPlots imported = readCustomPlots(workspace, path);
        QVERIFY(imported.warnings.empty());
        workspace.customPlots = imported.plots;
        QCOMPARE(plotsWithoutRunNames(workspace).trimmed(), fileContents(path).trimmed());
    }

    void customPlotsFindTheirRunsByName()
    {
        Workspace written = workspaceOfData({u"hws/before.yaml"_s, u"hws/after.yaml"_s});
        written.customPlots = readCustomPlots(written, dataPath(u"report/custom_plots_1.0.json"_s)).plots;
        const auto runOfFirstSeries = [&](const Workspace& workspace) {
            return workspace
                .findRun(parseCustomPlots(workspace, customPlotsJson(written), {}).plots.at(0).series.at(0).run)
                ->label;
        };
        QCOMPARE(runOfFirstSeries(workspaceOfData({u"hws/after.yaml"_s, u"hws/before.yaml"_s})), u"before"_s);
        // Without one of the names, the file is a pattern, and positions count.
        QCOMPARE(runOfFirstSeries(workspaceOfData({u"hws/after.yaml"_s, u"hws/nvidia2_cpu.yaml"_s})), u"after"_s);
    }

    void earlierCustomPlotsOpenWhole()
    {
        Workspace workspace = workspaceOfData({u"hws/before.yaml"_s, u"hws/after.yaml"_s});
        for (const QString& name : {u"report/custom_plots_1.0.json"_s, u"workspace/custom-plots-1.0-two-axes.json"_s}) {
            workspace.customPlots = readCustomPlots(workspace, dataPath(name)).plots;
            QCOMPARE(QJsonDocument::fromJson(plotsWithoutRunNames(workspace)),
                     QJsonDocument::fromJson(fileContents(dataPath(name))));
        }
    }

    void whatIsNotFoundIsSkippedByName()
    {
        const Workspace workspace =
            workspaceOfRuns(runsOf(SamplerText().document() + SamplerText{.device = "gpu_nvidia_device_1"}.document()));
        const ImportedPlots imported = readCustomPlots(workspace, dataPath(u"config/custom_plots.json"_s));
        QCOMPARE(imported.plots.at(0).series.size(), 2U);
        QVERIFY(imported.plots[0].series[0].showEvents && !imported.plots[0].series[1].showEvents);
        HWS_CONTAINS(imported.warnings.at(0).message,
                     u"series not found in data: power.power_usage of gpu_nvidia_device_99");
    }

    void ranksSourcesAndUnitsAreChecked()
    {
        const QByteArray text = SamplerText{.energy = "0, 100, 200"}.onRank(0);
        const Workspace workspace = workspaceOfRuns({runsOf(text)[0], runsOf(text)[0]});
        const auto series = [](const QByteArray& metric, const QByteArray& source) {
            return "{\"group\": \"power\", \"device\": \"gpu_nvidia_device_0\", \"rank\": 0, \"metric\": \"" + metric +
                   "\", \"source\": \"" + source + "\"}";
        };
        const QByteArrayList all{series("power_usage", "s1"), series("power_usage", "s7"),
                                 series("power_total_energy_consumed", "s0")};
        const ImportedPlots imported =
            parseCustomPlots(workspace, "{\"custom_plots\": [{\"series\": [" + all.join(',') + "]}]}", {});
        QCOMPARE(imported.plots.at(0).series.size(), 1U);
        QCOMPARE(imported.plots[0].series[0].run, workspace.runs[1].id);
        HWS_CONTAINS(imported.warnings.at(1).message, u"is in \"J\" and its plot in \"W\"");
    }

    void repeatedDevicesAndRerunsCanBeSaved()
    {
        const QByteArray later = SamplerText{.start = "2026-03-05 10:00:00"}.document();
        Workspace workspace = workspaceOfRuns(runsOf(SamplerText().document() + later + later));
        CustomSeries series = customSeriesOf(workspace, {1, 1, 0});
        series.color = u"#123456"_s;
        workspace.customPlots = {{u"t"_s, {series}}};
        QCOMPARE(parseCustomPlots(workspace, customPlotsJson(workspace), {}).plots, workspace.customPlots);
    }
};

HWS_TEST_SUITE(ConfigFilesTest)

} // namespace hws::test

#include "config_files_test.moc"
