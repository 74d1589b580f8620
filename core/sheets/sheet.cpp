#include "core/sheets/sheet.h"

namespace hws {
namespace {

struct HasContent {
    bool operator()(const Tiles& tiles) const { return !tiles.tiles.empty(); }
    bool operator()(const Sentences& sentences) const { return !sentences.sentences.empty(); }
    bool operator()(const Table& table) const { return !table.rows.empty(); }
    bool operator()(const Bars& bars) const
    {
        return std::ranges::any_of(bars.groups, [](const Bars::Group& group) {
            return std::ranges::any_of(group.bars, [](const Bars::Bar& bar) { return bar.value.has_value(); });
        });
    }
    bool operator()(const Timeline& timeline) const
    {
        return std::ranges::any_of(timeline.rows, [](const Timeline::Row& row) { return !row.stretches.empty(); });
    }
    bool operator()(const Scatter& scatter) const
    {
        return std::ranges::any_of(scatter.traces, [](const Scatter::Trace& trace) { return !trace.points.empty(); });
    }
};

} // namespace

bool mayStandAbreast(const Box& box)
{
    const auto* scatter = std::get_if<Scatter>(&box.content);
    return box.isNarrow || std::holds_alternative<Bars>(box.content) || (scatter && !scatter->isOverTime);
}

QString markText(Table::Mark mark)
{
    switch (mark) {
    case Table::Mark::Best:
        return u"best"_s;
    case Table::Mark::Worst:
        return u"worst"_s;
    case Table::Mark::Outlier:
        return u"outlier"_s;
    case Table::Mark::None:
        break;
    }
    return {};
}

Table::Cell quantityCell(std::optional<double> value, const QString& unit)
{
    return {.text = quantityText(value, unit), .value = value, .unit = unit};
}

Bars::Bar quantityBar(std::optional<double> value, const QString& unit)
{
    return {value, quantityText(value, unit)};
}

std::optional<double> mebibytes(std::optional<double> megabytes)
{
    return megabytes ? std::optional(*megabytes * 1e6 / 0x1p20) : std::nullopt;
}

void addBox(Sheet& sheet, Box box)
{
    if (!box.lead.isEmpty() || std::visit(HasContent(), box.content))
        sheet.push_back(std::move(box));
}

Table::Cell quantityCell(std::optional<double> value, const QString& unit, const QString& doubt)
{
    Table::Cell cell = quantityCell(value, unit);
    cell.text = markedIfIncomplete(cell.text, value ? doubt : QString());
    cell.isIncomplete = !doubt.isEmpty();
    return cell;
}

QString kilowattHoursText(const Figure& figure)
{
    const double kilowattHours = figure.value.value_or(0) / joulesPerKwh;
    if (figure.unit != u"J" || !(kilowattHours >= 0.1))
        return {};
    return quantityText(kilowattHours, u"kWh"_s);
}

QString figureText(const Figure& figure)
{
    const QString text = quantityText(figure.value, figure.unit);
    const QString kilowattHours = kilowattHoursText(figure);
    return kilowattHours.isEmpty() ? text : u"%1 (%2)"_s.arg(text, kilowattHours);
}

Table::Cell figureCell(const Figure& figure)
{
    Table::Cell cell = quantityCell(figure.value, figure.unit, figure.doubt);
    if (figure.value)
        cell.text = markedIfIncomplete(figureText(figure), figure.doubt);
    return cell;
}

QString markedIfIncomplete(const QString& text, const QString& doubt)
{
    return doubt.isEmpty() ? text : text + u" (incomplete)"_s;
}

QString incompleteText(const QString& subject, const Completeness& completeness)
{
    return completeness.timeDoubt.isEmpty()
               ? u"The energy of %1 is incomplete: %2."_s.arg(subject, completeness.energyDoubt)
               : u"The figures of %1 are incomplete: %2."_s.arg(subject, completeness.timeDoubt);
}

} // namespace hws
