#pragma once

#include "core/readers/loggers/formats.h"

namespace hws {

// What the two outputs share that nvidia-smi writes for people. Both become the rows of its CSV.

/// One or two printouts are what a job shows of its machine, and say nothing of what it drew.
bool repeatsPrintout(std::string_view text, std::string_view mark);

/// Collects the printouts of a file, and the lines between them.
class SmiPrintouts
{
public:
    /// `date` may be empty.
    void begin(std::string_view date);
    void setDriver(std::string_view version) { m_driver = version; }
    void beginGpu(qint64 line, std::string_view busId);
    /// Under its name in a query. It does nothing outside a GPU's lines.
    void set(std::string_view name, std::string_view value);
    /// The same, without the unit after the number.
    void setNumber(std::string_view name, std::string_view value);
    void addFault(qint64 line, std::string_view text);
    void addOtherLine(qint64 line, std::string_view text);
    /// Nothing without a GPU.
    std::optional<Records> finish();

private:
    void endGpu();

    Records m_records;
    std::string_view m_date;
    std::string_view m_driver;
    Values m_seconds;
    /// 0 outside a GPU's lines.
    qint64 m_gpuLine = 0;
};

} // namespace hws
