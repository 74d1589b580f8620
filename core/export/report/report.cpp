#include "core/export/report/report.h"

#include "core/export/report/page_html.h"
#include "core/export/report/payload.h"
#include "core/export/report/report_size.h"
#include "core/export/report/timeline_payload.h"
#include "core/model/parallel.h"
#include "core/sheets/ledger/ledger_boxes.h"
#include "core/sheets/tab_plan.h"
#include "core/workspace/presentation.h"

#include <QDir>
#include <QFileInfo>
#include <QIODevice>

namespace hws {
namespace {

QString defaultReportTitle(const Workspace& workspace)
{
    const QString lone =
        workspace.name.isEmpty() ? QFileInfo(workspace.sourcePaths().value(0)).fileName() : workspace.name;
    return u"hws Report: "_s + (workspace.isComparison() ? titleOfRuns(workspace) : lone);
}

/// Checks come first, so that a report that cannot be written costs no work.
void refuseTooManySamples(const Workspace& workspace)
{
    qsizetype bytes = 0;
    for (const OpenRun& open : workspace.runs) {
        for (const Sampler& sampler : open.run->samplers)
            bytes += leastReportBytes(sampler);
    }
    if (isTooLargeForReport(bytes))
        throw reportTooLarge(bytes);
}

/// 0 where an I/O trace may be the bulk of the report.
size_t seriesCount(const Workspace& workspace)
{
    size_t count = 0;
    for (const OpenRun& open : workspace.runs) {
        if (open.run->io)
            return 0;
        for (const Sampler& sampler : open.run->samplers)
            count += sampler.series.size();
    }
    return count;
}

void writeWarnings(JsonWriter& json, const PayloadSource& source)
{
    std::vector<Warning> warnings;
    for (const OpenRun& run : source.workspace.runs)
        std::ranges::copy(run.summary->warnings, std::back_inserter(warnings));
    std::ranges::copy(source.catalog.warnings, std::back_inserter(warnings));
    for (Warning warning : source.workspace.leftOut) {
        warning.file = QFileInfo(QDir::cleanPath(warning.file)).fileName();
        warnings.push_back(std::move(warning));
    }
    QStringList texts;
    for (const Warning& warning : foldedAcrossFiles(warnings))
        texts.append(warning.text());
    texts.removeDuplicates();
    source.text.write(json, "warnings", texts);
}

/// Both write their keys at once. Each writes at least one.
QByteArray objectOfHalves(const std::function<void(JsonWriter&)>& first, const std::function<void(JsonWriter&)>& second)
{
    std::array<QByteArray, 2> halves;
    parallelFor(halves.size(), [&](size_t half) {
        JsonWriter json(JsonWriter::Style::Compact);
        (half == 0 ? first : second)(json.beginObject());
        halves.at(half) = json.endObject().take();
    });
    halves[0].back() = ',';
    return std::move(halves[0].append(QByteArrayView(halves[1]).sliced(1)));
}

} // namespace

qsizetype Report::size() const
{
    qsizetype bytes = 0;
    for (const QByteArray& piece : pieces)
        bytes += piece.size();
    return bytes;
}

void Report::writeTo(QIODevice& output) const
{
    for (const QByteArray& piece : pieces) {
        if (output.write(piece) != piece.size())
            return;
    }
}

Report renderReport(const Workspace& whole, const ReportOptions& options)
{
    const Workspace withoutRuns;
    const Workspace& workspace = options.hasOnlyFleet ? withoutRuns : whole;
    if (options.maxPoints == 0)
        refuseTooManySamples(workspace);
    const Catalog catalog = buildCatalog(workspace);
    const QStringList tabs = options.hasOnlyFleet ? QStringList{fleetTab} : leadingTabs(workspace, catalog);
    const Sheet fleet = tabs.contains(fleetTab) ? fleetSheet(whole) : Sheet();
    const PageText text(workspace);
    const TimelinePayload timeline(text.workspace(), catalog);
    const SampleBlocks samples =
        encodeSamples(workspace, timeline.derivedSamplers(), static_cast<size_t>(options.maxPoints));

    const PayloadSource source{workspace, catalog, samples, text, options.limits};
    const QString title = options.title.value_or(defaultReportTitle(whole));

    const auto writeCharts = [&](JsonWriter& json) {
        json.field("title", title).field("subtitle", runsAndDevicesText(whole)).field("tabs", tabs);
        json.field("formatVersion", dataFormatVersion).field("maxPoints", samples.isReduced() ? options.maxPoints : 0);
        writeWarnings(json, source);
        writeCatalogPayload(json, source);
    };
    const auto writeTabs = [&](JsonWriter& json) {
        writeViewPayload(json, source);
        writeSheetPayload(json, source, fleet);
        writeHeatmapPayload(json, source);
        timeline.write(json, source);
        writeStatePayload(json, source);
    };
    Report report{pageHtml(title, objectOfHalves(writeCharts, writeTabs), samples.blocks)};
    report.warnings = reportSizeWarnings(report.size(), seriesCount(workspace));
    return report;
}

} // namespace hws
