#include "tests/support/checks.h"
#include "tests/support/files.h"
#include "tests/support/recordings.h"
#include "tests/support/suite.h"

#include <QDir>

namespace hws::test {
namespace {

QString phasesText(const std::vector<Phase>& phases)
{
    QStringList texts;
    for (const Phase& phase : phases)
        texts.append(u"%1 %2x %3s %4J"_s.arg(phase.name, QString::number(phase.count), roundedNumber(phase.duration),
                                             roundedNumber(phase.energy)));
    return texts.join(u"; "_s);
}

RunSummary withEvents(const QByteArray& times, const QByteArray& names)
{
    return summarise(runsOf(SamplerText{.times = "0, 5, 10", .eventTimes = times, .eventNames = names}.document())[0]);
}

} // namespace

class PhasesTest : public QObject
{
    Q_OBJECT

private slots:
    void phasesShareTheCounter()
    {
        const SamplerText text{.times = "0, 10, 10, 70, 70, 75",
                               .power = "100, 100, 300, 300, 80, 80",
                               .energy = "0, 1000, 1000, 19000, 19000, 19400",
                               .eventTimes = "0, 0, 10, 70, 75.2",
                               .eventNames = "sampling_started, load, solve, write, sampling_stopped"};
        const RunSummary summary = summarise(runsOf(text.document())[0]);
        QCOMPARE(phasesText(summary.phases), u"load 1x 10s 1,000J; solve 1x 60s 18,000J; write 1x 5s 400J");
        QCOMPARE(summary.energy, 19400.0);
        QVERIFY(summary.phases[0].isTooShort);
    }

    void eventsAreSortedClippedAndRolledUp()
    {
        QCOMPARE(phasesText(withEvents("6, 2, 4, 12", "a, a, b, late").phases),
                 u"(start) 1x 2s 200J; a 2x 6s 600J; b 1x 2s 200J");
        QCOMPARE(phasesText(withEvents("-5, -1, 10", "gone, early, end").phases), u"early 1x 10s 1,000J");
    }

    void pairsAreAlsoSpans()
    {
        const RunSummary summary =
            withEvents("1, 2, 3, 4, 5, 9", "cg_start, mv_begin, mv_stop, mv_begin, mv_stop, cg_end");
        QCOMPARE(phasesText(summary.spans), u"cg 1x 8s 800J; mv 2x 2s 200J");
        QCOMPARE(summary.phases.size(), 5U);
    }

    void phasesAddUpInEverySample()
    {
        const QStringList names = QDir(dataPath(u"hws"_s)).entryList({u"*.yaml"_s});
        QCOMPARE(names.size(), 22);
        for (const QString& name : names) {
            for (const OpenRun& open : workspaceOfData({u"hws/"_s + name}).runs) {
                double energy = 0;
                double duration = 0;
                for (const Phase& phase : open.summary->phases) {
                    energy += phase.energy.value_or(0);
                    duration += phase.duration.value_or(0);
                }
                HWS_COMPARE_NEAR(energy, open.summary->energy.value_or(0), 1e-6);
                if (open.run->samplers.size() == 1)
                    HWS_COMPARE_NEAR(duration, open.summary->duration.value_or(0), 1e-9);
            }
        }
    }
};

HWS_TEST_SUITE(PhasesTest)

} // namespace hws::test

#include "phases_test.moc"
