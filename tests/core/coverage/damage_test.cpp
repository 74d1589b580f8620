#include "core/workspace/opening/open_inputs.h"
#include "core/workspace/sides.h"
#include "tests/core/coverage/job_folder.h"
#include "tests/support/recordings.h"

#include <random>

using namespace hws;
using namespace hws::test;

namespace {

/// A job of 100 s on one or two nodes, with its events.
class DamagedJob
{
public:
    explicit DamagedJob(std::mt19937& random)
        : m_random(random)
        , m_nodes(1 + pick(2))
        , m_gpus(1 + pick(2))
        , m_step(pick(2) == 0 ? 0.25 : 1)
        , m_name(pick(2) == 0 ? "" : "NVIDIA H100")
    {
    }

    /// Returns what was done to it.
    QString write(const JobFolder& job, const QString& folder, double factor, double start, int damages)
    {
        std::vector<QByteArrayList> logs;
        logs.reserve(size_t(m_nodes));
        for (int node = 0; node < m_nodes; ++node)
            logs.push_back(healthyLog(factor, start).trimmed().split('\n'));
        QStringList done;
        for (int round = 0; round < damages; ++round)
            done << damage(logs[size_t(pick(m_nodes))], factor, start);
        for (size_t node = 0; node < logs.size(); ++node)
            job.write(u"%1/node%2.csv"_s.arg(folder).arg(node), logs[node].join('\n') + '\n');
        return done.join(u", "_s);
    }

private:
    int pick(qsizetype count) { return int(m_random() % size_t(count)); }

    QByteArray healthyLog(double factor, double start)
    {
        const auto load = [factor](double time, int) { return factor * (time >= 20 && time < 90 ? 300 : 80); };
        return SmiLog{.watts = meanOfPastSecond(load),
                      .step = m_step,
                      .gpus = m_gpus,
                      .start = start,
                      .seed = unsigned(m_random()),
                      .name = m_name}
            .text();
    }

    static QByteArray withWatts(const QByteArray& row, const QByteArray& watts)
    {
        return row.left(row.lastIndexOf(',')) + watts;
    }

    QString damage(QByteArrayList& lines, double factor, double start)
    {
        if (lines.size() < 3)
            return u"nothing"_s;
        const qsizetype first = 1 + pick(lines.size() - 1);
        const qsizetype count =
            1 + pick(pick(2) == 0 ? lines.size() - first : std::min<qsizetype>(3, lines.size() - first));
        const auto change = [&](const QString& what, const std::function<QByteArray(const QByteArray&)>& changed) {
            for (qsizetype row = first; row < first + count; ++row)
                lines[row] = changed(lines[row]);
            return u"%1 in %2 rows from %3"_s.arg(what).arg(count).arg(first);
        };
        switch (pick(11)) {
        case 0:
            lines.resize(first);
            return u"ended at row %1"_s.arg(first);
        case 1:
            lines.remove(1, first - 1);
            return u"began at row %1"_s.arg(first);
        case 2:
            lines.remove(first, count);
            return u"a hole of %1 rows from %2"_s.arg(count).arg(first);
        case 3:
            return change(u"spikes"_s, [](const QByteArray& row) { return withWatts(row, ", 65535.00 W"); });
        case 4:
            return change(u"zeros"_s, [](const QByteArray& row) { return withWatts(row, ", 0.00 W"); });
        case 5:
            return change(u"frozen"_s, [held = lines[first].mid(lines[first].lastIndexOf(','))](const QByteArray& row) {
                return withWatts(row, held);
            });
        case 6:
            lines += healthyLog(factor / 2, start + 101 + pick(500)).trimmed().split('\n');
            return u"an appended run"_s;
        case 7:
            lines = {"Failed to initialize NVML: Driver/library version mismatch"};
            return u"a lost node"_s;
        case 8:
            for (QByteArray& line : lines)
                line.replace(" 12:", " 14:");
            return u"another zone"_s;
        case 9:
            return change(u"an extra cell"_s, [](const QByteArray& row) { return QByteArray(row).insert(23, ", 0"); });
        default:
            return change(u"a missing cell"_s, [](const QByteArray& row) { return QByteArray(row).remove(23, 3); });
        }
    }

    std::mt19937& m_random;
    int m_nodes;
    int m_gpus;
    double m_step;
    QByteArray m_name;
};

/// Nothing where the limit cannot be checked.
std::optional<Verdict> verdictOn(const OpenedInputs& opened, const std::optional<QString>& phase)
{
    std::optional<Verdict> verdict;
    errorOf([&] {
        const Comparison comparison(sidesOf(opened.workspace).sides);
        if (opened.errors.empty())
            verdict = overallVerdict(checkLimits(opened.workspace, comparison, {{phase, Quantity::Energy, 5}}));
    });
    return verdict;
}

} // namespace

class DamageTest : public QObject
{
    Q_OBJECT

private slots:

    void aRegressionNeverPassesAndAHealthyRunAlwaysDoes()
    {
        std::mt19937 random(22); // NOLINT(*-msc*)
        QStringList misjudged;
        for (int trial = 0; trial < qEnvironmentVariable("HWS_DAMAGE_TRIALS", u"600"_s).toInt(); ++trial) {
            const JobFolder job;
            DamagedJob shape(random);
            const bool isHealthy = trial % 6 == 0;
            const bool hitsBaseline = trial % 6 == 1;
            const int damages = isHealthy ? 0 : 1 + trial % 3;
            QString done = shape.write(job, u"old"_s, 1, noon, hitsBaseline ? damages : 0) + u" | "_s;
            done += shape.write(job, u"new"_s, isHealthy ? 1 : 1.3, nextDay, hitsBaseline ? 0 : damages);
            const QString events = job.write(u"ev.csv"_s, jobEvents() + jobEvents(nextDay));
            const OpenedInputs opened = openInputs({.inputs = {job.path(u"new"_s)},
                                                    .baselines = {job.path(u"old"_s)},
                                                    .load = {.merge = true, .log = {.eventFiles = {{events}}}},
                                                    .keepsFoldersApart = true});
            for (const std::optional<QString>& phase : {std::optional<QString>(), std::optional(u"solve"_s)}) {
                if ((verdictOn(opened, phase) == Verdict::Pass) != isHealthy)
                    misjudged << u"trial %1, %2: %3"_s.arg(trial).arg(phase.value_or(u"whole"_s), done);
            }
        }
        QVERIFY2(misjudged.isEmpty(), qPrintable(misjudged.join(u'\n')));
    }
};

HWS_TEST_SUITE(DamageTest)
#include "damage_test.moc"
