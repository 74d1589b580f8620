#include "views/session/session.h"

#include "core/sheets/sheet.h"
#include "core/workspace/charts/plot_geometry.h"
#include "core/workspace/charts/run_colors.h"

namespace hws {
namespace {

/// Runs that recorded a metric in different units have a chart each.
std::optional<size_t> chartOfMetric(const Catalog& catalog, size_t run, size_t device, const QString& metric)
{
    const Catalog::Device& entry = catalog.devices[device];
    for (size_t index = entry.firstChart; index < entry.firstChart + entry.chartCount; ++index) {
        const Catalog::Chart& chart = catalog.charts[index];
        if (catalog.metrics[chart.metric].name() == metric &&
            std::ranges::count(chart.curves, run, &Catalog::CurveRef::run) > 0)
            return index;
    }
    return std::nullopt;
}

} // namespace

Session::Session()
    : m_exporter([this] { return m_workspace.sourcePaths() + m_otherInputs; })
{
    connect(&m_exporter, &Exporter::progressed, this, &Session::announced);
    connect(&m_exporter, &Exporter::failed, this, &Session::failed);
}

void Session::edit(Changes changes, const std::function<void(Workspace&)>& change)
{
    if (changes & Change::Runs) {
        // Working on a copy leaves the session whole when memory runs out.
        Workspace edited = m_workspace;
        change(edited);
        Catalog catalog = buildCatalog(edited);
        emit runsAboutToChange();
        const bool keepsTimeAxis = edited.alignment == m_workspace.alignment && !edited.runs.empty();
        m_workspace = std::move(edited);
        m_catalog = std::move(catalog);
        if (!keepsTimeAxis) {
            m_workspace.zoom.reset();
            m_workspace.ownZooms.clear();
            m_workspace.mark.reset();
            restartZoom();
            changes |= Change::Zoom | Change::Mark;
        }
    } else {
        change(m_workspace);
    }
    if (changes & (Change::Runs | Change::Selection | Change::Filters))
        m_visibility = Visibility::of(m_workspace, m_catalog);
    notify(changes);
}

void Session::replace(Workspace workspace)
{
    Catalog catalog = buildCatalog(workspace);
    emit runsAboutToChange();
    m_workspace = std::move(workspace);
    m_catalog = std::move(catalog);
    m_visibility = Visibility::of(m_workspace, m_catalog);
    restartZoom();
    emit replaced();
    notify(Change::Everything);
}

void Session::closeAllRuns()
{
    Workspace empty;
    empty.views = m_workspace.views;
    replace(std::move(empty));
}

void Session::protectInput(const QString& path)
{
    if (!path.isEmpty())
        m_otherInputs << path;
}

Range Session::visibleTime() const
{
    return widened(m_workspace.zoom.value_or(m_catalog.timeRange));
}

void Session::setZoom(std::optional<Range> zoom, bool isGradual)
{
    ZoomState state = m_zooms.current();
    state.shared = zoom;
    for (auto& [key, own] : state.own)
        own.x.reset();
    applyZoom(std::move(state), isGradual);
}

PlotZoom Session::zoomOf(const QString& chartKey) const
{
    const ZoomState& state = m_zooms.current();
    const auto own = state.own.find(chartKey);
    if (own == state.own.end())
        return {state.shared, std::nullopt};
    return {m_workspace.linkedZoom || !own->second.x ? state.shared : own->second.x, own->second.y};
}

void Session::setZoomOf(const QString& chartKey, const PlotZoom& zoom, bool isGradual)
{
    ZoomState state = m_zooms.current();
    PlotZoom own = zoom;
    if (m_workspace.linkedZoom)
        state.shared = std::exchange(own.x, std::nullopt);
    else if (!zoom.x && state.shared)
        own.x = widened(m_catalog.timeRange);
    if (own == PlotZoom())
        state.own.erase(chartKey);
    else
        state.own[chartKey] = own;
    applyZoom(std::move(state), isGradual);
}

void Session::resetZoom()
{
    applyZoom({}, false);
}

void Session::stepZoom(int direction)
{
    m_zooms.step(direction);
    keepZoomInWorkspace();
    notify(Change::Zoom);
}

void Session::setLinkedZoom(bool linked)
{
    setCursor(std::nullopt);
    m_workspace.linkedZoom = linked;
    notify(Change::Zoom);
}

void Session::slideTo(std::optional<Range> zoom)
{
    if (m_workspace.zoom != m_slidTo || std::exchange(m_slidTo, zoom) == zoom)
        return;
    m_zooms.replaceCurrent({zoom, m_zooms.current().own});
    keepZoomInWorkspace();
    notify(Change::Zoom);
}

void Session::setCursor(std::optional<double> time)
{
    if (std::exchange(m_cursor, time) != time)
        emit cursorChanged();
}

void Session::setMark(std::optional<Range> range)
{
    if (std::exchange(m_workspace.mark, range) != range)
        notify(Change::Mark);
}

void Session::follow(const Link& link)
{
    if (link.zoom)
        setZoom(widened(*link.zoom));
    if (!link.after.empty())
        compareGroups(link);
    else if (link.device)
        revealDevice(link, *link.device);
    else if (link.zoom)
        emit timelineRequested(std::nullopt);
    else if (link.run)
        emit summaryRequested(*link.run);
}

void Session::notify(Changes changes)
{
    emit changing(changes);
    emit changed(changes);
}

void Session::applyZoom(ZoomState state, bool isGradual)
{
    if (state == m_zooms.current())
        return;
    m_zooms.push(std::move(state), isGradual);
    keepZoomInWorkspace();
    notify(Change::Zoom);
}

void Session::keepZoomInWorkspace()
{
    m_workspace.zoom = m_zooms.current().shared;
    m_workspace.ownZooms = m_zooms.current().own;
}

void Session::restartZoom()
{
    m_zooms.restartAt({m_workspace.zoom, m_workspace.ownZooms});
    m_slidTo.reset();
    m_cursor.reset();
}

void Session::compareGroups(const Link& link)
{
    edit(Change::Selection | Change::Events | Change::Labels, [&](Workspace& workspace) {
        for (OpenRun& run : workspace.runs) {
            if (std::ranges::count(link.before, run.id) > 0)
                run.repeat = Repeat::OfBaseline;
            else if (std::ranges::count(link.after, run.id) > 0)
                run.repeat = Repeat::OfCandidate;
            else
                run.repeat = Repeat::None;
            run.selected = run.repeat != Repeat::None;
        }
        workspace.setBaseline(link.before.back());
        colorRunsByGroup(workspace);
    });
    emit comparisonRequested();
}

void Session::revealDevice(const Link& link, const DeviceKey& key)
{
    const OpenRun* run = m_workspace.findRun(link.run.value_or(m_workspace.baseline));
    if (!run)
        return;
    const auto runIndex = static_cast<size_t>(run - m_workspace.runs.data());
    const std::optional<size_t> device = m_catalog.findDevice(runIndex, key);
    if (!device)
        return;
    const std::optional<size_t> chart = chartOfMetric(m_catalog, runIndex, *device, link.metric);

    const bool isShown = run->selected && m_visibility.devices[*device] &&
                         (!chart || m_visibility.metrics[m_catalog.charts[*chart].metric]);
    if (!isShown) {
        edit(Change::Filters | Change::Selection, [&](Workspace& workspace) {
            workspace.runs[runIndex].selected = true;
            workspace.filters.hiddenDevices.erase(m_catalog.devices[*device].key);
            workspace.filters.hiddenMetrics.erase(link.metric);
        });
    }
    if (link.isCulprit)
        emit timelineRequested(device);
    else
        emit chartsRequested(device, chart);
}

} // namespace hws
