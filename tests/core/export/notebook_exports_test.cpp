#include "tests/core/report_program.h"
#include "tests/support/checks.h"
#include "tests/support/recordings.h"
#include "tests/support/suite.h"

#include <QJsonArray>

using namespace hws;
using namespace hws::test;

class NotebookExportsTest : public QObject
{
    Q_OBJECT

    Scratch m_scratch;
    QString m_file = m_scratch.write(
        u"run.yaml"_s, SamplerText{.power = "100, nan, 300",
                                   .eventTimes = "0, 1.5",
                                   .eventNames = R"("a", "=b")",
                                   .more = "  power_enforced_limit:\n    unit: mW\n    values: 250000\n"
                                           "general:\n  mode:\n    unit: string\n    values: [\"x,y\", z, z]\n"}
                               .document() +
                           SamplerText{.device = "cpu_device", .times = "0, 0.5", .power = "7, 8"}.document());

    QStringList eventsOf(const QStringList& options, const QString& kind)
    {
        QStringList events;
        const QJsonValue trace = callReport(QStringList{u"--export-trace"_s, m_file} + options).json();
        for (const QJsonValue event : trace[u"traceEvents"].toArray()) {
            if (event[u"ph"] == kind)
                events << u"%1@%2:%3"_s.arg(event[u"name"].toString())
                              .arg(event[u"ts"].toInteger())
                              .arg(event[u"dur"].toInteger(event[u"args"][u"value"].toInteger()));
        }
        return events;
    }

private slots:
    void theWideTableHasAColumnForEachMetric()
    {
        QCOMPARE(
            callReport({u"--export-data"_s, u"--wide"_s, m_file}).output,
            "run,rank,device,time_s,general.mode,power.power_usage\n"
            "run,,gpu_nvidia_device_0,0,\"x,y\",100\nrun,,gpu_nvidia_device_0,1,z,\nrun,,gpu_nvidia_device_0,2,z,300\n"
            "run,,cpu_device,0,,7\nrun,,cpu_device,0.5,,8\n");
    }

    void aTraceHasCountersAndSlices()
    {
        QCOMPARE(eventsOf({}, u"X"_s), QStringList({u"a@0:1500000"_s, u"=b@1500000:500000"_s}));
        QCOMPARE(eventsOf({}, u"C"_s).first(4),
                 QStringList({u"power.power_usage [W]@0:100"_s, u"power.power_usage [W]@2000000:300"_s,
                              u"general.mode (0=x,y, 1=z)@0:0"_s, u"general.mode (0=x,y, 1=z)@1000000:1"_s}));
        QCOMPARE(eventsOf({u"--unix-time"_s}, u"X"_s).last(), u"=b@1772618401500000:500000");
        QCOMPARE(eventsOf({u"--align"_s, u"event:=b"_s}, u"X"_s).first(), u"a@0:1500000");
        const Finished untimed =
            callReport({u"--export-trace"_s, m_scratch.write(u"a.csv"_s, "power.draw [W]\n1 W\n2 W\n")});
        QCOMPARE(untimed.exitCode, 1);
    }

    void theSummaryTableNamesTheFileTheStartAndTheLimit()
    {
        const QByteArrayList rows = callReport({u"--summary"_s, u"--format=csv"_s, m_file}).output.split('\n');
        QVERIFY(rows[0].endsWith(",value,unit,file,start,power_limit_w"));
        HWS_CONTAINS(rows[1], ',' + m_file.toUtf8() + ",2026-03-04T10:00:00.000Z,250");
        QVERIFY(rows[3].contains("cpu_device") && rows[3].endsWith("Z,"));
    }
};

HWS_TEST_SUITE(NotebookExportsTest)
#include "notebook_exports_test.moc"
