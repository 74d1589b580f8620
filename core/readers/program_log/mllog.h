#pragma once

#include "core/readers/program_log/written_log.h"

#include <QHash>

namespace hws {

/// Reads the records of MLPerf's logs, and pairs those that begin and end a span.
class MlLog
{
public:
    /// What follows the marker of a record; nothing for another line.
    static std::optional<std::string_view> recordOf(std::string_view line);

    /// A record without a time on the wall clock is left out.
    void add(std::string_view record, WrittenLog& log);

private:
    /// The first line of each span that is open.
    QHash<QString, quint32> m_open;
};

} // namespace hws
