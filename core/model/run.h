#pragma once

#include "core/model/io_trace.h"
#include "core/model/log_options.h"
#include "core/model/phase.h"
#include "core/model/sampler.h"
#include "core/model/warning.h"

#include <memory>

namespace hws {

struct ProgramLog;

/// A file as it was when it was read.
struct Source {
    /// As the user gave it.
    QString path;
    qint64 size = 0;
    /// Milliseconds since 1970.
    qint64 modified = 0;
    /// The compressed contents, for a recording that came inside a workspace file; otherwise empty.
    QByteArray embedded;
    /// Files that make one run share this key; it is empty for any other file.
    QString job;
    /// They are its parts on one wall clock, and not its ranks.
    bool isJoined = false;
    LogOptions log;
    /// Files that were read along with it: events, and the other half of a job archive.
    std::vector<Source> companions;
    /// For a companion. Its lines may hold secrets, so it is never copied whole.
    bool isProgramLog = false;

    /// With the size and time that the file has now.
    static Source at(const QString& path);
    /// The file or a companion exists, and differs from what was read.
    bool changedOnDisk() const;
};

/// Marks repeats of one experiment, which give a comparison its intervals.
enum class Repeat { None, OfBaseline, OfCandidate };

/// A figure for the whole run, such as a hardware counter.
struct Total {
    QString name;
    /// Empty for a counter that did not count.
    std::optional<double> value;
    QString unit;
    /// The share of the time that a multiplexed counter ran; its value is then an estimate.
    std::optional<double> runningPercent;
    /// The standard error of a mean over repeats.
    std::optional<double> errorPercent;
    /// It counts the work that was done, as cycles and instructions do, so like runs should agree in it.
    bool measuresWork = false;
};

/// The standard errors of means over repeats.
struct StatedSpread {
    int repeats = 0;
    std::optional<double> seconds;
    std::optional<double> joules;
};

/// One recording. Any part may be empty. Once loaded it never changes, so threads share it freely.
struct Run {
    QString label;
    /// The tool that wrote it, such as "hws" or "nvidia-smi". It is only shown; no code depends on it.
    QString kind;
    /// Several for a job that was merged from one file per rank.
    std::vector<Source> sources;
    /// 2 for the second run that was appended to its file.
    int occurrence = 1;

    std::vector<Fact> facts;
    std::vector<Sampler> samplers;
    std::vector<int> ranksWithoutSampler;
    /// Phases that the file states. Those between events are worked out from the samplers.
    std::vector<Phase> stages;
    std::vector<Total> totals;
    /// Of one total over another.
    std::vector<Total> ratios;
    std::optional<IoTrace> io;
    /// What the program itself printed into a log, from which benchmark figures are extracted.
    QString programOutput;
    /// Null unless it was given the log of its job.
    std::shared_ptr<const ProgramLog> programLog;
    /// Why the times of that log make the figures incomplete; or empty.
    QString doubtOfLog;

    /// Its writer records every device that it finds, and not a choice of them, so other devices mean another machine.
    bool recordsAllDevices = false;
    /// All samplers count from the same moment, so the run lasts from the first sample of any to the last.
    bool isOnOneClock = false;
    /// Where the file states them; they then win over what the samplers give.
    std::optional<double> statedDuration;
    std::optional<double> statedEnergy;
    /// What the stated energy covers.
    QString statedEnergyScope;
    /// What the reader knows to be lacking from those.
    Completeness statedCompleteness;
    /// Where they are means over repeats.
    std::optional<StatedSpread> statedSpread;

    std::vector<Warning> warnings;
    /// What a reader of the figures should know about the file, though nothing is wrong.
    QStringList notes;

    bool isLog() const { return !samplers.empty() && std::ranges::all_of(samplers, &Sampler::isFromLog); }
};

using RunPtr = std::shared_ptr<const Run>;

} // namespace hws
