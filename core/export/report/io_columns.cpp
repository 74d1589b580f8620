#include "core/export/report/io_columns.h"

#include <map>

namespace hws {
namespace {

int ioKind(const IoOperation& operation)
{
    return (operation.layer == IoLayer::MpiIo ? 2 : 0) + (operation.isWrite ? 1 : 0);
}

void appendOperation(IoColumns& columns, const IoOperation& operation)
{
    columns.starts.push_back(operation.start);
    columns.ranks.push_back(operation.rank);
    columns.kinds.push_back(ioKind(operation));
    columns.bytes.push_back(static_cast<double>(operation.bytes));
    columns.counts.push_back(1);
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
        const size_t step =
            std::min(maxPoints - 1, static_cast<size_t>((operation.start - first.start) * stepsPerSecond));
        const auto [entry, isNew] = entries.try_emplace({operation.rank, ioKind(operation), step}, entries.size());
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
