#include "core/export/plot_data.h"
#include "core/workspace/charts/custom_plots.h"
#include "core/workspace/output/csv.h"
#include "core/workspace/output/output_file.h"
#include "tests/support/checks.h"
#include "tests/support/files.h"
#include "tests/support/recordings.h"
#include "tests/support/suite.h"
#include <QDir>

namespace hws::test {
namespace {

Run eventfulRun()
{
    return runsOf(SamplerText{
        .times = "0, 1, 2, 3, 4", .power = "1, 50, 60, 4.5, nan", .eventTimes = "3, 0", .eventNames = "\"a\"b\", \"c\""}
                      .document())[0];
}

QByteArray compacted(QByteArray json)
{
    QByteArray compact;
    for (const QByteArray& line : json.replace("\": ", "\":").split('\n'))
        compact += line.trimmed();
    return compact.replace("\\\"", "`").replace('"', '\'');
}

} // namespace

class DataExportTest : public QObject
{
    Q_OBJECT

private slots:
    void aBatchReplacesItsFilesOnlyOnCommit()
    {
        const test::Scratch scratch;
        const QString old = scratch.write(u"a.csv"_s, "old");
        for (const bool commits : {false, true}) {
            {
                FileBatch batch({});
                for (const QString& path : {old, scratch.path(u"b.csv"_s)})
                    batch.write(path, [](QIODevice& file) { file.write("new"); });
                if (commits)
                    batch.commit();
            }
            QCOMPARE(test::fileContents(old), commits ? "new" : "old");
            QCOMPARE(QDir(scratch.path()).entryList(QDir::Files | QDir::Hidden).size(), commits ? 2 : 1);
        }
        QVERIFY(!test::errorOf([&] { FileBatch({old}).write(old, [](QIODevice&) {}); }).isEmpty());
    }

    void aSingleChart()
    {
        const Workspace workspace = workspaceOfRuns({eventfulRun()});
        const Plot plot = chartPlot(workspace, buildCatalog(workspace), 0);
        QCOMPARE(compacted(plotJson(plot, {.x = Range{1, 4}})),
                 "{'format_version':'1.0','meta':{'device':'gpu_nvidia_device_0','rank':'none','group':'power','metric'"
                 ":'power_usage'},"
                 "'x_axis':{'label':'Time [s]'},'y_axis':{'label':'power_usage [W]'},'type':'single','title':'power — "
                 "power_usage',"
                 "'data':{'x':[1,2,3,4],'y':[50,60,4.5,null]},'events':[{'x':3,'label':'a`b'}],"
                 "'view':{'x_range':[1,4],'y_range':null,'zoomed':true}}");
        HWS_CONTAINS(compacted(plotJson(plot, {.y = Range{0, 10}})), "'x':[0,1,3,4],'y':[1,null,4.5,null]");
        QCOMPARE(plotCsv(plot, {.x = Range{3, 9}}), "run,rank,device,group,metric,unit,time_s,value\n"
                                                    "test,,gpu_nvidia_device_0,power,power_usage,W,3,4.5\n"
                                                    "test,,gpu_nvidia_device_0,power,power_usage,W,4,\n");
    }

    void overlays()
    {
        Workspace workspace = workspaceOfRuns({eventfulRun(), eventfulRun()});
        workspace.runs[0].selected = false;
        const Catalog catalog = buildCatalog(workspace);
        const PlotZoom zoom{.x = Range{0, 0.5}};
        HWS_CONTAINS(
            compacted(plotJson(chartPlot(workspace, catalog, 0), zoom)),
            "'type':'overlay','title':'power — power_usage','series':[{'label':'test (2)','meta':{'source':'test (2)',"
            "'device':'gpu_nvidia_device_0','rank':'none','group':'power','metric':'power_usage'},'data':{'x':[0],'y':["
            "1]},'events':[]}]");
        HWS_CONTAINS(
            compacted(plotJson(customPlot(workspace, catalog, {{}, {customSeriesOf(workspace, {0, 0, 0})}}, 1), zoom)),
            "{'format_version':'1.0','type':'overlay','title':'Custom Plot 2','x_axis':{'label':'Time "
            "[s]'},'y_axis':{'label':'W'},"
            "'series':[{'label':'test · gpu_nvidia_device_0 · "
            "power_usage','meta':{'device':'gpu_nvidia_device_0','rank':'none',"
            "'group':'power','metric':'power_usage','source':'test'}");
    }

    void namesStayTextInASpreadsheet()
    {
        QCOMPARE(csvText(u"=1+1"_s), "'=1+1");
        QCOMPARE(csvText(u" @a,\"b\""_s), "\"' @a,\"\"b\"\"\"");
        QCOMPARE(csvNumber(-1.5), "-1.5");
        QCOMPARE(clipboardCell(u"-a\tb"_s), u"'-a b");
    }

    void aFailedWriteLeavesTheOldFile()
    {
        const Scratch scratch;
        const QString path = scratch.write(u"out"_s, "old");
        const auto failHalfway = [](QIODevice& file) {
            file.write("new");
            throw Error(u"stopped"_s);
        };
        QCOMPARE(errorOf([&] { writeFile(path, {}, failHalfway); }), u"stopped");
        QVERIFY(QFile::link(path, scratch.path(u"link"_s)));
        HWS_CONTAINS(errorOf([&] { writeFile(scratch.path(u"link"_s), {path}, QByteArray("new")); }),
                     u"this is an input");
        HWS_CONTAINS(errorOf([&] { writeFile(scratch.path(u"no/folder"_s), {}, QByteArray("new")); }),
                     u"cannot be written");
        QCOMPARE(fileContents(path), "old");
    }
};

HWS_TEST_SUITE(DataExportTest)

} // namespace hws::test

#include "data_export_test.moc"
