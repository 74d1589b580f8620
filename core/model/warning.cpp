#include "core/model/warning.h"

#include "core/model/text.h"
#include <QFileInfo>
#include <map>
#include <set>

namespace hws {

QString warningKindName(WarningKind kind)
{
    switch (kind) {
    case WarningKind::Truncated:
        return u"truncated"_s;
    case WarningKind::Unreadable:
        return u"unreadable"_s;
    case WarningKind::Ignored:
        return u"ignored"_s;
    case WarningKind::SkippedRows:
        return u"skipped_rows"_s;
    case WarningKind::Misaligned:
        return u"misaligned"_s;
    case WarningKind::NotANumber:
        return u"not_a_number"_s;
    case WarningKind::RepeatedKey:
        return u"repeated_key"_s;
    case WarningKind::EventNames:
        return u"event_names"_s;
    case WarningKind::UnknownColumns:
        return u"unknown_columns"_s;
    case WarningKind::GuessedDevices:
        return u"guessed_devices"_s;
    case WarningKind::Unfinished:
        return u"unfinished"_s;
    case WarningKind::NoTrace:
        return u"no_trace"_s;
    case WarningKind::Estimate:
        return u"estimate"_s;
    case WarningKind::StartTime:
        return u"start_time"_s;
    case WarningKind::UnsortedTimes:
        return u"unsorted_times"_s;
    case WarningKind::EndedEarly:
        return u"ended_early"_s;
    case WarningKind::PossibleRerun:
        return u"possible_rerun"_s;
    case WarningKind::NoTime:
        return u"no_time"_s;
    case WarningKind::ClockJump:
        return u"clock_jump"_s;
    case WarningKind::NoOverlap:
        return u"no_overlap"_s;
    case WarningKind::CounterFell:
        return u"counter_fell"_s;
    case WarningKind::CounterStuck:
        return u"counter_stuck"_s;
    case WarningKind::EnergyMismatch:
        return u"energy_mismatch"_s;
    case WarningKind::NoPowerReading:
        return u"no_power_reading"_s;
    case WarningKind::FailedReads:
        return u"failed_reads"_s;
    case WarningKind::PartialEnergy:
        return u"partial_energy"_s;
    case WarningKind::UntimedEnergy:
        return u"untimed_energy"_s;
    case WarningKind::Unit:
        return u"unit"_s;
    case WarningKind::RepeatedDevice:
        return u"repeated_device"_s;
    case WarningKind::Aliasing:
        return u"aliasing"_s;
    case WarningKind::MissingRecording:
        return u"missing_recording"_s;
    case WarningKind::NotAligned:
        return u"not_aligned"_s;
    case WarningKind::PairedInOrder:
        return u"paired_in_order"_s;
    case WarningKind::ViewConfig:
        return u"view_config"_s;
    case WarningKind::CustomPlots:
        return u"custom_plots"_s;
    case WarningKind::Figure:
        return u"figure"_s;
    case WarningKind::FileName:
        return u"name"_s;
    case WarningKind::LargeReport:
        return u"large_report"_s;
    }
    return {};
}

Warning warningWithAdvice(WarningKind kind, qint64 line, const QString& problem, const QString& advice)
{
    return {.kind = kind,
            .line = line,
            .message = advice.isEmpty() ? problem : problem + u"; "_s + advice,
            .problem = problem};
}

std::vector<Warning> foldedAcrossFiles(const std::vector<Warning>& warnings)
{
    constexpr size_t mostFilesApart = 3;
    const auto patternOf = [](const Warning& warning) {
        return std::pair(warning.kind, QString(warning.message).removeIf([](QChar character) {
            return character.isDigit() || character == u',';
        }));
    };
    std::map<std::pair<WarningKind, QString>, std::set<QString>> files;
    for (const Warning& warning : warnings)
        files[patternOf(warning)].insert(warning.file);
    std::vector<Warning> folded;
    for (Warning warning : warnings) {
        std::set<QString>& alike = files[patternOf(warning)];
        if (alike.empty())
            continue;
        if (alike.size() > mostFilesApart) {
            QStringList others;
            for (const QString& file : std::exchange(alike, {})) {
                if (file != warning.file)
                    others << QFileInfo(file).fileName();
            }
            warning.message += u" (likewise in %1)"_s.arg(listText(others, 3));
        }
        folded.push_back(std::move(warning));
    }
    return folded;
}

} // namespace hws
