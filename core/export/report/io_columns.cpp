#include "core/export/report/io_columns.h"

#include <map>

namespace hws {
namespace {

int ioKind(const IoOperation& operation)
{
    return 2 * int(operation.layer) + (operation.isWrite ? 1 : 0);
}

void appendOperation(IoColumns& columns, const IoOperation& operation)
{
    columns.starts.push_back(operation.start);
    columns.widths.push_back(operation.isBin ? operation.end - operation.start : 0);
    columns.ranks.push_back(operation.rank);
    columns.kinds.push_back(ioKind(operation));
    columns.bytes.push_back(static_cast<double>(operation.bytes));
    columns.counts.push_back(operation.isBin ? 0 : 1);
}

} // namespace

IoColumns ioColumns(const IoTrace& trace, size_t maxPoints)
{
    IoColumns columns;
    if (maxPoints == 0 || trace.operations.size() <= maxPoints) {
        for (const IoOperation& operation : trace.operations)
            appendOperation(columns, operation);
        return columns;
    }

    const auto [first, last] = std::ranges::minmax(trace.operations, {}, &IoOperation::start);
    const double stepsPerSecond =
        last.start > first.start ? static_cast<double>(maxPoints) / (last.start - first.start) : 0;
    std::map<std::tuple<int, int, size_t>, size_t> entries;
    for (const IoOperation& operation : trace.operations) {
        if (operation.isBin) {
            appendOperation(columns, operation);
            continue;
        }
        const size_t step =
            std::min(maxPoints - 1, static_cast<size_t>((operation.start - first.start) * stepsPerSecond));
        const auto [entry, isNew] =
            entries.try_emplace({operation.rank, ioKind(operation), step}, columns.starts.size());
        if (isNew) {
            appendOperation(columns, operation);
        } else {
            columns.bytes[entry->second] += static_cast<double>(operation.bytes);
            columns.counts[entry->second] += 1;
        }
    }
    return columns;
}

} // namespace hws
