#include "core/export/stacked_figure.h"

#include "core/workspace/charts/plot_geometry.h"
#include "core/workspace/output/csv.h"

#include <cmath>

namespace hws {
namespace {

StackedFigure emptyFigure(const Workspace& workspace, const Catalog& catalog, const QString& fileStem)
{
    QStringList names;
    for (const ComparedSide& side : sidesOf(workspace).sides)
        names << side.spokenName();
    return {listText(names, 3),
            fileStem,
            catalog.timeAxis.title(),
            widened(workspace.zoom.value_or(catalog.timeRange)),
            phaseLanes(workspace, catalog.timeAxis),
            workspace.notes,
            {},
            {},
            !catalog.timeAxis.countUnit().isEmpty()};
}

void appendPanelRows(QByteArray& rows, const StackedFigure::Panel& panel, Range shown)
{
    for (const TrackLine& line : panel.content.lines) {
        const Series& series = *line.curve.series;
        const Sampler& sampler = *line.curve.sampler;
        const QByteArray prefix =
            csvText(panel.title) + ',' + csvText(panel.owner) + ',' + csvText(line.curve.label) + ',';
        forEachSample(sampler.times, series.values, 0, sampler.times.size(),
                      [&](size_t sample, double time, double value) {
                          if (!shown.contains(time + line.curve.offset) || std::isnan(value))
                              return;
                          rows += prefix + csvNumber(time + line.curve.offset) + ',' +
                                  (series.isState() ? csvText(series.states[qsizetype(value)]) : csvNumber(value));
                          rows += line.hasBand() ? ',' + csvNumber(sampler.series[1].values[sample]) + ',' +
                                                       csvNumber(sampler.series[2].values[sample]) + '\n'
                                                 : QByteArray(",,\n");
                      });
    }
}

} // namespace

QString trackZoomKey(const Track& track)
{
    return u"track "_s + track.id;
}

StackedFigure timelineFigure(const Workspace& workspace, const Catalog& catalog)
{
    constexpr size_t mostPanels = 24;
    constexpr double usualHeight = 96;
    StackedFigure figure = emptyFigure(workspace, catalog, u"timeline"_s);
    const std::vector<Track> tree = trackTree(workspace, catalog, Visibility::of(workspace, catalog));
    const TrackContents contents(workspace, catalog);
    for (const TrackRow& row : trackRows(tree, workspace.tracks)) {
        if (row.track->isLow())
            continue;
        TrackContent content = contents.of(*row.track);
        const auto zoom = workspace.ownZooms.find(trackZoomKey(*row.track));
        const QString title = withUnit(row.track->title, content.unit);
        const auto height = workspace.tracks.heights.find(row.track->id);
        (figure.panels.size() < mostPanels ? figure.panels : figure.overflow)
            .push_back(
                {title, row.track->kind == Track::Kind::Metric ? row.track->owner : QString(), std::move(content),
                 zoom == workspace.ownZooms.end() ? std::nullopt : zoom->second.y,
                 height == workspace.tracks.heights.end() ? 1 : std::clamp(height->second / usualHeight, 0.5, 6.0)});
    }
    return figure;
}

StackedFigure chartsFigure(const Workspace& workspace, const Catalog& catalog, const std::vector<Plot>& plots)
{
    StackedFigure figure = emptyFigure(workspace, catalog, u"charts"_s);
    for (const Plot& plot : plots) {
        for (const bool isRight : {false, true}) {
            StackedFigure::Panel panel{isRight ? plot.rightAxisTitle.value_or(QString()) : plot.axisTitle,
                                       plot.shape == Plot::Shape::Custom ? plot.heading
                                                                         : plot.heading.section(u" · "_s, 0, -2)};
            panel.content.isState = plot.isState;
            for (Curve curve : plot.curves) {
                curve.label = plot.shape == Plot::Shape::Single ? QString() : curve.label;
                const LineKey key{plot.isState ? QString() : curve.label, curve.color, curve.dash};
                if (std::exchange(curve.isOnRightAxis, false) == isRight)
                    panel.content.lines.push_back({.curve = std::move(curve), .keys = {key}});
            }
            if (!panel.content.lines.empty())
                figure.panels.push_back(std::move(panel));
        }
    }
    return figure;
}

QByteArray figureCsv(const StackedFigure& figure)
{
    QByteArray rows =
        "track,of,series," + QByteArray(figure.countsSamples ? "sample" : "time_s") + ",value,minimum,maximum\n";
    for (const std::vector<StackedFigure::Panel>* panels : {&figure.panels, &figure.overflow}) {
        for (const StackedFigure::Panel& panel : *panels)
            appendPanelRows(rows, panel, figure.time);
    }
    return rows;
}

} // namespace hws
