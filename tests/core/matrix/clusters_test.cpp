#include "tests/core/report_program.h"
#include "tests/support/checks.h"
#include "tests/support/suite.h"

using namespace hws;
using namespace hws::test;

class ClustersTest : public QObject
{
    Q_OBJECT

    static void writeRun(const Scratch& scratch, const QString& name, int seconds, int watts)
    {
        QByteArray text = "time,power_w\n";
        for (int second = 0; second <= seconds; ++second)
            text += QByteArray::number(second) + ',' + QByteArray::number(watts) + '\n';
        scratch.write(name, text);
    }

private slots:
    void theFiguresOfAClusterAreOfAllItsMembers()
    {
        const Scratch scratch;
        // The time sets only four of the five apart.
        const QList<int> before{98, 97, 96, 98, 103};
        const QList<int> after{109, 110, 110, 111, 110};
        for (int run = 0; run < 5; ++run) {
            writeRun(scratch, u"before/run%1.csv"_s.arg(run + 1), before[run], 200);
            writeRun(scratch, u"after/run%1.csv"_s.arg(run + 1), after[run], 260);
        }
        HWS_CONTAINS(callReport({u"--analyze"_s, scratch.path(u"before"_s), scratch.path(u"after"_s)}).output,
                     "time 1 min 38 s against a median of 1 min 50 s (-12.7% to -6.4%)");
    }

    void theyAreOfAllItsThreadCountsToo()
    {
        const Scratch scratch;
        for (const int threads : {1, 2}) {
            for (const QString& compiler : {u"a"_s, u"b"_s, u"c"_s}) {
                for (const QString& flags : {u"x"_s, u"y"_s}) {
                    const bool isOdd = compiler == u"a";
                    writeRun(scratch, u"%1-%2-%3.csv"_s.arg(compiler, flags).arg(threads),
                             (isOdd && threads == 1 ? 150 : 100) / threads, isOdd ? 300 : 200);
                }
            }
        }
        HWS_CONTAINS(callReport({u"--analyze"_s, scratch.path()}).output, "time 0.0% to +50.0%");
    }
};

HWS_TEST_SUITE(ClustersTest)
#include "clusters_test.moc"
