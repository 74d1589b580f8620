#include "core/workspace/heatmap/labels.h"

#include "core/workspace/heatmap/subjects.h"

#include <cmath>

namespace hws {
namespace {

/// "POSIX reads and writes"
QString trafficText(const HeatmapOptions& options)
{
    return layersText(options.layers.value_or(HeatmapOptions::Layers::Posix)) + u' ' +
           operationsText(options.operations);
}

double binWidth(const Heatmap& heatmap)
{
    return heatmap.timeRange().span() / double(heatmap.columnCount());
}

QString subjectTitle(const Catalog& catalog, const QString& what)
{
    const auto metric = std::ranges::find(catalog.metrics, what, &Catalog::Metric::name);
    return metric == catalog.metrics.end() ? what : metric->title;
}

/// "SM clock" keeps its capitals.
QString insideSentence(QString title)
{
    if (title.size() > 1 && title.at(1).isLower())
        title[0] = title.at(0).toLower();
    return title;
}

} // namespace

QString layersText(HeatmapOptions::Layers layers)
{
    return QStringList{u"POSIX"_s, u"MPI-IO"_s, u"POSIX plus MPI-IO"_s, u"STDIO"_s}.at(int(layers));
}

QString operationsText(HeatmapOptions::Operations operations)
{
    return QStringList{u"reads"_s, u"writes"_s, u"reads and writes"_s}.at(int(operations));
}

QString measureText(const Catalog& catalog, const QString& what, bool isIo, const QString& unit,
                    HeatmapOptions::Cell cell)
{
    if (isIo)
        return what == ioBytesSubject ? u"Bytes"_s : u"Operations"_s;
    const QString measure = QStringList{u"Mean "_s, u"Maximum "_s, u"Minimum "_s, u"Sum of "_s}.at(int(cell)) +
                            insideSentence(subjectTitle(catalog, what));
    return unit.isEmpty() ? measure : u"%1 [%2]"_s.arg(measure, unit);
}

void labelHeatmap(Heatmap& heatmap, const HeatmapOptions& options, const QString& runs, const Catalog& catalog)
{
    heatmap.title = u"%1  —  %2"_s.arg(runs, heatmap.isIo ? trafficText(options) : subjectTitle(catalog, heatmap.what));
    heatmap.fileStem = safeFileStem(u"heatmap_%1_%2"_s.arg(runs, heatmap.what));
    heatmap.xLabel = u"%1, bins of %2 %3"_s.arg(catalog.timeAxis.title(), QString::number(binWidth(heatmap), 'g', 4),
                                                heatmap.isTimed ? u"s"_s : u"samples"_s);
    heatmap.valueLabel = measureText(catalog, heatmap.what, heatmap.isIo, heatmap.unit, options.cell) +
                         (heatmap.isDifference ? u", difference"_s : QString());
    if (options.sortByDeviation)
        heatmap.yLabel += u", by deviation"_s;
}

QString heatmapBinText(const Heatmap& heatmap, size_t column)
{
    const int decimals = int(std::clamp(1 - std::floor(std::log10(binWidth(heatmap))), 0.0, 9.0));
    return (heatmap.isTimed ? u"%1 to %2 s"_s : u"samples %1 to %2"_s)
        .arg(fixedNumber(heatmap.xEdges[column], decimals), fixedNumber(heatmap.xEdges[column + 1], decimals));
}

QString heatmapCellText(const Heatmap& heatmap, size_t row, size_t column)
{
    const double value = heatmap.cell(row, column);
    QString valueText = quantityText(value, heatmap.unit);
    if (std::isnan(value))
        valueText = heatmap.isDifference ? u"Not in both runs"_s : u"No samples"_s;
    else if (heatmap.what == ioOperationsSubject && heatmap.isIo)
        valueText = countText(qint64(value), u"operation"_s);

    const QString rowName = heatmap.rowsAreRanks ? u"Rank "_s : QString();
    return u"%1%2, %3\n%4"_s.arg(rowName, heatmap.rows[row].label, heatmapBinText(heatmap, column), valueText);
}

} // namespace hws
