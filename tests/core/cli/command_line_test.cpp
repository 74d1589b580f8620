#include "tests/core/report_program.h"
#include "tests/support/checks.h"
#include "tests/support/files.h"
#include "tests/support/recordings.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonObject>
#include <QUrl>

namespace hws::test {
namespace {

Finished runReport(const QString& words, const QStringList& more = {})
{
    return callReport(words.split(u' ', Qt::SkipEmptyParts) + more);
}

} // namespace

class CommandLineTest : public QObject
{
    Q_OBJECT

private slots:
    void exitCodes_data()
    {
        QTest::addColumn<QString>("words");
        QTest::addColumn<int>("exitCode");
        QTest::addColumn<QByteArray>("said");
        const auto row = [](const char* words, int exitCode, const char* said) {
            QTest::newRow(words) << QString::fromUtf8(words) << exitCode << QByteArray(said);
        };
        row("--version", 0, "hws-report " HWS_VERSION);
        row("--help", 0, "Examples:");
        row("--summary truncated.yaml", 0, "truncated.yaml:319: the recording is cut short");
        row("--summary before.yaml gone.yaml", 1, "gone.yaml: File not found");
        row("--summary expected.json", 1, "expected.json: this is no recording");
        row("--summary before.yaml -o before.yaml", 1, "this is an input");
        row("--summary before.yaml --metric powr", 1, "no metric \"powr\"");
        row("before.yaml --view-config gone.yaml", 1, "gone.yaml: File not found");
        row("--summary", 2, "there is no input");
        row("--bogus before.yaml", 2, "Unknown option 'bogus'");
        row("--summary --compare before.yaml", 2, "two actions");
        row("--summary --format png before.yaml", 2, "one of text, json, csv, markdown");
        row("--summary --fail-above time=1 before.yaml", 2, "it goes with --export-html, --compare");
        row("--export-html out.html before.yaml", 2, "-o out.html");
        row("--export-plots out --format png before.yaml", 2, "hws-viewer");
        row("--export-plots out --size 99999x10 before.yaml", 2, "each from 100 to 12000");
        row("--compare before.yaml", 2, "two or more runs");
        row("--compare before.yaml after.yaml --fail-above time=2,5", 2, "solve:energy=2.5");
        row("--compare --baseline before.yaml after.yaml --fail-above solve:energy=5", 0, "Verdict: pass");
        row("--compare --baseline after.yaml before.yaml --fail-above solve:energy=5 --format markdown", 3,
            "### Verdict: fail");
        row("--compare --baseline after.yaml --baseline before.yaml before.yaml after.yaml --fail-above time=1", 4,
            "inconclusive");
        row("--compare before.yaml truncated.yaml --fail-above time=50", 1, "the limit cannot be checked");
    }

    void exitCodes()
    {
        QFETCH(QString, words);
        QFETCH(int, exitCode);
        QFETCH(QByteArray, said);
        const Finished finished = runReport(words);
        HWS_CONTAINS(QByteArray(finished.output + finished.errors), said);
        QCOMPARE(finished.exitCode, exitCode);
    }

    void summaryJsonKeepsTheContract()
    {
        const QJsonObject json = runReport(u"--summary --format json before.yaml"_s).json();
        QCOMPARE(json[u"format_version"].toString(), u"1.0");
        const QJsonValue run = json[u"runs"][0];
        QCOMPARE(run[u"label"].toString(), u"before");
        QCOMPARE(run[u"kind"].toString(), u"hws");
        HWS_COMPARE_NEAR(run[u"duration_s"].toDouble(), 15.966, 1e-9);
        HWS_COMPARE_NEAR(run[u"energy_j"].toDouble(), 5193.803361, 1e-5);
        const QJsonValue cpu = run[u"samplers"][0];
        QVERIFY(cpu[u"rank"].isNull() && run[u"io"].isNull());
        QCOMPARE(cpu[u"samples"].toInt(), 144);
        QCOMPARE(cpu[u"peak_power_w"].toDouble(), 276.08);
        QVERIFY(cpu[u"series"].toArray().contains(u"power.power_usage"_s));
        QCOMPARE(cpu[u"events"][2][u"name"].toString(), u"solve");
        HWS_COMPARE_NEAR(run[u"phases"][2][u"duration_s"].toDouble(), 10, 0.01);
    }

    void compareJsonKeepsTheContract()
    {
        const QJsonObject json = runReport(u"--compare --format json before.yaml after.yaml"_s).json();
        QVERIFY(json[u"verdict"].isNull());
        const QJsonValue whole = json[u"changes"][0];
        QCOMPARE(whole[u"run"].toString(), u"after");
        QVERIFY(whole[u"phase"].isNull() && whole[u"interval_percent"].isNull());
        HWS_COMPARE_NEAR(whole[u"change_percent"].toDouble(), 100 * (14.533 - 15.966) / 15.966, 1e-9);
        QCOMPARE(json[u"key_differences"][0][u"lowest"].toString(), u"after");
    }

    void theReportLandsBesideItsInput()
    {
        const Scratch scratch;
        const QString input = scratch.write(u"größe 1.v2.yaml"_s, SamplerText().document());
        const Finished finished = runReport({}, {QUrl::fromLocalFile(input).toString(QUrl::FullyEncoded)});
        HWS_CONTAINS(finished.output,
                     "Report written to: " + scratch.path(u"größe 1.v2_report.html"_s).toUtf8() + "  (");
        QVERIFY(QFile::exists(scratch.path(u"größe 1.v2_report.html"_s)));
    }

    void exportedPlotsNeverCollide()
    {
        const Scratch scratch;
        const QString input = scratch.write(u"in.yaml"_s, SamplerText{.device = "a/b"}.document() +
                                                              SamplerText{.device = "A b"}.document());
        QCOMPARE(runReport(u"--format csv --range 1:2 --export-plots"_s, {scratch.path(u"plots"_s), input}).exitCode,
                 0);
        QCOMPARE(QDir(scratch.path(u"plots"_s)).entryList(QDir::Files).size(), 2);
        QCOMPARE(fileContents(scratch.path(u"plots/a_b_-_power_power_usage_2.csv"_s)).count('\n'), 3);
    }

    void startsAreWrittenInUtcWithZ()
    {
        const Scratch scratch;
        const QStringList inputs{scratch.write(u"a.yaml"_s, SamplerText().document()),
                                 scratch.write(u"b.yaml"_s, SamplerText{.start = "2026-03-05 10:00:00"}.document())};
        HWS_CONTAINS(runReport(u"--summary --format csv"_s, inputs).output, ",2026-03-04T10:00:00.000Z");
        HWS_CONTAINS(runReport(u"--trend --format csv"_s, inputs).output, ",2026-03-05T10:00:00Z,");
    }

    void theLongTableHasEverySample()
    {
        const Finished finished = runReport(u"--export-data --rank 1 --metric power.power_usage mpi_4_ranks.yaml"_s);
        QCOMPARE(finished.output.count('\n'), 1 + 119);
        HWS_CONTAINS(finished.output, "\nmpi_4_ranks,1,gpu_nvidia_device_0_101,power,power_usage,W,");
    }
};

HWS_TEST_SUITE(CommandLineTest)

} // namespace hws::test

#include "command_line_test.moc"
