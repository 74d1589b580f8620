#include "tests/core/big_jobs/opened_runs.h"
#include "tests/core/report_program.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>

#include "tests/support/recordings.h"
#include <cmath>
#include <random>

using namespace hws;
using namespace hws::test;

class PerfTest : public QObject
{
    Q_OBJECT

    /// "name=value name=value", and " | " between runs.
    static QString totalsText(const std::vector<Run>& runs)
    {
        QStringList texts;
        for (const Run& run : runs) {
            QStringList totals;
            for (const Total& total : run.totals)
                totals << total.name + u'=' + (total.value ? QString::number(*total.value, 'g', 15) : u"none"_s);
            texts << totals.join(u' ');
        }
        return texts.join(u" | ");
    }

    static QByteArray block(const QByteArray& counters, const QByteArray& elapsed = "2.000000000")
    {
        return "\n Performance counter stats for 'x':\n\n" + counters + "\n\n   " + elapsed + " seconds time elapsed\n";
    }

    static void compareWithExpected(const Run& run, const QJsonValue& expected)
    {
        QVERIFY(!isDoubted(run));
        if (expected[u"elapsed_s"].isDouble())
            QCOMPARE(run.statedDuration, expected[u"elapsed_s"].toDouble());
        std::map<QString, int> seen;
        const QJsonArray counters = expected[u"counters"].toArray();
        for (const QJsonValue counter : counters) {
            QString name = counter[u"event"].toString();
            if (counter[u"time_s"].isDouble()) {
                const Sampler& sampler = run.samplers.at(0);
                const Series* series = sampler.findSeries(u"counters", name);
                const auto sample =
                    std::ranges::find(sampler.times, counter[u"time_s"].toDouble()) - sampler.times.begin();
                QCOMPARE(series ? series->values.decoded().at(size_t(sample)) : NAN, counter[u"value"].toDouble(NAN));
                continue;
            }
            if (counter[u"cpu"].isString())
                name += u" [%1]"_s.arg(counter[u"cpu"].toString());
            if (const int repeat = ++seen[name]; repeat > 1)
                name += u" #%1"_s.arg(repeat);
            const auto total = std::ranges::find(run.totals, name, &Total::name);
            QVERIFY2(total != run.totals.end(), qPrintable(name));
            QCOMPARE(total->value.value_or(-1), counter[u"value"].toDouble(-1));
            QCOMPARE(total->unit, counter[u"unit"].toString());
            QCOMPARE(total->runningPercent.value_or(100), counter[u"running_percent"].toDouble(100));
            QCOMPARE(total->errorPercent.value_or(0), counter[u"stderr_percent"].toDouble());
        }
    }

private slots:
    void aCoreTypeInBracketsIsPartOfTheName()
    {
        const QByteArray text = " Performance counter stats for 'x':\n\n"
                                "             1,000      cycles [cpu_core]\n"
                                "               400      cycles [cpu_atom]\n"
                                "             2,500      instructions [cpu_core]\n"
                                "               200      instructions [cpu_atom]\n\n"
                                "       1.002154118 seconds time elapsed\n";
        const QByteArray csv = "1000,,cycles [cpu_core],9,100.00,,\n400,,cycles [cpu_atom],9,100.00,,\n"
                               "2500,,instructions [cpu_core],9,100.00,,\n200,,instructions [cpu_atom],9,100.00,,\n";
        for (const QByteArray& log :
             {text, text.simplified().replace("': ", "':\n").replace("] ", "]\n").append('\n'), csv}) {
            const Run run = runsOf(log).at(0);
            QCOMPARE(run.totals.at(0).name, u"cycles [cpu_core]");
            QCOMPARE(run.ratios.at(0).name, u"instructions_per_cycle [cpu_core]");
            QCOMPARE(run.ratios.at(0).value, 2.5);
            QCOMPARE(run.ratios.at(1).value, 0.5);
        }
    }

    void matchesTheSamples_data()
    {
        QTest::addColumn<QString>("folder");
        QTest::newRow("own") << dataPath(u"perf/"_s);
        QTest::newRow("external") << externalSamplePath(u"perf"_s) + u'/';
    }

    void matchesTheSamples()
    {
        QFETCH(QString, folder);
        if (!QFile::exists(folder + u"expected.json"_s))
            QSKIP("These samples are not here.");
        const QJsonObject files =
            QJsonDocument::fromJson(fileContents(folder + u"expected.json"_s))[u"files"].toObject();
        QVERIFY(files.size() > 30);
        for (const QString& name : files.keys()) {
            const std::vector<Run> runs = runsIn(fileContents(folder + name));
            QCOMPARE(qsizetype(runs.size()), files[name].toArray().size());
            for (size_t index = 0; index < runs.size(); ++index)
                compareWithExpected(runs[index], files[name].toArray().at(qsizetype(index)));
            QVERIFY2(!QTest::currentTestFailed(), qPrintable(name));
        }
    }

    void readsOtherLayouts_data()
    {
        QTest::addColumn<QByteArray>("log");
        QTest::addColumn<QString>("totals");
        const auto row = [](const char* name, const QByteArray& log, const char* totals) {
            QTest::newRow(name) << log << QString::fromUtf8(totals);
        };
        row("per core", block("S0-D0-C0   2   400      cs\nS0-D0-C1   2   1,100      cs"),
            "cs=1500 cs [S0-D0-C0]=400 cs [S0-D0-C1]=1100");
        row("per thread", block("  Web Content-41    1.50 msec task-clock  # 1.0 CPUs"),
            "task-clock=1.5 task-clock [Web Content-41]=1.5");
        row("cgroups", block("  88.17 msec task-clock  / #  1.9 CPUs\n  <not counted>      cs   /a"),
            "task-clock [/]=88.17 cs [/a]=none");
        row("pasted French", block("   5 005,68 Joules power/energy-pkg/\n 1 200 300      cs", "2,5"),
            "power/energy-pkg/=5005.68 cs=1200300");
        row("whole msec", block("   2,001 msec task-clock"), "task-clock=2001");
        row("old brackets", block("   1,000 cycles   # 1.0 GHz   [83.33%]"), "cycles=1000");
        row("German intervals",
            "#  time  counts unit events\n 1.000000001  38.932      cs\n 2.000000001  1.000      cs\n", "cs=39932");
        row("summary",
            "#  time  counts unit events\n 1.000000001  7      cs\n 2.000000001  5      cs\n" + block("  12      cs"),
            "cs=12");
        row("CSV summary",
            " 1.000000001,7,,cs,9,100.00,,\n 2.000000001,5,,cs,9,100.00,,\n summary,12,,cs,18,100.00,,\n", "cs=12");
        row("CSV per socket", "S0,2,85,43,msec,task-clock,4,07%,85428605,100,00,1,CPUs\n",
            "task-clock=85.43 task-clock [S0]=85.43");
        row("CSV raw event", "97,,cpu/event=0x3c,umask=1/,975,100.00,,\n", "cpu/event=0x3c,umask=1/=97");
        row("CSV cgroup", "87.34,msec,task-clock,/,152,100.00,2.0,CPUs\n", "task-clock [/]=87.34");
        row("CSV colons", "49::cycles:u:932:100.00::\n", "cycles:u=49");
        row("CSV blanks", "<not counted>  cs 0 100.00  \n49  faults 932 100.00 52.5 K/sec\n", "cs=none faults=49");
        row("CSV long separator", "49<>msec<>task-clock<>932<>100.00<><>\n", "task-clock=49");
        row("CSV semicolons", "1371,22;msec;task-clock;13;100,00;0;CPUs\n", "task-clock=1371.22");
        row("CSV appended", "1,,a,9,100.00,,\n2,,b,9,100.00,,\n3,,a,9,100.00,,\n4,,b,9,100.00,,\n",
            "a=1 b=2 | a=3 b=4");
        row("CSV amid output", "1024,double,gemm,12345,98.50\n1,,a,9,100.00,,\n,,,,0.35,stalled\ndone\n", "a=1");
        row("JSON per CPU",
            R"({"cpu" : "1", "counter-value" : "5.000000", "unit" : "", "event" : "cs", "metric-value" : -nan})"
            "\n"
            R"({"metric-value" : "1.0", "metric-unit" : "x"})"
            "\n",
            "cs=5 cs [CPU1]=5");
        row("long output", QByteArray("step done\n").repeated(10'000) + block("  12      cs"), "cs=12");
    }

    void readsOtherLayouts()
    {
        QFETCH(QByteArray, log);
        QFETCH(QString, totals);
        const std::vector<Run> runs = runsIn(log);
        QCOMPARE(totalsText(runs), totals);
        QVERIFY(!isDoubted(runs.back()));
    }

    void refusesNumbersOfMixedLocales()
    {
        QVERIFY(errorOf([] { runsIn(block("  262.217      page-faults")); }).contains(u":4: \"262.217\""));
        QVERIFY(errorOf([] { runsIn(block("  1350,97 msec task-clock")); }).contains(u"LC_ALL=C"));
    }

    void tellsOfALineThatItSkips()
    {
        const std::vector<Run> runs = runsIn(block("1,000 cycles completed\n  12      cs"));
        QCOMPARE(totalsText(runs), u"cs=12");
        QCOMPARE(runs[0].warnings.at(0).line, 4);
        QCOMPARE(runsIn("1e3,,a,9,31.50,,\n7,,cs,9,100.00,,\n").at(0).warnings.at(0).line, 1);
        QCOMPARE(
            runsIn("# time counts events\n 1.000000001 5      a\n 1.000000001 5x      b\n").at(0).warnings.at(0).line,
            3);
        QCOMPARE(runsIn("a-1,5,,cs,9,100.00,,\nb,c-2,7,,cs,9,100.00,,\n").at(0).warnings.at(0).line, 2);
    }

    void addsNoOverlappingEnergy()
    {
        const QByteArray parts =
            " 60.00 Joules power/energy-cores/\n 5.00 Joules power/energy-gpu/\n 20.00 Joules power/energy-ram/\n";
        const QByteArray platform = " 300.00 Joules power/energy-psys/\n";
        QCOMPARE(runsIn(block(parts + platform + " 100.00 Joules power/energy-pkg/"))[0].statedEnergy, 120.0);
        QCOMPARE(runsIn(block(parts + platform))[0].statedEnergy, 300.0);
        QCOMPARE(runsIn(block(parts))[0].statedEnergy, 85.0);
        QVERIFY(!runsIn(block(parts + " <not counted> Joules power/energy-pkg/"))[0].statedEnergy);
        QVERIFY(!runsIn(block("  12      cs"))[0].statedEnergy);

        const Run timed = runsIn("0.500000000,10.00,Joules,power/energy-pkg/"
                                 ",5,100.00,,\n0.750000000,10.00,Joules,power/energy-pkg/,5,100.00,,\n")[0];
        QCOMPARE(timed.samplers.at(0).findSeries(u"power", u"power/energy-pkg/")->values, (Values{20, 40}));
        QCOMPARE(timed.statedEnergy, 20.0);
    }

    void derivesRatiosWithinACoreType()
    {
        const Run run = runsIn(
            block(" 100      cpu_atom/cycles/  (30.00%)\n 200      cpu_core/cycles/\n 50      cpu_atom/instructions/\n"
                  " 600      cpu_core/instructions/\n 400      branches:u\n 10      branch-misses:u"))[0];
        const std::vector<Total> derived = run.ratios;
        QCOMPARE(totalsText({{.totals = derived}}),
                 u"instructions_per_cycle [cpu_atom]=0.5 instructions_per_cycle [cpu_core]=3 branch_miss_rate [u]=2.5");
        QCOMPARE(derived[0].runningPercent, 30.0);
        QCOMPARE(run.warnings.at(0).kind, WarningKind::Estimate);
    }

    void takesTheElapsedTimeOfCsvFromItsCounter()
    {
        QCOMPARE(runsIn("2500000000,ns,duration_time,2500000000,100.00,,\n")[0].statedDuration, 2.5);
        QVERIFY(!runsIn("5,,cs,2500000000,100.00,,\n")[0].statedDuration);
    }

    void aCutAtAnyByteIsNeverMisread_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name : {"repeat.txt", "locale-fr_FR.txt", "appended.txt", "per-cpu.txt", "locale-de_DE.csv",
                                 "repeat-semicolon.csv", "locale-de_DE.json"})
            QTest::newRow(name) << QString::fromUtf8(name);
    }

    void aCutAtAnyByteIsNeverMisread()
    {
        QFETCH(QString, name);
        const QByteArray whole = fileContents(dataPath(u"perf/"_s + name));
        const std::vector<Run> all = runsIn(whole);
        for (qsizetype size = 0; size < whole.size(); ++size) {
            std::vector<Run> runs;
            errorOf([&] { runs = runsIn(whole.first(size)); });
            for (size_t index = 0; index < runs.size(); ++index) {
                const bool isCut = isDoubted(runs[index]);
                QVERIFY(runs[index].statedDuration == all[index].statedDuration || isCut);
                for (const Total& total : runs[index].totals) {
                    const auto right = std::ranges::find(all[index].totals, total.name, &Total::name);
                    const bool isSumOverCpus = isCut && name == u"per-cpu.txt" && !total.name.contains(u'[');
                    QVERIFY2(right != all[index].totals.end() && (total.value == right->value || isSumOverCpus),
                             QByteArray::number(size));
                }
            }
        }
    }

    void aCutIntervalIsToldOrEndsTheSeries()
    {
        std::mt19937 random(5);
        for (const QString& name : {u"interval.txt"_s, u"interval.csv"_s, u"interval.json"_s}) {
            const QByteArray whole = fileContents(dataPath(u"perf/"_s + name));
            const Sampler all = runsIn(whole).at(0).samplers.at(0);
            for (int round = 0; round < 200; ++round) {
                const Run run =
                    runsIn(whole.first(whole.size() - qsizetype(random() % size_t(whole.size() * 3 / 4)))).at(0);
                const Sampler& kept = run.samplers.at(0);
                QCOMPARE(kept.series.size(), all.series.size());
                for (size_t series = 0; series < kept.series.size(); ++series) {
                    for (size_t sample = 0; sample < kept.times.size(); ++sample) {
                        if (const double value = kept.series[series].values[sample];
                            !std::isnan(value) || !isDoubted(run))
                            QCOMPARE(value, all.series[series].values[sample]);
                    }
                }
            }
        }
    }

    void gatesOnElapsedTime()
    {
        const QStringList compare{u"--compare"_s, dataPath(u"perf/matrix/gcc-O2-4.log"_s),
                                  dataPath(u"perf/matrix/clang-O2-4.log"_s)};
        QCOMPARE(callReport(compare + QStringList{u"--fail-above=time=2"_s}).exitCode, 3);
        QCOMPARE(callReport(compare + QStringList{u"--fail-above=time=4"_s}).exitCode, 0);
    }
};

HWS_TEST_SUITE(PerfTest)
#include "perf_test.moc"
