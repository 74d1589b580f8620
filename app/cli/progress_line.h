#pragma once

#include "core/readers/input.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace hws::cli {

/// While it lives, shows a slow load's progress on stderr, if that is a terminal.
class ProgressLine
{
public:
    explicit ProgressLine(const LoadProgress& progress);
    ~ProgressLine();
    Q_DISABLE_COPY_MOVE(ProgressLine)

private:
    void show(const LoadProgress& progress);

    std::mutex m_mutex;
    std::condition_variable m_changed;
    bool m_isDone = false;
    std::thread m_thread;
};

} // namespace hws::cli
