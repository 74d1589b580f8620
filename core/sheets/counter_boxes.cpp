#include "core/sheets/counter_boxes.h"

namespace hws {
namespace {

Table::Row counterRow(const Total& total, bool isDerived)
{
    QStringList remarks;
    if (!total.value)
        remarks << u"not counted"_s;
    if (isDerived)
        remarks << u"derived"_s;
    if (total.runningPercent)
        remarks << u"estimate, counted %1% of the time"_s.arg(fixedNumber(*total.runningPercent, 2));
    if (total.errorPercent)
        remarks << u"mean, ±%1% standard error"_s.arg(fixedNumber(*total.errorPercent, 2));
    const bool hasDecimals = total.value && !isDerived && (total.unit == u"msec" || total.unit == u"Joules");
    return {{{total.name},
             {hasDecimals ? fixedNumber(*total.value, 2) : roundedNumber(total.value), total.value},
             {total.unit},
             {remarks.join(u"; ")}}};
}

} // namespace

void addCounterBox(Sheet& sheet, const Run& run)
{
    Table table{.columns = {u"Counter"_s, u"Value"_s, u"Unit"_s, u"Remark"_s}};
    for (const Total& total : run.totals)
        table.rows.push_back(counterRow(total, false));
    for (const Total& ratio : run.ratios)
        table.rows.push_back(counterRow(ratio, true));
    addBox(sheet, {u"Counters"_s, std::move(table)});
}

} // namespace hws
