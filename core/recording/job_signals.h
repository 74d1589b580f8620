#pragma once

#include "core/recording/process.h"

namespace hws {

sigset_t signalSetOf(std::initializer_list<int> numbers);

/// While it lives, the signals that are meant for the job wait for us to take them.
///
/// The job stays in our process group, so Ctrl-C and a signal to the whole group reach it by themselves, and a second
/// one from us might cut its clean-up short. No signal says to whom it was sent. An idle process in the group tells:
/// what it has got too, the job has.
class JobSignals
{
public:
    JobSignals();
    Q_DISABLE_COPY_MOVE(JobSignals)
    ~JobSignals();

    /// Passes signals on until the job ends, and returns its status as waitpid gives it.
    int waitFor(pid_t job, const std::function<void()>& windowHasChanged);
    /// For after the job: waits a moment for a signal that asks us to end.
    bool areAskedToEnd() const;

private:
    void replaceWitness();
    bool hasReachedAll(int signal);

    sigset_t m_taken{};
    sigset_t m_blockedBefore{};
    pid_t m_witness = -1;
    /// A bit for each signal that a witness has got, and that we have yet to take.
    quint64 m_seen = 0;
};

} // namespace hws
