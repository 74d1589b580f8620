#include "core/model/phase.h"

namespace hws {

std::optional<double> Phase::meanPower() const
{
    if (!energy || !duration || *duration <= 0)
        return std::nullopt;
    return *energy / *duration;
}

std::optional<double> Phase::cpuPercent() const
{
    if (!cpuTime || !duration || *duration <= 0)
        return std::nullopt;
    return 100 * *cpuTime / *duration;
}

Phase::Outcome Phase::outcome() const
{
    static const QStringList done{QString(), u"ok"_s,       u"success"_s,   u"successful"_s, u"succeeded"_s,
                                  u"done"_s, u"complete"_s, u"completed"_s, u"finished"_s,   u"passed"_s};
    if (status == u"skipped")
        return Outcome::Skipped;
    if (!error.isEmpty())
        return Outcome::Failed;
    if (status == u"pending" || status == u"running")
        return Outcome::Pending;
    return done.contains(status) ? Outcome::Done : Outcome::Failed;
}

QString startPhaseName()
{
    return u"(start)"_s;
}

bool isStartPhase(const QString& name)
{
    return name == startPhaseName();
}

} // namespace hws
