#include "core/sheets/figure_boxes.h"
#include "tests/gui/support/viewer.h"
#include "views/custom/custom_card.h"
#include "views/custom/series_picker.h"
#include "views/panels/warnings_panel.h"

#include <QAbstractItemModelTester>
#include <QCheckBox>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLineEdit>
#include <QListWidget>

using namespace hws;
using namespace hws::test;

namespace {

QListView& searchPicker(Viewer& viewer, const QString& search)
{
    viewer.find<QLineEdit>({}, &viewer.find<SeriesPicker>()).setText(search);
    return viewer.find<QListView>(u"curves"_s);
}

void buildPlot(Viewer& viewer, const QString& search)
{
    viewer.trigger(u"newPlot"_s);
    searchPicker(viewer, search).selectAll();
    viewer.click(u"add"_s);
}

} // namespace

class PlotBuilderTest : public QObject
{
    Q_OBJECT

private slots:
    void aPlotIsBuiltZoomedExportedAndReadBack()
    {
        const Scratch scratch;
        Viewer viewer({recording(u"before"_s), recording(u"after"_s)});
        buildPlot(viewer, u"cpu_device power_usage"_s);
        auto& title = viewer.find<QLineEdit>({}, &viewer.find<CustomCard>());
        QTest::keyClicks(&title, u"CPU draw"_s);
        QTest::keyClick(&title, Qt::Key_Return);
        QTest::keyClick(&viewer.find<QCheckBox>(), Qt::Key_Space);
        settle();
        SessionChart& chart = *viewer.charts().first();
        drag(chart, pointAt(chart, 2), pointAt(chart, 6));

        viewer.click(u"export"_s);
        viewer.choose(u"JSON"_s);
        viewer.saveAs(scratch.path(u"plot.json"_s));
        const QJsonObject json = QJsonDocument::fromJson(fileContents(scratch.path(u"plot.json"_s))).object();
        QCOMPARE(json[u"title"].toString(), u"CPU draw"_s);
        QCOMPARE(json[u"series"][1][u"label"].toString(), u"after · cpu_device · power_usage"_s);
        QVERIFY(!json[u"series"][0][u"events"].toArray().isEmpty());
        QVERIFY(json[u"series"][1][u"events"].toArray().isEmpty());
        const Range zoom = *viewer.workspace().zoom;
        QCOMPARE(json[u"series"][1][u"data"][u"x"].toArray().size(),
                 std::ranges::count_if(chart.plot().curves[1].sampler->times,
                                       [zoom](double time) { return zoom.contains(time); }));
    }

    void thePickerPreviewsAndObeysFiltersAndTheUnit()
    {
        Viewer viewer({recording(u"nvidia2_cpu"_s)});
        buildPlot(viewer, u"cpu_device power.power_usage"_s);
        viewer.click(u"addSeries"_s);
        QListView& curves = searchPicker(viewer, u"power.power_usage"_s);
        const QAbstractItemModelTester tester(curves.model());
        QCOMPARE(curves.model()->rowCount(), 3);

        const auto& preview = viewer.find<TimeChart>({}, &viewer.find<SeriesPicker>());
        QCOMPARE(preview.plot().curves.size(), 1U);
        hover(*curves.viewport(), curves.visualRect(curves.model()->index(2, 0)).center());
        QCOMPARE(preview.plot().curves.size(), 2U);

        viewer.session().edit(Change::Filters, [](Workspace& workspace) {
            workspace.filters.hiddenDevices.insert({{}, u"cpu_device"_s});
        });
        QCOMPARE(curves.model()->rowCount(), 2);
        searchPicker(viewer, {});
        const auto& metrics = viewer.find<QListWidget>(u"metrics"_s);
        for (int row = 0; row < metrics.count(); ++row)
            QCOMPARE(metrics.item(row)->flags().testFlag(Qt::ItemIsEnabled),
                     metrics.item(row)->text().startsWith(u' '));
        QVERIFY(viewer.charts().isEmpty());
    }

    void deletingCanBeUndoneEvenAfterARunHasGone()
    {
        Viewer viewer({recording(u"before"_s), recording(u"after"_s)});
        buildPlot(viewer, u"cpu_device power_usage"_s);
        const std::vector<CustomPlot> built = viewer.workspace().customPlots;
        viewer.click(u"removeSeries"_s);
        QCOMPARE(viewer.charts().first()->plot().curves.size(), 1U);
        viewer.click(u"undoPlots"_s);
        QVERIFY(viewer.workspace().customPlots == built);

        viewer.click(u"deletePlot"_s);
        QVERIFY(viewer.charts().isEmpty());
        viewer.session().edit(Change::Runs, [](Workspace& workspace) { workspace.removeRun(workspace.runs[0].id); });
        viewer.click(u"undoPlots"_s);
        QVERIFY(viewer.workspace().customPlots.at(0).series == std::vector{built[0].series[1]});
    }

    void aPlotAgainstAMetricGoesBackToTheTimeWithoutIt()
    {
        Viewer viewer({recording(u"nvidia2_cpu"_s)});
        buildPlot(viewer, u"GPU 0 power.power_usage"_s);
        QCOMPARE(viewer.charts().first()->plot().curves.size(), 1U);
        QCOMPARE(viewer.charts().first()->plot().curves[0].label, u"GPU 0 · Power"_s);
        viewer.session().edit(Change::CustomPlots, [](Workspace& workspace) {
            CustomPlot& plot = workspace.customPlots[0];
            plot.series.push_back({plot.series[0].run, {{}, u"cpu_device"_s}, u"power"_s, u"power_usage"_s});
            plot.against = u"clock.memory_clock_frequency"_s;
        });
        const CustomPlot& both = viewer.workspace().customPlots[0];
        const Plot plot = customPlot(viewer.workspace(), viewer.session().catalog(), both, 0);
        QVERIFY(seriesAgainstSeries(plot, both.against, {0, 9})
                    .footnote.startsWith(u"CPU · Power is left out: its device has no "));
        settle();
        viewer.click(u"removeSeries"_s);
        QVERIFY(viewer.workspace().customPlots[0].against.isEmpty());
        QCOMPARE(viewer.charts().first()->plot().curves.at(0).label, u"CPU · Power"_s);
    }

    void exportedPlotsAreAppendedOnImport()
    {
        const Scratch scratch;
        Viewer viewer({recording(u"before"_s), recording(u"after"_s)});
        buildPlot(viewer, u"power_usage"_s);
        viewer.click(u"exportPlots"_s);
        viewer.saveAs(scratch.path(u"custom_plots.json"_s));
        viewer.click(u"importPlots"_s);
        viewer.answerFileDialog(scratch.path(u"custom_plots.json"_s));
        QCOMPARE(viewer.workspace().customPlots.size(), 2U);
        QVERIFY(viewer.workspace().customPlots[0] == viewer.workspace().customPlots[1]);

        viewer.click(u"importPlots"_s);
        viewer.answerFileDialog(scratch.write(u"broken.json"_s, "{\"custom_plots\": ["));
        QVERIFY(viewer.failure().contains(u"broken.json"));
        viewer.click(u"importPlots"_s);
        viewer.answerFileDialog(dataPath(u"config/custom_plots_mpi_compare.json"_s));
        QVERIFY(viewer.find<WarningsPanel>().toPlainText().contains(u"custom_plots_mpi_compare.json"));
    }
};

HWS_TEST_SUITE(PlotBuilderTest)
#include "plot_builder_test.moc"
