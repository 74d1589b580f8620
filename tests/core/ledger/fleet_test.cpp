#include "tests/core/coverage/job_folder.h"
#include "tests/support/training_job.h"

using namespace hws;
using namespace hws::test;

namespace {

/// Job N works for 100 s, and then rests for 10 N seconds at 100 W.
void writeFleet(const JobFolder& folder, int jobs)
{
    for (int job = 1; job <= jobs; ++job)
        folder.write(u"jobs/job%1.csv"_s.arg(job),
                     SmiLog{.watts = [](double time, int) { return time < 100 ? 400 : 100; },
                            .to = 100.0 + 10 * job,
                            .step = 1,
                            .start = noon + 3000 * job,
                            .utilisation = [](double time, int) { return time < 100 ? 99 : 0; }}
                         .text());
}

} // namespace

class FleetTest : public QObject
{
    Q_OBJECT

private slots:

    void manyJobsGiveTheFiguresThatEachHasAlone()
    {
        const JobFolder folder;
        writeFleet(folder, 150);
        const QJsonObject fleet = folder.call(u"--ledger --format json jobs"_s).json();
        const QJsonArray runs = fleet[u"runs"].toArray();
        QCOMPARE(runs.size(), 150);
        QCOMPARE(runs.first(), folder.call(u"--ledger --format json jobs/job150.csv"_s).json()[u"runs"][0]);
        QCOMPARE(runs.first()[u"main_cause"], u"tail"_s);
        QCOMPARE(runs.last()[u"label"], u"job1"_s);
        HWS_COMPARE_NEAR(fleet[u"total"][u"waste_j"].toDouble(), 150 * 151 * 500, 20'000);
        QCOMPARE(fleet[u"total"][u"complete"], true);
    }

    void aRowNamesTheGpuThatIsWaitedForAndTheLine()
    {
        const JobFolder folder;
        for (int job = 0; job < 60; ++job)
            folder.write(u"jobs/run%1/gpu.csv"_s.arg(job), SmiLog{.to = 20, .step = 1}.text());
        folder.write(u"jobs/run7/gpu.csv"_s, TrainingJob::gpuLog(noon, 141));
        folder.write(u"jobs/run7/train.log"_s, TrainingJob::log());
        folder.write(u"jobs/run8/gpu.csv"_s, fileContents(dataPath(u"../../resources/examples/example.csv"_s)));
        const QByteArray text = folder.call(u"--ledger jobs"_s).output;
        HWS_CONTAINS(text, "Stalls, after “Saving checkpoint to …”");
        HWS_CONTAINS(text, "Stalls, waiting for GPU 0");
    }

    void aBadFileIsARowAndTheOthersGoOn()
    {
        const JobFolder folder;
        writeFleet(folder, 3);
        folder.write(u"jobs/notes.csv"_s, "This is a note that is long enough to be no stub.\n");
        QCOMPARE(folder.call(u"--ledger --format json jobs"_s).json()[u"total"][u"complete"], true);
        folder.write(u"jobs/job4.csv"_s, "");
        for (const QString& inputs : {u"jobs"_s, u"jobs/*"_s}) {
            const Finished finished = folder.call(u"--ledger --format json "_s + inputs);
            QCOMPARE(finished.exitCode, 0);
            const QJsonArray runs = finished.json()[u"runs"].toArray();
            QCOMPARE(runs.size(), 5);
            QVERIFY(runs[2][u"error"].isNull());
            const QJsonValue empty = runs[3][u"label"] == u"job4.csv"_s ? runs[3] : runs[4];
            HWS_CONTAINS(empty[u"error"].toString(), u"empty");
            QVERIFY(empty[u"energy_j"].isNull());
            QCOMPARE(finished.json()[u"total"][u"complete"], false);
        }
        HWS_CONTAINS(folder.call(u"--ledger jobs"_s).output, "Not read: the file is empty");
        const QByteArrayList lines =
            folder.call(u"--ledger --format csv --price 1 jobs"_s).output.trimmed().split('\n');
        QVERIFY(lines.last().startsWith("job4.csv,false,"));
        QCOMPARE(lines.last().count(','), lines.first().count(','));
        QCOMPARE(folder.call(u"--ledger jobs/job4.csv"_s).exitCode, 1);
    }
};

HWS_TEST_SUITE(FleetTest)
#include "fleet_test.moc"
