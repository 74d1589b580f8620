#include "core/workspace/heatmap/picture.h"

#include <cmath>
#include <deque>
#include <limits>

namespace hws {
namespace {

/// For each row, the row within `reach` that has the highest score; the row itself wins a tie.
std::vector<size_t> mostStrikingRows(const Values& scores, size_t reach)
{
    std::vector<size_t> chosen(scores.size());
    std::deque<size_t> candidates;
    size_t next = 0;
    for (size_t row = 0; row < scores.size(); ++row) {
        for (; next < scores.size() && next <= row + reach; ++next) {
            while (!candidates.empty() && scores[candidates.back()] <= scores[next])
                candidates.pop_back();
            candidates.push_back(next);
        }
        while (candidates.front() + reach < row)
            candidates.pop_front();
        chosen[row] = scores[candidates.front()] > scores[row] ? candidates.front() : row;
    }
    return chosen;
}

void amplifyColumn(const Heatmap& heatmap, size_t column, size_t reach, std::vector<float>& positions)
{
    const size_t columns = heatmap.columnCount();
    const double usual = heatmap.isIo || heatmap.isDifference ? 0 : heatmap.band.median[column];
    Values scores(heatmap.rows.size());
    std::vector<float> own(heatmap.rows.size());
    for (size_t row = 0; row < scores.size(); ++row) {
        const double value = heatmap.cell(row, column);
        scores[row] = heatmap.isEmpty(value) ? -1 : std::abs(value - usual);
        own[row] = positions[row * columns + column];
    }
    const std::vector<size_t> chosen = mostStrikingRows(scores, reach);
    for (size_t row = 0; row < scores.size(); ++row)
        positions[row * columns + column] = own[chosen[row]];
}

QStringList bytePrefixes()
{
    return {{}, u"Ki"_s, u"Mi"_s, u"Gi"_s, u"Ti"_s, u"Pi"_s};
}

} // namespace

ColorMap heatmapColorMap(const Heatmap& heatmap, const HeatmapOptions& options)
{
    const std::optional<ColorMap> chosen = findColorMap(options.colorMap);
    if (heatmap.isDifference)
        return divergingColorMap();
    return chosen ? *chosen : findColorMap(colorMapNames().first()).value_or(divergingColorMap());
}

std::vector<float> colorPositions(const Heatmap& heatmap, int amplify)
{
    std::vector<float> positions(heatmap.cells.size(), std::numeric_limits<float>::quiet_NaN());
    if (!heatmap.valueRange)
        return positions;
    const Range scale = *heatmap.valueRange;
    for (size_t index = 0; index < positions.size(); ++index) {
        const double value = heatmap.cells[index];
        if (!heatmap.isEmpty(value))
            positions[index] = float(scale.span() > 0 ? (value - scale.low) / scale.span() : 0.5);
    }
    for (size_t column = 0; amplify > 0 && column < heatmap.columnCount(); ++column)
        amplifyColumn(heatmap, column, size_t(amplify), positions);
    return positions;
}

QString shortCellText(const Heatmap& heatmap, double value)
{
    if (heatmap.isEmpty(value))
        return {};
    const bool isBytes = heatmap.unit == u"B" || heatmap.unit == u"MiB";
    if (heatmap.unit == u"MiB")
        value *= 1024 * 1024;
    const QStringList prefixes = isBytes ? bytePrefixes() : QStringList{{}, u"k"_s, u"M"_s, u"G"_s, u"T"_s, u"P"_s};
    qsizetype prefix = 0;
    // Four digits still fit, and keep a clock or a count exact.
    if (std::abs(value) < (isBytes ? 999.5 : 9999.5))
        return (std::abs(value) < 99.95 ? QString::number(value, 'g', 3) : QString::number(value, 'f', 0)) +
               (isBytes ? u"B"_s : QString());
    for (; std::abs(value) >= 999.5 && prefix + 1 < prefixes.size(); ++prefix)
        value /= isBytes ? 1024 : 1000;
    return QString::number(value, 'g', 3) + prefixes[prefix];
}

ValueScale valueScale(const Heatmap& heatmap)
{
    ValueScale scale{.title = heatmap.valueLabel};
    if (heatmap.unit != u"B" || !heatmap.valueRange)
        return scale;
    const double largest = std::max(-heatmap.valueRange->low, heatmap.valueRange->high);
    const QStringList prefixes = bytePrefixes();
    qsizetype prefix = 0;
    for (; largest >= 1024 * scale.divisor && prefix + 1 < prefixes.size(); ++prefix)
        scale.divisor *= 1024;
    if (prefix > 0)
        scale.title = withUnit(scale.title.remove(u" [B]"_s), prefixes[prefix] + u'B');
    return scale;
}

} // namespace hws
