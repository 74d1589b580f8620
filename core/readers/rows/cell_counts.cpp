#include "core/readers/rows/cell_counts.h"

#include "core/readers/text_scan.h"
#include "core/readers/units.h"

#include <QRegularExpression>

#include <map>

namespace hws {
namespace {

using RowsOfOneCount = std::vector<const Cells*>;

/// What the cells in one place of the rows are like. Empty ones are neither numbers nor text.
struct CellTraits {
    bool isNumber = false;
    bool isText = false;
    bool varies = false;
    double largest = 0;
    QString unit;
};

/// What a name allows below it.
struct NameTraits {
    bool needsNumber = false;
    bool needsText = false;
    bool isLimit = false;
    bool isAboutPower = false;
    QString unit;
};

std::vector<CellTraits> studyCells(const RowsOfOneCount& rows)
{
    std::vector<CellTraits> places(rows.empty() ? 0 : rows.front()->size());
    for (size_t place = 0; place < places.size(); ++place) {
        CellTraits& traits = places[place];
        qint64 lead = 0;
        for (const Cells* row : rows) {
            const std::string_view cell = (*row)[place];
            traits.varies |= cell != (*rows.front())[place];
            if (const std::optional<NumberCell> number = parseNumberCell(cell, '.')) {
                ++lead;
                traits.largest = std::max(traits.largest, number->value);
                traits.unit = scan::toText(number->suffix).trimmed();
            } else if (!isMissingMark(cell)) {
                --lead;
            }
        }
        traits.isNumber = lead > 0;
        traits.isText = lead < 0;
    }
    return places;
}

/// `wholeRows` have a cell for each name.
std::vector<NameTraits> studyNames(const std::vector<Field>& fields, const RowsOfOneCount& wholeRows)
{
    static const QRegularExpression measured(u"temp|util|clock|freq|volt"_s, QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression worded(u"(event|label|notes?|comment|phase|marker|tag|name)$"_s,
                                           QRegularExpression::CaseInsensitiveOption);
    const std::vector<CellTraits> below = studyCells(wholeRows);
    std::vector<NameTraits> names;
    for (const Field& field : fields) {
        const QString unit = unitOfField(field);
        const bool isText = below.empty() ? field.name.contains(worded) : below[names.size()].isText;
        names.push_back({.needsNumber = !isText && (isKnownUnit(unit) || field.name.contains(measured)),
                         .needsText = isText,
                         .isLimit = isNamedAsLimit(field),
                         .isAboutPower = isAboutPower(field),
                         .unit = unitSymbol(unit)});
    }
    return names;
}

bool fitsUnder(const CellTraits& cells, const NameTraits& name)
{
    constexpr double mostDegreesOrPercent = 150;
    if (!cells.isNumber)
        return !cells.isText || !name.needsNumber;
    if (name.needsText || (name.isLimit && cells.varies))
        return false;
    if (isKnownUnit(cells.unit) && isKnownUnit(name.unit))
        return scaleBetween(cells.unit, name.unit).has_value();
    if (unitScale(cells.unit, u"W"))
        return name.isAboutPower;
    return cells.largest <= mostDegreesOrPercent || (name.unit != u"°C" && name.unit != u"%");
}

/// No cell can be lacking or extra before the last meter, since the cells from there on would not fit their names.
bool keepsMetersInPlace(const std::vector<CellTraits>& cells, const std::vector<NameTraits>& names, size_t lastMeter)
{
    if (lastMeter >= cells.size() || !fitsUnder(cells[lastMeter], names[lastMeter]))
        return false;
    const auto fitFrom = [&](size_t cell, size_t name) {
        for (; cell < cells.size() && name < names.size(); ++cell, ++name) {
            if (!fitsUnder(cells[cell], names[name]))
                return false;
        }
        return true;
    };
    for (size_t lacking = 1; cells.size() + lacking <= names.size(); ++lacking) {
        if (fitFrom(lastMeter, lastMeter + lacking))
            return false;
    }
    for (size_t extra = 1; names.size() + extra <= cells.size(); ++extra) {
        const bool losesUnit = !cells[lastMeter].unit.isEmpty() && cells[lastMeter + extra].unit.isEmpty();
        if (!losesUnit && fitFrom(lastMeter + extra, lastMeter))
            return false;
    }
    return true;
}

/// Where the last column is mostly empty, a row that a stray separator has shifted would pass for a padded one.
void takePaddingOff(Header& header, std::vector<Cells>& rows)
{
    const size_t names = header.fields.size();
    std::map<size_t, size_t> endingEmpty;
    for (const Cells& row : rows) {
        if (names > 0 && row.size() >= names && row[names - 1].empty())
            ++endingEmpty[row.size()];
    }
    for (const auto& [count, number] : endingEmpty) {
        if (number * 2 > rows.size())
            header.mostPaddedCells = count;
    }
    for (Cells& row : rows) {
        while (row.size() > names && row.size() <= header.mostPaddedCells && row.back().empty())
            row.pop_back();
    }
}

} // namespace

void chooseCellCounts(Header& header, std::vector<Cells>& rows, const LogOptions& options)
{
    // Fewer rows of some length are damaged ones.
    constexpr size_t fewestOfALayout = 3;
    takePaddingOff(header, rows);
    const size_t names = header.cellCount = header.fields.size();
    std::map<size_t, RowsOfOneCount> rowsByCount;
    for (const Cells& row : rows) {
        if (!row.empty())
            rowsByCount[row.size()].push_back(&row);
    }
    const RowsOfOneCount wholeRows = std::exchange(rowsByCount[names], {});
    rowsByCount.erase(names);
    if (rowsByCount.empty())
        return;

    const std::vector<size_t> meters = possibleMeters(header.fields, options);
    const std::vector<NameTraits> nameTraits = studyNames(header.fields, wholeRows);
    const auto usual = std::ranges::max_element(rowsByCount, {}, [](const auto& each) { return each.second.size(); });
    const bool areRowsWhole = wholeRows.size() >= std::min(fewestOfALayout, usual->second.size());
    for (const auto& [count, ofCount] : rowsByCount) {
        const bool isUsual = !areRowsWhole && count == usual->first;
        if (!isUsual && ofCount.size() < fewestOfALayout)
            continue;
        const bool isSafe =
            !meters.empty() && keepsMetersInPlace(studyCells(ofCount), nameTraits, std::ranges::max(meters));
        if (isSafe)
            header.otherCellCounts.push_back(count);
        // Without a meter, nothing checks the other lengths, and the commonest is taken.
        const bool isCommonest = meters.empty() && count == usual->first && ofCount.size() > wholeRows.size();
        if (isCommonest || (isUsual && (!isSafe || count < names))) {
            header.cellCount = count;
            header.mayBeShifted = !isSafe && !meters.empty();
        }
    }
}

} // namespace hws
