#pragma once

#include "core/model/error.h"
#include <vector>

namespace hws {

enum class WarningKind {
    // About a file
    Truncated,
    Unreadable,
    Ignored,
    SkippedRows,
    Misaligned,
    NotANumber,
    RepeatedKey,
    EventNames,
    UnknownColumns,
    GuessedDevices,
    Unfinished,
    NoTrace,
    Estimate,
    // About its times
    StartTime,
    UnsortedTimes,
    EndedEarly,
    PossibleRerun,
    NoTime,
    ClockJump,
    NoOverlap,
    // About its energy
    CounterFell,
    CounterStuck,
    EnergyMismatch,
    NoPowerReading,
    FailedReads,
    PartialEnergy,
    UntimedEnergy,
    Unit,
    RepeatedDevice,
    Aliasing,
    // About the workspace
    MissingRecording,
    NotAligned,
    PairedInOrder,
    ViewConfig,
    CustomPlots,
    Figure,
    FileName,
    LargeReport,
};

/// A stable word for scripts. docs/command-line.md has the list.
QString warningKindName(WarningKind kind);

/// A recoverable problem, kept beside the data that did load.
struct Warning {
    WarningKind kind = WarningKind::Ignored;
    /// 0 where no line is at fault.
    qint64 line = 0;
    QString message;
    QString file;
    /// The message without its advice, where warningWithAdvice() has made it; otherwise empty.
    QString problem;

    QString text() const { return locatedMessage(file, line, message); }
    /// Part of the file was lost, so totals may be too low.
    bool losesData() const { return kind == WarningKind::Truncated || kind == WarningKind::Unreadable; }

    bool operator==(const Warning&) const = default;
};

/// Its message is "problem; advice", or the problem alone where the advice is empty.
Warning warningWithAdvice(WarningKind kind, qint64 line, const QString& problem, const QString& advice);

/// For people: of warnings that differ only in their file and their numbers, one stands for all.
std::vector<Warning> foldedAcrossFiles(const std::vector<Warning>& warnings);

} // namespace hws
