#include "core/readers/loggers/log_preview.h"

#include "core/readers/loggers/formats.h"
#include "core/readers/rows/header_search.h"
#include "core/readers/text_scan.h"

namespace hws {

std::optional<LogPreview> previewLog(const QByteArray& head, const LogOptions& options)
{
    for (const LogFormat* format : logFormats()) {
        if (std::optional<Header> header = findHeader(scan::viewOf(head), format->layout, options))
            return LogPreview{std::move(*header), format == &plainTableFormat};
    }
    return std::nullopt;
}

} // namespace hws
