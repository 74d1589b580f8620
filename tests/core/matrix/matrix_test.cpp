#include "core/analysis/matrix/figure_table.h"
#include "core/analysis/matrix/matrix.h"
#include "core/sheets/matrix_sheet.h"
#include "tests/core/big_jobs/opened_runs.h"
#include "tests/core/report_program.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QTest>

#include <cmath>
#include <random>

using namespace hws;
using namespace hws::test;

class MatrixTest : public QObject
{
    Q_OBJECT

    static Matrix matrixOf(const Workspace& workspace)
    {
        return analyseMatrix(workspace.selectedRuns(), workspace.matrix);
    }

    static Workspace campaignOf(const std::map<QString, double>& seconds, const QString& categories = {})
    {
        std::vector<Run> runs;
        runs.reserve(seconds.size());
        for (const auto& [path, time] : seconds)
            runs.push_back({.label = path, .sources = {{path + u".log"_s}}, .statedDuration = time});
        Workspace workspace = workspaceOfRuns(runs);
        workspace.matrix.categories = categories.split(u',', Qt::SkipEmptyParts);
        return workspace;
    }

    static std::map<QString, double> grid(const std::function<double(char compiler, char flag, int threads)>& seconds)
    {
        std::map<QString, double> runs;
        for (const char compiler : {'a', 'b'}) {
            for (const char flag : {'p', 'q', 'r', 's'}) {
                for (const int threads : {1, 2, 4, 8})
                    runs[QString::asprintf("%c-%c-%d", compiler, flag, threads)] = seconds(compiler, flag, threads);
            }
        }
        return runs;
    }

    static Workspace sampleMatrix(const QStringList& passes = {})
    {
        Workspace workspace = workspaceFrom({dataPath(u"perf/matrix"_s)});
        workspace.matrix = {.categories = {u"compiler"_s, u"flag"_s, u"threads"_s}, .passSettings = passes};
        return workspace;
    }

    static QString luleshTable() { return dataPath(u"../../resources/extract/lulesh.yaml"_s); }

private slots:
    void findsTheOneOutlierAndTheLaw()
    {
        const Workspace workspace = sampleMatrix();
        const Matrix matrix = analyseMatrix(workspace.selectedRuns(), workspace.matrix);
        QCOMPARE(matrix.findings.size(), 1U);
        QCOMPARE(workspace.findRun(matrix.findings[0].runs.at(0))->label, u"clang-O3-4");
        QCOMPARE(std::ranges::count(matrix.fits, Fit::Model::Amdahl, &Fit::model), 6);
        for (const Fit& fit : matrix.fits) {
            if (fit.model != Fit::Model::Amdahl)
                continue;
            const bool isSpoilt = placeText(fit.where) == u"compiler clang, flag O3";
            QVERIFY(std::abs(fit.serialFraction() - (isSpoilt ? 0.193 : 0.1)) < 1e-4);
            QVERIFY(std::abs(*fit.rSquared - (isSpoilt ? 0.9368 : 1)) < 1e-4);
            QCOMPARE(fit.speedUp(fit.points.back().y), 6.4);
            QCOMPARE(fit.efficiency(fit.points.back()), 0.4);
        }
    }

    void answersAlikeInAnyOrder()
    {
        QStringList files;
        for (const QFileInfo& file : QDir(dataPath(u"perf/matrix"_s)).entryInfoList(QDir::Files))
            files << file.filePath();
        const QStringList command{u"--analyze"_s, u"--format=json"_s};
        const QByteArray first = callReport(command + files).output;
        QVERIFY(first.contains("clang-O3-4"));
        std::ranges::shuffle(files, std::mt19937(3));
        QCOMPARE(callReport(command + files).output, first);
    }

    void anEvenSplitIsOneClusterOverAllThreadCounts()
    {
        const auto seconds = [](char compiler, char flag, int threads) {
            return (compiler == 'a' ? 100.0 : 130.0) / threads * (1 + (flag - 'p') * 0.002);
        };
        const Workspace workspace = campaignOf(grid(seconds), u"compiler,flag,threads"_s);
        const Matrix matrix = analyseMatrix(workspace.selectedRuns(), workspace.matrix);
        QCOMPARE(matrix.findings.size(), 1U);
        QCOMPARE(matrix.findings[0].where, (CategoryValues{{u"compiler"_s, u"b"_s}}));
        QCOMPARE(matrix.findings[0].runs.size(), 16U);
    }

    void tellsMoreThreadsFromALargerProblem()
    {
        const auto findings = [](const std::map<QString, double>& runs, const QString& categories) {
            return matrixOf(campaignOf(runs, categories)).findings;
        };
        const auto saturating =
            findings(grid([](char, char, int threads) { return threads == 8 ? 30.0 : 100.0 / threads; }), {});
        QCOMPARE(saturating.size(), 1U);
        QCOMPARE(saturating[0].kind, Finding::Kind::Scaling);
        QCOMPARE(saturating[0].changePercent, 20.0);
        const auto growing = grid([](char, char, int size) { return 10.0 * size; });
        QVERIFY(findings(growing, u"compiler,flag,size"_s).empty());
        QCOMPARE(findings(growing, u"compiler,flag,threads"_s).size(), 1U);
    }

    void fitsPolynomialsAgainstTheRealValues()
    {
        const Workspace workspace =
            campaignOf({{u"n-10k"_s, 105}, {u"n-2k"_s, 9}, {u"n-1.5k"_s, 7.25}, {u"n-40k"_s, 1605}});
        const Fit fit = analyseMatrix(workspace.selectedRuns(), workspace.matrix).fits.at(0);
        QCOMPARE(fit.model, Fit::Model::Polynomial);
        QCOMPARE(fit.coefficients.size(), 3U);
        QVERIFY(std::abs(fit.at(20) - 405) < 1e-9);
    }

    void placesRunsByFolderAndName()
    {
        const Workspace workspace =
            campaignOf({{u"x/out/v2.0-4-4"_s, 1}, {u"y/out/v2.0-4-8"_s, 1}, {u"y/out/stray"_s, 1}});
        const Campaign campaign = placeRuns(workspace.selectedRuns(), workspace.matrix);
        QCOMPARE(placeText(campaign.valuesApartFrom(1, {})), u"folder y/out, v2.0, 4, 8");
        QCOMPARE(campaign.warnings.at(0).file, u"y/out/stray.log");
        QVERIFY(
            errorOf([] { matrixOf(campaignOf({{u"a-b"_s, 1}}, u"x,y,z"_s)); }).contains(u"no file name has 3 parts"));
    }

    void passesCanBeTunedOrSwitchedOff()
    {
        const auto count = [](const QStringList& passes) { return matrixOf(sampleMatrix(passes)).findings.size(); };
        QCOMPARE(count({u"outlier:off"_s}), 0U);
        QCOMPARE(count({u"outlier:z=14"_s}), 0U);
        QCOMPARE(count({u"outlier@compiler:off"_s}), 0U);
        QCOMPARE(count({u"outlier@flag:peers=3"_s}), 1U);
        QVERIFY(matrixOf(sampleMatrix({u"amdahl@threads:off"_s, u"polynomial:off"_s})).fits.empty());
        QVERIFY(errorOf([&] { count({u"amdahl@flag:on"_s}); }).contains(u"it has: threads"));
        QCOMPARE(callReport({u"--analyze"_s, u"--pass=outlier:y=1"_s, dataPath(u"perf/matrix"_s)}).exitCode, 2);
    }

    void extractsFiguresFromEachRunsOwnOutput()
    {
        const auto rules = parseFigureTable(QString::fromUtf8(fileContents(luleshTable())), luleshTable());
        const QByteArray counters = fileContents(dataPath(u"perf/default.txt"_s));
        const QByteArray one = "FOM   =  2502.6844 (z/s)\n";
        const QByteArray two = "FOM   =  1,5 (z/s)\n";
        for (const QByteArray& log :
             {QByteArray(one + counters + two + counters), QByteArray(counters + one + counters + two)}) {
            std::vector<Warning> warnings;
            QCOMPARE(extractFigure(rules.at(0), runsIn(log).at(0), warnings), 2502.6844);
            QVERIFY(!extractFigure(rules.at(0), runsIn(log).at(1), warnings));
            QVERIFY(warnings.at(0).message.contains(u"\"1,5\""));
        }
        QVERIFY(errorOf([] {
                    parseFigureTable(u"- name: a\n  regex: 'b'"_s, u"t"_s);
                }).startsWith(u"t:2: the regular expression has no group"));
        QVERIFY(errorOf([] { parseFigureTable(u"- name: a\n  units: s"_s, u"t"_s); }).contains(u"\"units\""));
    }

    void theSheetMarksTheOutlierAndPlotsEachSeries()
    {
        const Workspace workspace = sampleMatrix();
        const Sheet sheet = matrixSheet(workspace, buildCatalog(workspace));
        QStringList marked;
        for (const Table::Row& row : std::get<Table>(sheet.at(1).content).rows) {
            if (row.cells.at(4).mark == Table::Mark::Outlier)
                marked << workspace.findRun(*row.link.run)->label;
        }
        QCOMPARE(marked, QStringList{u"clang-O3-4"_s});
        QCOMPARE(
            std::ranges::count_if(sheet, [](const Box& box) { return std::holds_alternative<Scatter>(box.content); }),
            6);

        const Workspace pair = campaignOf({{u"before"_s, 2}, {u"after"_s, 1}});
        QVERIFY(matrixSheet(pair, buildCatalog(pair)).empty());
    }

    void luleshHasAClusterAndASlowdown()
    {
        const QString folder = externalSamplePath(u"perf/lulesh"_s);
        if (!QFile::exists(folder))
            QSKIP("The LULESH logs are not here.");
        const Finished call =
            callReport({u"--analyze"_s, u"--format=json"_s, u"--categories=program,compiler,target,threads"_s,
                        u"--extract"_s, luleshTable(), folder});
        QCOMPARE(call.errors, "");
        const QJsonArray findings = call.json()[u"findings"].toArray();
        QCOMPARE(findings.size(), 2);
        QCOMPARE(findings[0][u"where"][u"compiler"].toString(), u"gcc6");
        QCOMPARE(findings[1][u"where"][u"threads"].toString(), u"8");
        QCOMPARE(findings[1][u"runs"].toArray().size(), 6);
    }
};

HWS_TEST_SUITE(MatrixTest)
#include "matrix_test.moc"
