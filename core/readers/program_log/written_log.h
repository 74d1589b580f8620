#pragma once

#include "core/model/column.h"
#include "core/model/log_text.h"
#include "core/readers/program_log/line_stamps.h"

#include <memory>

namespace hws {

/// The logs of one job as they were read, before their times are set against any recording.
struct WrittenLog {
    /// The lines of one file whose stamps are written alike, in file order.
    struct Clock {
        /// Counts the files that were read.
        size_t file = 0;
        StampLayout layout;
        Values micros;
        std::vector<quint32> lines;
    };

    struct StatedSpan {
        QString name;
        quint32 firstLine = 0;
        quint32 lastLine = 0;
    };

    std::shared_ptr<LogText> text = std::make_shared<LogText>();
    std::vector<Clock> clocks;
    std::vector<StatedSpan> spans;
    size_t fileCount = 0;
    /// As ProgramLog has it.
    bool coversJob = false;
    /// What an excerpt has kept of Run::doubtOfLog.
    QString doubt;

    /// To the file that is being read. Returns the line's index.
    quint32 addLine(double micros, StampLayout layout, std::string_view shape, std::string_view numbers);
    quint32 addLine(double micros, StampLayout layout, const QString& line);
};

} // namespace hws
