#include "core/readers/loggers/log_preview.h"

#include "core/readers/loggers/formats.h"

namespace hws {

std::optional<LogPreview> previewLog(const QByteArray& head, const LogOptions& options)
{
    for (const LogFormat* format : logFormats()) {
        if (std::optional<Header> header = findLogHeader(*format, head, options))
            return LogPreview{std::move(*header), format->isAnyTable(), format->records != nullptr};
    }
    return std::nullopt;
}

} // namespace hws
