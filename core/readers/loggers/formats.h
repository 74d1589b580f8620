#pragma once

#include "core/readers/rows/log_run.h"
#include "core/readers/rows/records.h"

namespace hws {

/// A tool that writes rows: how to recognise its log, and what the columns mean.
struct LogFormat {
    /// The run's kind.
    QStringView kind;
    /// For the list of inputs.
    QStringView name;
    RowLayout layout;
    std::vector<Run> (*describe)(LogRun& log);
    /// For a file that has to be turned into rows first. It gives nothing for a text of another kind, and is also
    /// given the top of a file alone.
    std::optional<Records> (*records)(std::string_view text, const LogOptions& options) = nullptr;
    /// A library within the job writes it, so a logger's file beside it is preferred.
    bool isOfJob = false;

    bool isAnyTable() const { return kind == u"table"; }
};

extern const LogFormat amdSmiFormat;
extern const LogFormat codeCarbonFormat;
extern const LogFormat dcgmFormat;
extern const LogFormat energiBridgeFormat;
extern const LogFormat jsonTableFormat;
extern const LogFormat mlperfPowerFormat;
extern const LogFormat nvidiaDmonFormat;
extern const LogFormat nvidiaQueryFormat;
extern const LogFormat nvidiaScreensFormat;
extern const LogFormat nvidiaSmiFormat;
extern const LogFormat plainTableFormat;
extern const LogFormat rocmSmiFormat;
extern const LogFormat sampleTableFormat;
extern const LogFormat tegrastatsFormat;
extern const LogFormat turbostatFormat;
extern const LogFormat wandbFormat;
extern const LogFormat wandbJsonFormat;
extern const LogFormat xpuSmiFormat;

/// In the order in which they are asked. The plain table, which has no signature, is the last.
std::span<const LogFormat* const> logFormats();

/// Nothing unless the top of the file shows it to be of that format.
std::optional<Header> findLogHeader(const LogFormat& format, const QByteArray& head, const LogOptions& options);

Reader readerOf(const LogFormat& format);

// For the formats.

/// The line has a cell that is this, or that begins with this and a unit.
bool hasCell(std::string_view line, std::string_view name);
/// Whatever the letter case.
void useFieldsAs(Header& header, Field::Use use, std::initializer_list<QStringView> names);

} // namespace hws
