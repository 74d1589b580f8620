#include "widgets/common/failure.h"

#include "core/model/text.h"

#include <new>

namespace hws {

QString memoryFailure()
{
    return u"There is not enough memory; close some runs, or open fewer ranks or metrics with --rank and --metric"_s;
}

std::optional<QString> failureOf(const std::function<void()>& work)
{
    try {
        work();
        return std::nullopt;
    } catch (const std::bad_alloc&) {
        return memoryFailure();
    } catch (const std::exception& error) {
        return QString::fromUtf8(error.what());
    }
}

} // namespace hws
