#pragma once

#include "core/readers/rows/log_run.h"

namespace hws {

/// A tool that writes rows: how to recognise its log, and what the columns mean.
struct LogFormat {
    /// The run's kind.
    QStringView kind;
    /// For the list of inputs.
    QStringView name;
    RowLayout layout;
    std::vector<Run> (*describe)(LogRun& log);
};

extern const LogFormat amdSmiFormat;
extern const LogFormat dcgmFormat;
extern const LogFormat energiBridgeFormat;
extern const LogFormat mlperfPowerFormat;
extern const LogFormat nvidiaDmonFormat;
extern const LogFormat nvidiaSmiFormat;
extern const LogFormat plainTableFormat;
extern const LogFormat rocmSmiFormat;
extern const LogFormat sampleTableFormat;
extern const LogFormat tegrastatsFormat;
extern const LogFormat turbostatFormat;
extern const LogFormat xpuSmiFormat;

/// In the order in which they are asked. The plain table, which has no signature, is the last.
std::span<const LogFormat* const> logFormats();

Reader readerOf(const LogFormat& format);

// For the formats.

/// The line has a cell that is this, or that begins with this and a unit.
bool hasCell(std::string_view line, std::string_view name);
/// Whatever the letter case.
void useFieldsAs(Header& header, Field::Use use, std::initializer_list<QStringView> names);

} // namespace hws
