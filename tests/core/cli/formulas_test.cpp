#include "core/readers/formulas/derived_series.h"
#include "core/workspace/opening/open_inputs.h"
#include "core/workspace/saving/workspace_file.h"
#include "tests/core/report_program.h"
#include "tests/support/checks.h"
#include "tests/support/recordings.h"
#include "tests/support/suite.h"

#include <QJsonArray>

using namespace hws;
using namespace hws::test;

namespace {

constexpr QByteArrayView twoGpus = "timestamp, index, power.draw [W], clocks.current.graphics [MHz]\n"
                                   "2026/03/04 10:00:00.000, 0, 100 W, 1000 MHz\n"
                                   "2026/03/04 10:00:00.000, 1, 50 W, 1000 MHz\n"
                                   "2026/03/04 10:00:01.000, 0, 200 W, 1200 MHz\n"
                                   "2026/03/04 10:00:01.000, 1, 50 W, 1000 MHz\n";

/// Over the times 0, 1, 2, 4 and 5.
QString valuesOf(const QString& formula)
{
    Sampler sampler{.times = {0, 1, 2, 4, 5}};
    sampler.series.push_back({.group = u"a"_s, .metric = u"x"_s, .values = {1, 2, 3, 7, 9}});
    sampler.series.push_back({.group = u"a"_s, .metric = u"gap"_s, .values = {2, 2, std::nan(""), 2, 0}});
    sampler.series.push_back({.group = u"a"_s, .metric = u"cache-misses:ü"_s, .values = {1e300, 1, 1, 1, 1}});
    deriveSeries(sampler, parseFormulas({u"twice=2*a.x"_s, u"y="_s + formula}));
    QStringList texts;
    for (const double value : sampler.findSeries(u"derived", u"y")->values)
        texts << (std::isnan(value) ? u"-"_s : exactNumber(value));
    return texts.join(u' ');
}

} // namespace

class FormulasTest : public QObject
{
    Q_OBJECT

private slots:
    void valuesFollowTheRules_data()
    {
        QTest::addColumn<QString>("formula");
        QTest::addColumn<QString>("values");
        QTest::newRow("arithmetic") << " (a.x + 1.5e0)*2 - a.x^2" << "4 3 0 -32 -60";
        QTest::newRow("a gap, and a division by 0") << "a.x/a.gap" << "0.5 1 - 3.5 -";
        QTest::newRow("a gap under max") << "max(a.x, a.gap)" << "2 2 - 7 9";
        QTest::newRow("a condition") << "a.x >= 3 ? 1 : 0" << "0 0 1 1 1";
        QTest::newRow("rate") << "rate(a.x)" << "- 1 1 2 2";
        QTest::newRow("integral") << "integral(a.x)" << "0 1.5 4 14 22";
        QTest::newRow("integral over a gap") << "integral(a.gap)" << "0 2 - 8 9";
        QTest::newRow("one undoes the other") << "integral(rate(a.x)) + 1" << "- 2 3 7 9";
        QTest::newRow("smooth") << "smooth(a.x, 2)" << "1.5 2 2.5 8 8";
        QTest::newRow("smooth keeps a gap") << "smooth(a.gap,2)" << "2 2 - 1 1";
        QTest::newRow("a spike leaves no trace") << "min(smooth({a.cache-misses:ü}, 2), 5)" << "5 5 1 1 1";
        QTest::newRow("two calls") << "rate(a.x) + smooth(max(a.x, 2), 0.5)" << "- 3 4 9 11";
        QTest::newRow("an earlier formula") << "derived.twice - a.x" << "1 2 3 7 9";
    }

    void valuesFollowTheRules()
    {
        QFETCH(QString, formula);
        QTEST(valuesOf(formula), "values");
    }

    void aMistakeIsShownAtItsPlace_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("mistake");
        QTest::addColumn<QString>("after");
        QTest::addColumn<QString>("fault");
        QTest::newRow("no name") << "" << "=" << "a.x" << "NAME";
        QTest::newRow("a space in the name") << "my " << "y" << "=a.x" << "NAME";
        QTest::newRow("two operators") << "y[W]=a.x * " << "/" << " a.x / 2" << "cannot stand here";
        QTest::newRow("two operands") << "y=a.x " << "power.power_usage" << "" << "cannot stand here";
        QTest::newRow("a word") << "y=a.x + " << "watts" << " * 2" << "GROUP.METRIC";
        QTest::newRow("a function") << "y=" << "smoth" << "(a.x, 2)" << "GROUP.METRIC";
        QTest::newRow("a bracket") << "y=(a.x)" << ")" << "" << "cannot stand here";
        QTest::newRow("the end") << "y=a.x +" << "" << "" << "ends too early";
        QTest::newRow("arguments") << "y=1+" << "smooth" << "(a.x)" << "too few";
        QTest::newRow("seconds") << "y=smooth(a.x," << "a.x" << ")" << "above 0";
        QTest::newRow("a decimal comma") << "y=a.x*1" << "," << "5" << "point";
        QTest::newRow("an assignment") << "y=a.x" << "=" << "3" << "cannot stand here";
        QTest::newRow("a sign of another script") << "y=a.x" << "×" << "3" << "cannot stand here";
        QTest::newRow("no series") << "y=" << "1+2" << "" << "no series";
    }

    void aMistakeIsShownAtItsPlace()
    {
        QFETCH(QString, before);
        QFETCH(QString, mistake);
        QFETCH(QString, after);
        QFETCH(QString, fault);
        try {
            QFAIL(qPrintable(Formula(before + mistake + after).seriesName()));
        } catch (const FormulaError& error) {
            HWS_CONTAINS(error.fault(), fault);
            QCOMPARE(error.start(), before.size());
            QCOMPARE(error.length(), std::max<qsizetype>(mistake.size(), 1));
        }
    }

    void aDerivedSeriesIsExportedAndMappedButNeverCounted()
    {
        const Scratch scratch;
        const QStringList input{scratch.write(u"gpu.csv"_s, twoGpus.toByteArray()), u"--derive"_s,
                                u"perf_per_watt[MHz/W]=clock.clock_frequency/power.power_usage"_s, u"--derive"_s,
                                u"power_usage[W]=2*power.power_usage"_s};
        const QByteArray table =
            callReport(input + QStringList{u"--export-data"_s, u"--metric"_s, u"derived.perf_per_watt"_s}).output;
        HWS_CONTAINS(table, "derived,perf_per_watt,MHz/W,1,6");
        QVERIFY(!table.contains("clock_frequency"));
        HWS_CONTAINS(callReport(input + QStringList{u"--heatmap"_s, u"derived.perf_per_watt"_s}).output, "MHz/W");
        const QJsonValue summary = callReport(input + QStringList{u"--summary"_s, u"--format"_s, u"json"_s}).json();
        QCOMPARE(summary[u"runs"][0][u"energy_j"].toDouble(), 200);
    }

    void theCommandLinePointsAtTheMistake()
    {
        const Finished syntax = callReport({u"--summary"_s, u"before.yaml"_s, u"--derive"_s, u"y=2*/a.x"_s});
        QCOMPARE(syntax.exitCode, 2);
        HWS_CONTAINS(syntax.errors, "  y=2*/a.x\n      ^\n");
        const Finished name = callReport({u"--summary"_s, u"before.yaml"_s, u"--derive"_s, u"y=2*power.use"_s});
        QCOMPARE(name.exitCode, 1);
        HWS_CONTAINS(name.errors, "choose from power.");
        HWS_CONTAINS(name.errors, "  y=2*power.use\n      ^^^^^^^^^\n");
    }

    void aWorkspaceKeepsItsFormulas()
    {
        const Scratch scratch;
        saveWorkspace(workspaceOfData({u"hws/before.yaml"_s}, {.formulas = {u"y=power.power_usage*2"_s}}),
                      scratch.path(u"a.hwsw"_s), false);
        const Workspace opened =
            openInputs({.inputs = {scratch.path(u"a.hwsw"_s)}, .load = {.formulas = {u"z=derived.y+1"_s}}}).workspace;
        QCOMPARE(operandNames(opened.recordings()).filter(u"derived."_s),
                 QStringList({u"derived.y"_s, u"derived.z"_s}));
    }

    void aJobsOpenMpSettingsLeaveUsAllCores()
    {
        const QString script = uR"(sleep 1 | OMP_PROC_BIND=true "$0" --summary - & sleep 0.5
            grep -h Cpus_allowed_list /proc/$!/status /proc/$$/status | uniq | wc -l)"_s;
        if (!QFileInfo::exists(u"/proc/self/status"_s))
            QSKIP("it takes /proc");
        QCOMPARE(runInShell(script, reportProgram(), {}).output, "1\n");
    }
};

HWS_TEST_SUITE(FormulasTest)
#include "formulas_test.moc"
