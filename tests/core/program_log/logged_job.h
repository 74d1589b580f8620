#pragma once

#include "tests/core/coverage/job_folder.h"
#include "tests/support/training_job.h"

namespace hws::test {

/// TrainingJob's gpu.csv, and a log as train.log.
class LoggedJob : public JobFolder
{
public:
    explicit LoggedJob(const QByteArray& log = TrainingJob::log())
    {
        write(u"gpu.csv"_s, TrainingJob::gpuLog());
        write(u"train.log"_s, log);
    }

    QJsonValue run(const QString& options = {}) const { return summary(u"gpu.csv --events train.log "_s + options); }
    Finished text(const QString& options = {}) const
    {
        return call(u"--summary gpu.csv --events train.log "_s + options);
    }
};

/// Null where the list has none with that name, or that part of a ledger.
inline QJsonValue entryCalled(const QJsonValue& list, const QString& name)
{
    for (const QJsonValue entry : list.toArray()) {
        if (entry[u"name"] == name || entry[u"part"] == name)
            return entry;
    }
    return {};
}

} // namespace hws::test
