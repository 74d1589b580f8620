#include "core/export/report/column_codec.h"
#include "core/export/report/extremes.h"
#include "core/export/report/io_columns.h"
#include "core/export/report/page_text.h"
#include "core/export/report/report.h"
#include "tests/support/files.h"
#include "tests/support/recordings.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

#include "core/export/report/report_size.h"
#include <cmath>
#include <numeric>
#include <random>

using namespace hws;

namespace {

Workspace reportWorkspace(const QStringList& paths)
{
    Workspace workspace;
    workspace.addRuns(withSummaries(loadPaths(paths).runs));
    return workspace;
}

QByteArray writtenText(const PageText& text, const QString& words)
{
    JsonWriter json(JsonWriter::Style::Compact);
    text.write(json, words);
    return json.take();
}

Sampler samplerWithTimes(size_t count)
{
    return {.times = test::eachSecond(count)};
}

/// Runs that share one series of noise, each of which takes 10 MB of a report.
Workspace noisyWorkspace(size_t runs)
{
    constexpr size_t samples = 950'000;
    Run run{.samplers = {samplerWithTimes(samples)}};
    Values noise(samples);
    std::mt19937_64 random(runs);
    std::ranges::generate(noise, [&] { return std::ldexp(double(random()), int(random() % 1024) - 512); });
    run.samplers[0].series.push_back({.group = u"a"_s, .metric = u"noise"_s, .values = std::move(noise)});
    Workspace workspace;
    workspace.addRuns(std::vector(runs, withSummaries({std::make_shared<const Run>(std::move(run))}).front()));
    return workspace;
}

} // namespace

class ReportTest : public QObject
{
    Q_OBJECT

private slots:
    void aReportThatIsTooLargeIsRefusedBeforeItIsMade()
    {
        std::mt19937 random(3);
        Values noise(100'000);
        std::ranges::generate(noise, [&] { return std::generate_canonical<double, 53>(random); });
        Sampler sampler = samplerWithTimes(noise.size());
        sampler.series.push_back({.group = u"a"_s, .metric = u"b"_s, .values = std::move(noise)});
        const qsizetype stored =
            (encodeColumn(sampler.times) + encodeColumn(sampler.series[0].values)).toBase64().size();
        QVERIFY(leastReportBytes(sampler) <= stored && leastReportBytes(sampler) > stored * 9 / 10);

        // Without a summary, nothing but the refusal could work.
        Workspace workspace;
        workspace.runs.push_back({.run = std::make_shared<Run>(Run{.samplers = std::vector(500, sampler)})});
        QVERIFY(test::errorOf([&] { renderReport(workspace, {}); }).contains(u"too large for a browser"));
    }

    void sameInputGivesSameBytesFromAnyFolder()
    {
        const test::Scratch scratch;
        const QStringList names{u"truncated.yaml"_s, u"odd_values.yaml"_s};
        QStringList originals;
        QStringList copies;
        for (const QString& name : names) {
            originals << test::dataPath(u"hws/"_s + name);
            copies << scratch.write(name, test::fileContents(originals.last()));
        }
        const QByteArray html = renderReport(reportWorkspace(copies), {}).pieces.join();
        QVERIFY(html == renderReport(reportWorkspace(originals), {}).pieces.join());
        QVERIFY(test::reportIndex(html).contains("\"truncated.yaml:"));
    }

    void opensAsTheWorkspaceWasLeft()
    {
        Workspace workspace =
            reportWorkspace({test::dataPath(u"hws/before.yaml"_s), test::dataPath(u"hws/after.yaml"_s)});
        workspace.currentTab = u"Clock"_s;
        workspace.zoom = Range{2, 5};
        workspace.filters = {.hiddenDevices = {{.name = u"cpu_device"_s}}, .hiddenMetrics = {u"power.power_usage"_s}};
        workspace.runs[1].label = u"tuned"_s;
        workspace.runs[1].selected = false;

        const QJsonValue state = QJsonDocument::fromJson(test::reportIndex(renderReport(workspace, {}).pieces.join()))
                                     .object()
                                     .value(u"state");
        QCOMPARE(state[u"tab"].toString(), u"Clock"_s);
        QCOMPARE(state[u"zoom"].toArray(), QJsonArray({2, 5}));
        QCOMPARE(state[u"hiddenDevices"][0].toString(), u"none/1/cpu_device"_s);
        QCOMPARE(state[u"hiddenMetrics"][0].toString(), u"power.power_usage"_s);
        QCOMPARE(state[u"runs"][1][u"label"].toString(), u"tuned"_s);
        QCOMPARE(state[u"runs"][1][u"selected"].toBool(true), false);
    }

    void aLargeReportGetsAWarning()
    {
        const Report report = renderReport(noisyWorkspace(11), {});
        QVERIFY(report.size() > 100'000'000);
        QCOMPARE(report.warnings.size(), 1U);
        QVERIFY(report.warnings[0].message.contains(u"--max-points"));
    }

    void aReportThatCannotBeMailedNamesTheOptionForOneThatCan()
    {
        const Workspace workspace = noisyWorkspace(3);
        const Report whole = renderReport(workspace, {});
        QVERIFY(whole.size() > 20'000'000);
        const QString advice = whole.warnings.at(0).message;
        const int points = advice.section(u"--max-points "_s, 1).section(u' ', 0, 0).toInt();
        QVERIFY2(points > 0, qPrintable(advice));
        const Report reduced = renderReport(workspace, {.maxPoints = points});
        QVERIFY(reduced.size() < 20'000'000 && reduced.size() > 2'000'000);
        QVERIFY(reduced.warnings.empty());
    }

    void aReportThatNoBrowserOpensIsRefusedUntilItIsReduced()
    {
        const Workspace workspace = noisyWorkspace(52);
        try {
            renderReport(workspace, {});
            QFAIL("the report was written");
        } catch (const Error& error) {
            QVERIFY(QByteArray(error.what())
                        .contains("MB, too large for a browser; keep each series' extremes with --max-points"));
        }
        QVERIFY(renderReport(workspace, {.maxPoints = 100}).warnings.empty());
    }

    void textNamesRunsByIndexAndInputsWithoutFolder()
    {
        const QString path = test::dataPath(u"hws/after.yaml"_s);
        const Workspace workspace = reportWorkspace({test::dataPath(u"hws/before.yaml"_s), path});
        const PageText text(workspace);
        QCOMPARE(writtenText(text, text.workspace().runs[1].label + u" beats 0"_s), R"([1," beats 0"])");
        QCOMPARE(writtenText(text, u"%1:3: 5 MB/s in %1"_s.arg(path)), R"("after.yaml:3: 5 MB/s in after.yaml")");

        const QString forged = PageText(workspace).workspace().runs[1].label;
        QCOMPARE(writtenText(text, forged), '"' + forged.toUtf8() + '"');
    }

    void regularAndSteppedColumnsPackTightly()
    {
        Values times;
        Values pages;
        for (int index = 0; index < 12'800; ++index) {
            times.push_back(index / 10.0);
            pages.push_back(index * 7919 % 256 * 4096 / 0x1p30);
        }
        QVERIFY(encodeColumn(Column(times)).size() < 700);
        QVERIFY(encodeColumn(Column(pages)).size() < 13'500);
    }

    void reductionKeepsEndsExtremesGapsAndPauses()
    {
        Sampler sampler = samplerWithTimes(1000);
        sampler.resumptions = {700};
        Values values(1000, 5.0);
        values[123] = 99;
        values[124] = -99;
        values[456] = std::nan("");
        const Series series{.values = Column(values)};
        for (const size_t maxPoints : {5U, 6U, 20U, 999U}) {
            const std::vector<size_t> kept = extremeSamples(sampler, series, maxPoints);
            QVERIFY(kept.size() <= maxPoints);
            QVERIFY(std::ranges::includes(kept, std::vector<size_t>{0, 123, 124, 456, 999}));
            const size_t resumption = resumptionsAmong(sampler, kept).at(0);
            QVERIFY(kept[resumption - 1] < 700 && kept[resumption] >= 700);
        }
        QCOMPARE(extremeSamples(sampler, series, 4), (std::vector<size_t>{0, 123, 124, 999}));
    }

    void reductionKeepsEveryChangeOfState()
    {
        Values states(1000, 0.0);
        states[500] = 1;
        const Series series{.kind = Series::Kind::State, .values = Column(states)};
        QCOMPARE(extremeSamples(samplerWithTimes(1000), series, 10), (std::vector<size_t>{0, 500, 501, 999}));
    }

    void reductionKeepsTheTotalsOfATrace()
    {
        IoTrace trace;
        for (int index = 0; index < 1000; ++index)
            trace.operations.push_back({.start = index / 10.0, .bytes = 3, .rank = index % 2});
        const IoColumns columns = ioColumns(trace, 10);
        QCOMPARE(columns.starts.size(), 20U);
        QCOMPARE(std::reduce(columns.counts.begin(), columns.counts.end()), 1000.0);
        QCOMPARE(std::reduce(columns.bytes.begin(), columns.bytes.end()), 3000.0);
    }
};

HWS_TEST_SUITE(ReportTest)
#include "report_test.moc"
