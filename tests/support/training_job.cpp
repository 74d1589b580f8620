#include "tests/support/training_job.h"

#include <QDateTime>
#include <QTimeZone>

#include <cmath>

namespace hws::test {

std::vector<TrainingJob::Line> TrainingJob::lines()
{
    std::vector<Line> lines{Line{10, "Loading weights"}, Line{29, "Logged in with the key hunter2"},
                            Line{30, "Starting"}};
    double time = 30;
    for (int step = 1; step <= 40; ++step) {
        lines.push_back({time += 2, "step " + QByteArray::number(step) + " | loss " +
                                        QByteArray::number(8.0 / step, 'f', 3) + " | tokens " +
                                        QByteArray::number(1000 * step)});
        if (step % 10 == 0 && step < 40) {
            lines.push_back({time, "Saving checkpoint to out/step_" + QByteArray::number(step)});
            lines.push_back({time += 10, "Saved"});
        }
    }
    lines.push_back({time, "Finished"});
    return lines;
}

QByteArray TrainingJob::gpuLog(double start, double seconds)
{
    const auto works = [](double time) { return time >= 30 && time < 140 && std::fmod(time - 30, 30) < 20; };
    return SmiLog{.watts = [=](double time, int) { return works(time) ? 500 : 100; },
                  .to = seconds,
                  .start = start,
                  .name = "Tesla V100-SXM2-32GB",
                  .utilisation = [=](double time, int) { return works(time) ? 99 : 0; }}
        .text();
}

QByteArray TrainingJob::log(const Layout& layout, double start)
{
    QByteArray text;
    for (const Line& line : lines())
        text += layout(start + line.time, line.text) + '\n';
    return text;
}

QByteArray TrainingJob::pythonLine(double time, const QByteArray& text)
{
    return stampOf(time, u"yyyy-MM-dd HH:mm:ss,zzz"_s) + " - trainer - INFO - " + text;
}

QByteArray stampOf(double time, const QString& format)
{
    return QDateTime::fromMSecsSinceEpoch(qRound64(1000 * time), QTimeZone::utc()).toString(format).toUtf8();
}

} // namespace hws::test
