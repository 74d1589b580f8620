#include "core/workspace/saving/workspace_file.h"
#include "tests/core/coverage/job_folder.h"
#include "tests/support/recordings.h"

using namespace hws;
using namespace hws::test;

namespace {

QString secondsOfPhases(const QJsonValue& run)
{
    QStringList texts;
    for (const QJsonValue phase : run[u"phases"].toArray())
        texts << u"%1 %2"_s.arg(phase[u"name"].toString(), QString::number(phase[u"duration_s"].toDouble(), 'g', 3));
    return texts.join(u"; "_s);
}

} // namespace

class EventsTest : public QObject
{
    Q_OBJECT

private slots:

    void eventsReadAsPeopleWriteThem_data()
    {
        QTest::addColumn<QByteArray>("events");
        QTest::addColumn<QString>("phases");
        const auto row = [](const char* name, const char* text,
                            const QString& phases = u"(start) 10.5; a 39.5; b 50"_s) {
            QTest::newRow(name) << QByteArray(text) << phases;
        };
        row("milliseconds", "time_ms,name\n10500,a\n50000,b\n");
        row("a unit in brackets", "Events of run 3\nTime [ms];Phase\n10500;a\n;\n50000;b\n");
        row("Python's logging", "2026-06-01 12:00:10,500,a\n2026-06-01 12:00:50,000,b\n");
        row("date -Ins", "2026-06-01T14:00:10,500000000+02:00,a\n2026-06-01T14:00:50,000000000+02:00,b\n");
        row("blanks", "2026-06-01 12:00:10.5 a\n[2026-06-01 12:00:50] b\n");
        row("the name first", "name,time\na,10.5\nb,50\n");
        row("the name first, without a header", "a,1780315210.5\nb,1780315250\n");
        row("a third column", "10.5,a,rank0\n50,b,rank0\n");
        row("a count before the name", "1780315210.5,1,a\n1780315250,2,b\n");
        row("columns by their names",
            "host,event,timestamp\nn1,a,1780315210500\nhost,event,timestamp\nn1,b,1780315250000\n");
        row("times of day", "12:00:10.5,a\n12:00:50,b\n");
        row("a decimal comma", "10,5;a\n50;b\n");
        row("a comma in a name", "10,a\n50,b, c\n", u"(start) 10; a 40; b, c 50"_s);
        row("start and end", "start,end,name\n10,20,a\n50,60,b\n", u"(start) 10; a 10; (between) 70; b 10"_s);
        row("start and end, without a header", "10,20,a\n20,60,b\n", u"(start) 10; a 10; b 40; (between) 40"_s);
        row("start and duration", "start,duration,name\n10,10,a\n", u"(start) 10; a 10; (between) 80"_s);
        row("nested", "start,end,name\n10,60,a\n20,30,b\n",
            u"(start) 10; a_start 10; b_start 10; b_end 30; a_end 40"_s);
    }

    void eventsReadAsPeopleWriteThem()
    {
        QFETCH(const QByteArray, events);
        QFETCH(const QString, phases);
        const JobFolder job;
        job.write(u"gpu.csv"_s, SmiLog{.step = 1}.text());
        job.write(u"ev.csv"_s, events);
        QCOMPARE(secondsOfPhases(job.summary(u"gpu.csv --events ev.csv"_s)), phases);
    }

    void yesterdaysEventsAreOfAnotherRun()
    {
        const JobFolder job;
        job.write(u"gpu.csv"_s, SmiLog().text());
        job.write(u"ev.csv"_s, eventRows({{10, "setup"}, {20, "solve"}}, noon - 86'400) +
                                   eventRows({{30, "setup"}, {40, "solve"}}) +
                                   eventRows({{105, "setup"}, {120, "solve"}}));
        const QJsonValue run = job.summary(u"gpu.csv --events ev.csv"_s);
        QCOMPARE(secondsOfPhases(run), u"(start) 30; setup 10; solve 60"_s);
        QCOMPARE(run[u"complete"], QJsonValue(true));
    }

    void eventsThatAnotherInputCoversAreItsOwn()
    {
        const JobFolder job;
        job.write(u"a.csv"_s, SmiLog().text());
        job.write(u"b.csv"_s, SmiLog{.start = noon + 200}.text());
        job.write(u"ev.csv"_s, eventRows({{0, "small"}, {199.9, "large"}, {250, "larger"}}));
        QCOMPARE(job.summary(u"a.csv --events ev.csv"_s)[u"complete"], QJsonValue(false));
        QCOMPARE(secondsOfPhases(job.summary(u"a.csv b.csv --events ev.csv"_s)), u"small 100"_s);
        QCOMPARE(job.gate(u"--baseline a.csv b.csv --events ev.csv"_s), 0);
    }

    void iterationsDoNotBeginAnotherRun()
    {
        const JobFolder job;
        std::vector<std::pair<double, QByteArray>> events;
        for (int second = 0; second < 100; second += 2)
            events.emplace_back(second, second % 4 == 0 ? "forward" : "backward");
        job.write(u"ev.csv"_s, eventRows(events) + eventRows(events, noon + 140));
        for (const auto& [from, to] : {std::pair(0, 100), {0, 70}, {30, 100}}) {
            job.write(u"gpu.csv"_s, SmiLog{.from = double(from), .to = double(to)}.text());
            QCOMPARE(job.summary(u"gpu.csv --events ev.csv"_s)[u"complete"].toBool(), to - from == 100);
        }
    }

    void aLogInLocalTimeTakesTheZoneOfItsEvents()
    {
        const JobFolder job;
        job.write(u"gpu.csv"_s, SmiLog{.to = 14'400, .step = 10, .start = noon + 7200}.text());
        job.write(u"ev.csv"_s, eventRows({{0, "setup"}, {600, "solve"}, {10'000, "write"}, {14'399, "end"}}));
        const QJsonValue run = job.summary(u"gpu.csv --events ev.csv"_s);
        QCOMPARE(phaseNamed(run, u"solve"_s)[u"duration_s"].toDouble(), 9400.0);
        HWS_CONTAINS(run[u"notes"][0].toString(), u"moved 2 h back");
        QCOMPARE(job.summary(u"gpu.csv --events ev.csv --time-zone gpu.csv=UTC"_s)[u"complete"], QJsonValue(false));

        job.write(u"short.csv"_s, eventRows({{100, "setup"}, {600, "end"}}));
        HWS_CONTAINS(job.summary(u"gpu.csv --events short.csv"_s)[u"doubt"].toString(), u"--time-zone FILE=ZONE");
    }

    void aLogThatBeganAfterItsJobIsIncomplete()
    {
        const JobFolder job;
        job.write(u"ev.csv"_s, jobEvents());
        job.write(u"late.csv"_s, SmiLog{.step = 1, .start = noon + 400}.text());
        HWS_CONTAINS(job.summary(u"late.csv --events ev.csv"_s)[u"doubt"].toString(), u"miss the events");
        job.write(u"own.csv"_s, SmiLog{.step = 1}.text());
        QCOMPARE(job.summary(u"late.csv own.csv --events ev.csv"_s)[u"complete"], QJsonValue(true));
    }

    void everyFileOfEventsIsUsedAndKept()
    {
        const JobFolder job;
        job.write(u"a.csv"_s, SmiLog{.step = 1}.text());
        job.write(u"b.csv"_s, SmiLog{.step = 1, .start = nextDay}.text());
        const QString first = job.write(u"first.csv"_s, eventRows({{10, "a"}, {86'420, "a"}}));
        const QString second = job.write(u"second.csv"_s, "2026-06-01 14:00:50,b\n");
        QCOMPARE(secondsOfPhases(job.summary(u"a.csv --events first.csv --events second.csv"_s)),
                 u"(start) 10; a 40; b 50"_s);
        QCOMPARE(secondsOfPhases(job.summary(u"a.csv b.csv --events - < first.csv"_s, 1)), u"(start) 20; a 80"_s);

        const LoadOptions options{.log = {.eventFiles = {{first}, {second}}},
                                  .zonesOfFiles = {{second, u"Europe/Berlin"_s}}};
        saveWorkspace(workspaceFrom({job.path(u"a.csv"_s)}, options), job.path(u"kept.hwsw"_s), true);
        for (const QString& path : {job.path(u"kept.hwsw"_s), dataPath(u"workspace/version-1.1.hwsw"_s)}) {
            const Workspace kept = openWorkspace(path).workspace;
            QCOMPARE(kept.runs.at(0).summary->phases.size(), 3U);
            QCOMPARE(kept.sources().at(0).log.eventFiles.at(1).timeZone, u"Europe/Berlin"_s);
        }
    }

    void whatIsNoFileOfEventsIsRefused()
    {
        const JobFolder job;
        job.write(u"gpu.csv"_s, SmiLog{.step = 1}.text());
        job.write(u"twice.csv"_s, "0,setup\n20,solve\n0,setup\n25,solve\n");
        HWS_CONTAINS(job.call(u"--summary gpu.csv --events twice.csv"_s).errors, "twice.csv:3: the seconds start over");
        HWS_CONTAINS(job.call(u"--summary gpu.csv --events /dev/zero"_s).errors, "binary file");
    }
};

HWS_TEST_SUITE(EventsTest)
#include "events_test.moc"
