#include "core/workspace/saving/log_excerpt.h"

#include "core/readers/program_log/log_reader.h"
#include "core/recording/task_file.h"
#include "core/workspace/tracks/log_lines.h"

#include <cmath>

namespace hws {
namespace {

/// Of the lines at that moment, one that is the end of a span.
size_t placeOfBoundary(const ProgramLog& log, double time)
{
    auto place = size_t(std::ranges::lower_bound(log.times, time) - log.times.begin());
    while (log.roles[place] != ProgramLog::Role::Boundary)
        ++place;
    return place;
}

} // namespace

QByteArray logExcerpt(const Workspace& workspace, const std::vector<const OpenRun*>& runs)
{
    QByteArray text = QByteArrayView(excerptHeader).toByteArray() + '\n';
    if (std::ranges::none_of(
            runs, [](const OpenRun* run) { return run->run->programLog && run->run->programLog->coversJob; }))
        text.append(excerptOfTrace).append('\n');
    size_t linesBefore = 0;
    for (const OpenRun* run : runs) {
        if (!run->run->doubtOfLog.isEmpty())
            text.append(excerptDoubtLead).append(run->run->doubtOfLog.toUtf8()).append('\n');
        if (!run->run->programLog)
            continue;
        const ProgramLog& log = *run->run->programLog;
        for (size_t place = 0; place < log.size(); ++place) {
            text.append(utcStamp(std::llround((log.clockAtZero + log.times[place]) * 1e6) * 1000)).append(' ');
            if (mayTravel(workspace, *run, place))
                text.append(log.textOf(place).toUtf8());
            else
                text.append(withheldLine);
            text.append('\n');
        }
        for (const Span& span : log.spans) {
            text.append(excerptSpanLead);
            for (const double time : {span.time.low, span.time.high})
                text.append(std::to_string(linesBefore + placeOfBoundary(log, time))).append(' ');
            text.append(span.name.simplified().toUtf8()).append('\n');
        }
        linesBefore += log.size();
    }
    return text;
}

} // namespace hws
