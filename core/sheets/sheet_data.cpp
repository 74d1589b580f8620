#include "core/sheets/sheet_data.h"

#include "core/workspace/output/csv.h"

namespace hws {
namespace {

QByteArray csvLine(const QByteArrayList& cells)
{
    return cells.join(',') + '\n';
}

bool isIncompleteRow(const Table::Row& row)
{
    return std::ranges::any_of(row.cells, &Table::Cell::isIncomplete);
}

QByteArray barsCsv(const Bars& bars)
{
    QByteArray rows = csvLine({"category", "series", csvText(bars.axisTitle), "low", "high", "shown"});
    for (qsizetype category = 0; category < bars.categories.size(); ++category) {
        for (const Bars::Group& group : bars.groups) {
            const Bars::Bar& bar = group.bars[size_t(category)];
            rows += csvLine({csvText(bars.categories[category]), csvText(group.label), csvNumber(bar.value),
                             bar.whisker ? csvNumber(bar.whisker->low) : QByteArray(),
                             bar.whisker ? csvNumber(bar.whisker->high) : QByteArray(), csvText(bar.text)});
        }
    }
    return rows;
}

QByteArray scatterCsv(const Scatter& scatter)
{
    bool hasIntervals = false;
    bool hasRuns = false;
    for (const Scatter::Trace& trace : scatter.traces) {
        for (const Scatter::Point& point : trace.points) {
            hasIntervals |= point.yInterval.has_value();
            hasRuns |= !point.run.isEmpty();
        }
    }
    QByteArrayList heading{"series", "label", csvText(scatter.xTitle), csvText(scatter.yTitle)};
    if (hasIntervals)
        heading << "x_low" << "x_high" << "y_low" << "y_high";
    if (hasRuns)
        heading << "run";
    QByteArray rows = csvLine(heading);
    for (const Scatter::Trace& trace : scatter.traces) {
        for (const Scatter::Point& point : trace.points) {
            QByteArrayList cells{csvText(trace.label), csvText(point.label), csvNumber(point.x), csvNumber(point.y)};
            for (const std::optional<Range>& interval : {point.xInterval, point.yInterval}) {
                if (hasIntervals)
                    cells << (interval ? csvNumber(interval->low) + ',' + csvNumber(interval->high) : QByteArray(","));
            }
            if (hasRuns)
                cells << csvText(point.run);
            rows += csvLine(cells);
        }
    }
    return rows;
}

QString copiedCell(const Table::Cell& cell, bool isPlainNumber)
{
    if (isPlainNumber)
        return QString::fromLatin1(csvNumber(cell.value));
    // It begins with our own number, so a leading sign is no formula and needs no guard.
    return cell.value ? cell.text.simplified() : clipboardCell(cell.text);
}

QString copiedInterval(const std::optional<Range>& interval)
{
    return QString::fromLatin1(interval ? csvNumber(interval->low) + '\t' + csvNumber(interval->high)
                                        : QByteArray("\t"));
}

} // namespace

std::vector<std::optional<QString>> columnUnits(const Table& table)
{
    std::vector<std::optional<QString>> units(size_t(table.columns.size()));
    for (size_t column = 0; column < units.size(); ++column) {
        std::set<QString> found;
        for (const Table::Row& row : table.rows) {
            if (column < row.cells.size() && row.cells[column].value)
                found.insert(row.cells[column].unit);
        }
        if (found.size() == 1)
            units[column] = *found.begin();
    }
    return units;
}

std::vector<std::optional<QString>> intervalUnits(const Table& table)
{
    std::vector<std::optional<QString>> units(size_t(table.columns.size()));
    for (const Table::Row& row : table.rows) {
        for (size_t column = 0; column < row.cells.size(); ++column) {
            if (row.cells[column].interval)
                units[column] = row.cells[column].unit;
        }
    }
    return units;
}

QString tableText(const Table& table, const std::vector<size_t>& rows)
{
    const std::vector<std::optional<QString>> units = columnUnits(table);
    const std::vector<std::optional<QString>> intervals = intervalUnits(table);
    const bool hasIncomplete = std::ranges::any_of(table.rows, isIncompleteRow);
    QStringList line;
    for (size_t column = 0; const QString& name : table.columns) {
        line << clipboardCell(withUnit(name, units[column].value_or(QString())));
        if (const std::optional<QString>& unit = intervals[column++])
            line << clipboardCell(withUnit(name + u", low"_s, *unit))
                 << clipboardCell(withUnit(name + u", high"_s, *unit));
    }
    QString text = line.join(u'\t') + (hasIncomplete ? u"\tComplete\n"_s : u"\n"_s);
    for (const size_t row : rows) {
        line.clear();
        for (size_t column = 0; const Table::Cell& cell : table.rows[row].cells) {
            line << copiedCell(cell, units[column].has_value());
            if (intervals[column++])
                line << copiedInterval(cell.interval);
        }
        if (hasIncomplete)
            line << (isIncompleteRow(table.rows[row]) ? u"no"_s : u"yes"_s);
        text += line.join(u'\t') + u'\n';
    }
    return text;
}

QByteArray boxCsv(const Box& box)
{
    QByteArray rows;
    if (const auto* bars = std::get_if<Bars>(&box.content))
        return barsCsv(*bars);
    if (const auto* timeline = std::get_if<Timeline>(&box.content)) {
        rows = "phase,start_s,end_s\n";
        for (const Timeline::Row& row : timeline->rows) {
            for (const Timeline::Stretch& stretch : row.stretches)
                rows += csvLine({csvText(row.label), csvNumber(stretch.time.low), csvNumber(stretch.time.high)});
        }
    }
    if (const auto* scatter = std::get_if<Scatter>(&box.content))
        return scatterCsv(*scatter);
    return rows;
}

} // namespace hws
