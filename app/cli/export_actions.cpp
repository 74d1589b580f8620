#include "app/cli/export_actions.h"

#include "app/cli/action_table.h"
#include "app/cli/memory.h"
#include "app/cli/terminal.h"
#include "core/export/trace_data.h"
#include "core/export/wide_table.h"
#include "core/readers/read_runs.h"
#include "core/sheets/figure_boxes.h"
#include "core/sheets/sheet_data.h"
#include "core/workspace/charts/custom_plots.h"
#include "core/workspace/output/output_file.h"
#include "core/workspace/settings/table.h"

#include <QDir>
#include <QSet>

namespace hws::cli {
namespace {

/// "runs/a.yaml" gives "runs/a_report.html", and the folder "runs/" gives "runs_report.html".
QString defaultReportPath(const QString& firstInput)
{
    QString stem = withoutCompressionSuffix(firstInput);
    const QFileInfo file(stem);
    if (firstInput == standardInputPath)
        stem = labelOfPath(firstInput);
    else if (QFileInfo(firstInput).isDir() && (firstInput.endsWith(u'.') || firstInput.endsWith(u"./")))
        stem = QDir(firstInput).absolutePath();
    else if (QFileInfo(firstInput).isDir())
        stem = QDir::cleanPath(firstInput);
    else if (!file.completeBaseName().isEmpty())
        stem.chop(file.fileName().size() - file.completeBaseName().size());
    return stem + u"_report.html"_s;
}

/// Some file systems ignore letter case, so names differ by more than that.
class UniqueNames
{
public:
    QString take(const QString& stem)
    {
        QString name = stem;
        for (int repeat = 2; m_taken.contains(name.toLower()); ++repeat)
            name = stem + u'_' + QString::number(repeat);
        m_taken.insert(name.toLower());
        return name;
    }

private:
    QSet<QString> m_taken;
};

struct PlotFile {
    QString stem;
    std::function<void(QIODevice&)> write;
};

PlotFile boxFile(const QString& stem, const Box& box, const Options& options, const ImageWriters& images)
{
    return {stem, [box, image = options.image(), &images](QIODevice& file) {
                if (image)
                    images.box(box, *image, file);
                else
                    file.write(boxCsv(box));
            }};
}

std::vector<PlotFile> figureFiles(const Options& options, const Workspace& workspace, const Catalog& catalog,
                                  const ImageWriters& images)
{
    std::vector<PlotFile> files;
    QStringList names;
    for (const QString& name : options.settings.values(setting::figure))
        names << name;
    names.removeDuplicates();
    for (const QString& name : std::as_const(names)) {
        if (name != u"timeline")
            files.push_back(boxFile(name, namedFigure(workspace, catalog, name), options, images));
        else if (StackedFigure figure = timelineFigure(workspace, catalog); !figure.panels.empty())
            files.push_back({name, [figure, image = options.image(), &images](QIODevice& file) {
                                 if (image)
                                     images.figure(figure, *image, file);
                                 else
                                     file.write(figureCsv(figure));
                             }});
        else
            throw Error(options.inputs.first(), 0, u"there is no sampled series for a timeline; try --figure phases"_s);
    }
    return files;
}

std::vector<PlotFile> chartFiles(const Options& options, const Workspace& workspace, const Catalog& catalog,
                                 const ImageWriters& images)
{
    const Visibility visibility = Visibility::of(workspace, catalog);
    std::vector<PlotFile> files;
    const auto add = [&](const Plot& plot) {
        files.push_back({plot.fileStem, [&, plot, zoom = PlotZoom{.x = workspace.zoom}](QIODevice& file) {
                             if (const std::optional<ImageOptions> image = options.image())
                                 images.plot(plot, zoom, *image, file);
                             else
                                 file.write(options.format == Format::Json ? plotJson(plot, zoom)
                                                                           : plotCsv(plot, zoom));
                         }});
    };
    for (size_t chart = 0; chart < catalog.charts.size(); ++chart) {
        if (visibility.shows(catalog.charts[chart]))
            add(chartPlot(workspace, catalog, chart));
    }
    for (size_t position = 0; position < workspace.customPlots.size(); ++position) {
        const CustomPlot& custom = workspace.customPlots[position];
        if (custom.series.empty() || !isShown(workspace, catalog, visibility, custom))
            continue;
        const Plot plot = customPlot(workspace, catalog, custom, position);
        if (custom.against.isEmpty() || options.format == Format::Json)
            add(plot);
        else
            files.push_back(boxFile(
                plot.fileStem, seriesAgainstSeries(plot, custom.against, workspace.zoom.value_or(catalog.timeRange)),
                options, images));
    }
    return files;
}

} // namespace

void exportHtml(const Options& options, Workspace workspace)
{
    const Report report = renderReport(workspace, options.report());
    printWarnings(report.warnings);
    Options target = options;
    if (options.settings.value(setting::output).isEmpty())
        target.settings.set(setting::output, {defaultReportPath(options.inputs.first())});
    // The file's cache then takes the pages of the samples. Fresh ones count against a job's memory, and in a virtual
    // machine they are five times as slow to fill.
    target.inputs += workspace.sourcePaths();
    workspace.runs.clear();
    returnFreedMemory();
    writeResult(target, workspace, [&](QIODevice& output) { report.writeTo(output); });
    if (!writesToStdout(target))
        printOutput(
            u"Report written to: %1  (%2 KB)\n"_s
                .arg(printable(target.settings.value(setting::output)), QString::number((report.size() + 512) / 1024))
                .toUtf8());
}

void exportSamples(const Options& options, const Workspace& workspace, const Catalog& catalog)
{
    const auto write = options.settings.has(setting::wide) ? writeWideTable : writeSampleTable;
    writeResult(options, workspace, [&](QIODevice& output) { write(workspace, catalog, output); });
}

void exportTrace(const Options& options, const Workspace& workspace, const Catalog& catalog)
{
    const TraceClock clock = options.settings.has(setting::unixTime) ? TraceClock::Unix : TraceClock::SharedAxis;
    writeResult(options, workspace, [&](QIODevice& output) { writeChromeTrace(workspace, catalog, clock, output); });
}

void exportPlots(const Options& options, const Workspace& workspace, const Catalog& catalog, const ImageWriters& images)
{
    const std::vector<PlotFile> plots =
        (options.settings.has(setting::figure) ? figureFiles : chartFiles)(options, workspace, catalog, images);
    if (plots.empty())
        throw Error(options.inputs.first(), 0, u"there is no sampled series to plot; try --summary"_s);
    const QDir folder(options.actionValue);
    requireUtf8Path(options.actionValue);
    if (!folder.mkpath(u"."_s))
        throw Error(options.actionValue, 0, u"the folder cannot be made; check the path and its permissions"_s);

    FileBatch files(inputPaths(options, workspace));
    UniqueNames names;
    for (const PlotFile& plot : plots)
        files.write(folder.filePath(names.take(plot.stem) + u'.' + formatName(options.format)), plot.write);
    files.commit();
    printOutput(
        u"%1 written to: %2\n"_s.arg(countText(std::ssize(plots), u"file"_s), printable(options.actionValue)).toUtf8());
}

} // namespace hws::cli
