#include "core/model/parallel.h"
#include "tests/support/recordings.h"
#include "tests/support/suite.h"

#include <QTest>

#include <numeric>
#include <thread>

namespace hws::test {

class ParallelTest : public QObject
{
    Q_OBJECT

    /// Passes 0 to 999 through, and throws in `failingStage` at 500.
    static std::vector<int> passed(QStringView failingStage, QString& error)
    {
        std::vector<int> held(4);
        std::vector<int> finished;
        int next = 0;
        const auto mayFail = [&](QStringView stage, int piece) {
            if (stage == failingStage && piece == 500)
                throw Error(stage.toString());
        };
        const auto take = [&](size_t worker) {
            mayFail(u"take", next);
            held[worker] = next;
            return next++ < 1000;
        };
        const auto work = [&](size_t worker) {
            mayFail(u"work", held[worker]);
            if (held[worker] % 7 == 0)
                std::this_thread::sleep_for(std::chrono::microseconds(100));
        };
        const auto finish = [&](size_t worker) {
            mayFail(u"finish", held[worker]);
            finished.push_back(held[worker]);
        };
        error = errorOf([&] { parallelInOrder(held.size(), {take, work, finish}); });
        return finished;
    }

private slots:
    void piecesFinishInOrderUpToAFailure()
    {
        for (const QStringView stage : {u"", u"take", u"work", u"finish"}) {
            QString error;
            const std::vector<int> finished = passed(stage, error);
            QCOMPARE(error, stage);
            QVERIFY(stage.isEmpty() ? finished.size() == 1000 : finished.size() > 490 && finished.size() <= 500);
            std::vector<int> expected(finished.size());
            std::iota(expected.begin(), expected.end(), 0);
            QVERIFY(finished == expected);
        }
    }
};

HWS_TEST_SUITE(ParallelTest)

} // namespace hws::test

#include "parallel_test.moc"
