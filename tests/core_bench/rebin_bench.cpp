// Usage: rebin-bench FILE. Prints how long the file takes to load, and its heatmap to be binned again after a zoom.

#include "core/analysis/statistics/median.h"
#include "core/workspace/heatmap/picture.h"

#include <QElapsedTimer>
#include <QFile>

#include <cstdio>

namespace {

double millisecondsOf(const QElapsedTimer& timer)
{
    return double(timer.nsecsElapsed()) / 1e6;
}

void measure(const QString& path)
{
    using namespace hws;
    constexpr int fittingBins = 1000;
    constexpr int zooms = 21;

    QElapsedTimer timer;
    timer.start();
    const LoadResult loaded = loadPaths({path});
    if (!loaded.errors.empty())
        throw Error(loaded.errors.front().text());
    Workspace workspace;
    workspace.addRuns(withSummaries(loaded.runs));
    const Catalog catalog = buildCatalog(workspace);
    const double load = millisecondsOf(timer);

    // Each zoom keeps most of the run in view, which is the dearest case.
    Values rebins;
    for (int zoom = 1; zoom <= zooms; ++zoom) {
        const double margin = catalog.timeRange.span() * zoom / 400;
        workspace.zoom = Range{catalog.timeRange.low + margin, catalog.timeRange.high - margin};
        timer.restart();
        if (colorPositions(buildHeatmap(workspace, catalog, fittingBins), 0).empty())
            throw Error(u"the heatmap has no cells"_s);
        rebins.push_back(millisecondsOf(timer));
    }
    std::printf("load_ms %.3f\nrebin_ms %.3f\n", load, median(rebins));
}

} // namespace

int main(int argc, char** argv)
{
    if (argc != 2) {
        std::fputs("usage: rebin-bench FILE\n", stderr);
        return 2;
    }
    try {
        measure(QFile::decodeName(argv[1]));
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
    return 0;
}
