#include "tests/core/coverage/job_folder.h"

using namespace hws;
using namespace hws::test;

class CoverageTest : public QObject
{
    Q_OBJECT

private slots:

    void eventsShowThatALoggerDiedOrBeganLate()
    {
        const JobFolder job;
        job.write(u"base.csv"_s, SmiLog().text());
        job.write(u"died.csv"_s, SmiLog{.watts = steady(260), .to = 65, .start = nextDay}.text());
        job.write(u"late.csv"_s, SmiLog{.watts = steady(260), .from = 40, .start = nextDay}.text());
        job.write(u"ev.csv"_s, jobEvents() + jobEvents(nextDay));
        job.write(u"span.csv"_s,
                  eventRows({{10, "cg_start"}, {90, "cg_end"}, {86'410, "cg_start"}, {86'490, "cg_end"}}));
        QCOMPARE(job.gate(u"--baseline base.csv died.csv --events ev.csv"_s), 1);
        QCOMPARE(job.gate(u"--baseline base.csv late.csv --events ev.csv"_s, u"solve:energy=5"_s), 1);
        QCOMPARE(job.gate(u"--baseline base.csv late.csv --events span.csv"_s, u"cg:energy=5"_s), 1);
        // What the samples do cover is judged.
        QCOMPARE(job.gate(u"--baseline base.csv died.csv --events ev.csv"_s, u"setup:energy=5"_s), 3);

        const QJsonValue died = job.summary(u"died.csv --events ev.csv"_s);
        HWS_CONTAINS(died[u"doubt"].toString(), u"the samples end at 1 min 5 s, and the events at 1 min 39 s");
        for (const QString& name : {u"write"_s, u"end"_s}) {
            QCOMPARE(phaseNamed(died, name)[u"complete"], QJsonValue(false));
            QVERIFY(phaseNamed(died, name)[u"energy_j"].isNull());
        }
        QCOMPARE(job.summary(u"base.csv --events ev.csv"_s)[u"complete"], QJsonValue(true));
    }

    void whatIsMissingAddsUp()
    {
        const JobFolder job;
        job.write(u"ev.csv"_s, eventRows({{0, "solve"}, {100, "end"}}));
        job.write(u"one.csv"_s, SmiLog{.from = 4}.text());
        job.write(u"both.csv"_s, SmiLog{.from = 4, .to = 96}.text());
        job.write(
            u"hole.csv"_s,
            SmiLog{.watts = [](double time, int) { return time > 50 && time < 54 ? NAN : 200; }, .from = 4}.text());
        job.write(u"sparse.csv"_s, SmiLog{.from = 20, .to = 80, .step = 10}.text());
        for (const auto& [file, isComplete] :
             {std::pair("one", true), {"both", false}, {"hole", false}, {"sparse", true}})
            QCOMPARE(job.summary(QString::fromUtf8(file) + u".csv --events ev.csv"_s)[u"complete"].toBool(),
                     isComplete);
    }

    void aSingleRowHasNoEnergy()
    {
        const JobFolder job;
        job.write(u"base.csv"_s, SmiLog().text());
        job.write(u"row.csv"_s, SmiLog{.to = 0}.text());
        QVERIFY(job.summary(u"row.csv"_s)[u"energy_j"].isNull());
        QCOMPARE(job.gate(u"--baseline base.csv row.csv"_s), 1);
        QCOMPARE(job.gate(u"--baseline base.csv row.csv"_s, u"time=5"_s), 1);
    }

    void aRangeMustBeCovered()
    {
        const JobFolder job;
        job.write(u"base.csv"_s, SmiLog().text());
        job.write(u"short.csv"_s, SmiLog{.watts = steady(260), .to = 70}.text());
        QCOMPARE(job.gate(u"--baseline base.csv short.csv --range 10:100"_s), 1);
        QCOMPARE(job.gate(u"--baseline base.csv short.csv --range 10:70"_s), 3);
        QCOMPARE(job.summary(u"short.csv --range 10:"_s)[u"complete"], QJsonValue(true));
    }

    void aPhaseThatIsTooShortPassesNoLimitOnItsEnergy()
    {
        const JobFolder job;
        job.write(u"a.csv"_s, SmiLog{.step = 1}.text());
        job.write(u"ev.csv"_s, "0,a\n10.2,k\n10.8,b\n");
        QCOMPARE(job.gate(u"--baseline a.csv a.csv --events ev.csv"_s, u"k:energy=5"_s), 1);
        QCOMPARE(job.gate(u"--baseline a.csv a.csv --events ev.csv"_s, u"k:time=5"_s), 0);
        QCOMPARE(job.gate(u"--baseline a.csv a.csv --events ev.csv"_s, u"b:energy=5"_s), 0);
    }

    void aFrozenReadingIsALapseUnlessTheSensorIsCalmThere()
    {
        const auto log = [](double held, double noise) {
            QByteArray text = "time,gpu_power_w\n";
            for (int row = 0; row <= 1000; ++row) {
                const double watts = row > 150 && row < 550 ? held : 260 + noise * (row * 37 % 11);
                text += QByteArray::number(row / 10.0) + ',' + QByteArray::number(watts) + '\n';
            }
            return text;
        };
        const JobFolder job;
        job.write(u"frozen.csv"_s, log(61.37, 0.13));
        job.write(u"whole.csv"_s, log(61, 1));
        job.write(u"calm.csv"_s, log(61.37, 0));
        HWS_CONTAINS(job.summary(u"frozen.csv"_s)[u"doubt"].toString(), u"frozen from 15.1 s to 55 s");
        QCOMPARE(job.summary(u"whole.csv"_s)[u"complete"], QJsonValue(true));
        QCOMPARE(job.summary(u"calm.csv"_s)[u"complete"], QJsonValue(true));
    }

    void spikesAndLoneZerosAreFailedReads()
    {
        const JobFolder job;
        const auto energyOf = [&](double odd, int every, double usual = 200) {
            const auto watts = [=](double time, int) { return std::lround(time * 10) % every == 1 ? odd : usual; };
            job.write(u"a.csv"_s, SmiLog{.watts = watts}.text());
            return job.summary(u"a.csv"_s)[u"energy_j"].toDouble();
        };
        HWS_COMPARE_NEAR(energyOf(65'535, 500), 20'000, 10);
        HWS_COMPARE_NEAR(energyOf(0, 25), 20'000, 10);
        // A burst that a GPU can draw stays.
        HWS_COMPARE_NEAR(energyOf(700, 100, 20), 2680, 10);
    }

    void aCounterThatIsFarFromThePowerIsInDoubt()
    {
        const JobFolder job;
        for (const auto& [counted, isComplete] : {std::pair(130, false), {230, true}}) {
            QByteArray text = "time,power_w,energy_j\n";
            for (int second = 0; second <= 100; ++second)
                text += u"%1,260,%2\n"_s.arg(second).arg(counted * second).toUtf8();
            job.write(u"a.csv"_s, text);
            QCOMPARE(job.summary(u"a.csv"_s)[u"complete"].toBool(), isComplete);
            QCOMPARE(job.summary(u"a.csv"_s)[u"energy_j"].toDouble(), 100.0 * counted);
        }
    }

    void aBaselineThatTheShellExpandedIsWrongUsage()
    {
        const JobFolder job;
        for (const QString& name : {u"before/1.csv"_s, u"before/2.csv"_s, u"after/1.csv"_s, u"after/2.csv"_s})
            job.write(name, SmiLog{.to = 10}.text());
        const Finished expanded = job.call(u"--compare --baseline before/* after/*"_s);
        QCOMPARE(expanded.exitCode, 2);
        HWS_CONTAINS(expanded.errors, "--baseline before/");
        QCOMPARE(job.gate(u"--baseline before/ after/*"_s), 0);
        QCOMPARE(job.gate(u"--baseline before/*"_s), 0);
    }

    void runsOnOtherDevicesSaySoInTheSentence()
    {
        const JobFolder job;
        for (int night = 0; night < 20; ++night)
            job.write(u"nights/n%1.csv"_s.arg(night), SmiLog{.watts = steady(night < 10 ? 200 : 260),
                                                             .step = 1,
                                                             .gpus = night == 0 ? 1 : 2,
                                                             .start = noon + 86'400 * night,
                                                             .noise = night == 3 ? 0.5 : 0}
                                                          .text());
        HWS_CONTAINS(job.call(u"--compare nights/n0.csv nights/n1.csv"_s).output,
                     "100.0% more energy, but of 2 devices against 1");
        job.write(u"nights/n15.csv"_s,
                  SmiLog{.watts = steady(500), .step = 1, .gpus = 2, .start = noon + 86'400 * 15}.text());
        const QByteArray trend = job.call(u"--trend nights"_s).output;
        HWS_CONTAINS(trend, "+30.0% energy since n10");
        HWS_CONTAINS(trend, "30.0% more energy");
        // A repeat that has lost a device must not lower the mean of its side.
        QCOMPARE(job.gate(u"--baseline nights/n0.csv --baseline nights/n1.csv nights/n2.csv"_s), 1);
    }
};

HWS_TEST_SUITE(CoverageTest)
#include "coverage_test.moc"
