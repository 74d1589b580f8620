#include "tests/support/smi_log.h"

#include <QDateTime>
#include <QTimeZone>

#include <cmath>
#include <random>

namespace hws::test {

QByteArray SmiLog::text() const
{
    std::mt19937 random(seed); // NOLINT(*-msc*)
    QByteArray rows = QByteArray("timestamp, index, ") + (name.isEmpty() ? "" : "name, ") + "power.draw [W]" +
                      (utilisation ? ", utilization.gpu [%]\n" : "\n");
    for (int round = 0; round <= std::lround((to - from) / step); ++round) {
        const double time = std::round((from + round * step) * 1000) / 1000;
        for (int gpu = 0; gpu < gpus; ++gpu) {
            const double reading = watts(time, gpu);
            const double stray = noise * (double(random() % 2001) / 1000 - 1);
            if (std::isnan(reading))
                continue;
            const qint64 milliseconds = std::llround((start + time) * 1000) + gpu;
            rows += QDateTime::fromMSecsSinceEpoch(milliseconds, QTimeZone::utc())
                        .toString(u"yyyy/MM/dd HH:mm:ss.zzz")
                        .toLatin1();
            rows += ", " + QByteArray::number(gpu) + ", " + (name.isEmpty() ? name : name + ", ");
            rows += QByteArray::number(reading > 0 ? reading + stray : reading, 'f', 2) + " W";
            if (utilisation)
                rows += ", " + QByteArray::number(std::lround(utilisation(time, gpu))) + " %";
            rows += '\n';
        }
    }
    return rows;
}

std::function<double(double, int)> steady(double watts)
{
    return [watts](double, int) { return watts; };
}

std::function<double(double, int)> meanOfPastSecond(const std::function<double(double, int)>& watts)
{
    // A reading is on average one update old when it is logged.
    constexpr double age = 0.1;
    return [watts](double time, int gpu) {
        double sum = 0;
        for (int tenth = 0; tenth < 10; ++tenth)
            sum += watts(time - age - 0.05 - tenth / 10.0, gpu);
        return sum / 10;
    };
}

QByteArray eventRows(const std::vector<std::pair<double, QByteArray>>& events, double start)
{
    QByteArray rows;
    for (const auto& [time, name] : events)
        rows += QByteArray::number(start + time, 'f', 3) + ',' + name + '\n';
    return rows;
}

} // namespace hws::test
