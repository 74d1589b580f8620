#include "core/workspace/questions.h"

#include <cmath>
#include <limits>

namespace hws {
namespace {

std::optional<double> typedNumber(const QString& text)
{
    bool isNumber = false;
    const double number = text.toDouble(&isNumber);
    return isNumber && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

} // namespace

std::optional<Work> parseWork(const QString& text)
{
    // A phase's name may itself hold ":", so the text is taken apart from its end.
    QStringList parts = text.split(u':');
    Work work;
    if (parts.size() > 1 && !typedNumber(parts.last()))
        work.unit = parts.takeLast().trimmed();
    work.amount = typedNumber(parts.takeLast()).value_or(0);
    if (!parts.isEmpty())
        work.phase = parts.join(u':');
    return work.amount > 0 ? std::optional(work) : std::nullopt;
}

std::optional<Range> parseTimeRange(const QString& text)
{
    constexpr double open = std::numeric_limits<double>::infinity();
    constexpr double farthest = 1e300;
    const auto bound = [](const QString& end, double ifEmpty) -> std::optional<double> {
        const std::optional<double> seconds = typedNumber(end.endsWith(u's') ? end.chopped(1) : end);
        return end.isEmpty() ? ifEmpty : std::abs(seconds.value_or(0)) < farthest ? seconds : std::nullopt;
    };
    const QStringList ends = text.split(u':');
    const std::optional<double> from = bound(ends.first(), -open);
    const std::optional<double> to = bound(ends.last(), open);
    return ends.size() == 2 && from && to && *from < *to ? std::optional(Range{*from, *to}) : std::nullopt;
}

} // namespace hws
