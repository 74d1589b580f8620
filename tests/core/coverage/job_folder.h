#pragma once

#include "tests/core/report_program.h"
#include "tests/support/checks.h"
#include "tests/support/smi_log.h"
#include "tests/support/suite.h"

#include <QJsonArray>

namespace hws::test {

constexpr double nextDay = noon + 86'400;

/// A folder of files in which the program is run.
class JobFolder : public Scratch
{
public:
    Finished call(const QString& arguments) const
    {
        return runInShell(u"cd \"$1\" && \"$0\" "_s + arguments, reportProgram(), {path()});
    }
    QJsonValue summary(const QString& arguments, int run = 0) const
    {
        return call(u"--summary --format json "_s + arguments).json().value(u"runs")[run];
    }
    int gate(const QString& arguments, const QString& limit = u"energy=5"_s) const
    {
        return call(u"--compare --fail-above %1 %2"_s.arg(limit, arguments)).exitCode;
    }
};

inline QByteArray jobEvents(double start = noon)
{
    return eventRows({{10, "setup"}, {20, "solve"}, {90, "write"}, {99, "end"}}, start);
}

/// A meter's table with a row each second.
inline QByteArray meterTable(const QByteArray& column, int watts, int seconds = 100, int step = 1)
{
    QByteArray text = "time," + column + '\n';
    for (int second = 0; second <= seconds; second += step)
        text += QByteArray::number(qint64(noon) + second) + ',' + QByteArray::number(watts + second % 3 - 1) + '\n';
    return text;
}

inline QJsonValue phaseNamed(const QJsonValue& run, const QString& name)
{
    for (const QJsonValue phase : run[u"phases"].toArray() + run[u"spans"][0]) {
        if (phase[u"name"] == name)
            return phase;
    }
    return {};
}

} // namespace hws::test
