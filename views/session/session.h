#pragma once

#include "core/workspace/charts/layout.h"
#include "views/session/change.h"
#include "views/session/zoom_history.h"
#include "widgets/export/exporter.h"

namespace hws {

struct Link;

/// The state of one window. Pages and docks read it, change it through it, and learn of changes from it alone.
class Session : public QObject
{
    Q_OBJECT

public:
    Session();

    const Workspace& workspace() const { return m_workspace; }
    const Catalog& catalog() const { return m_catalog; }
    const Visibility& visibility() const { return m_visibility; }
    Exporter& exporter() { return m_exporter; }

    /// Changes any field of the workspace but the zoom. `changes` says which kinds of them `change` touches.
    void edit(Changes changes, const std::function<void(Workspace&)>& change);
    /// Starts afresh, with no zoom history.
    void replace(Workspace workspace);
    /// Keeps only the views.
    void closeAllRuns();
    /// No export may overwrite this file. The recordings are protected anyway.
    void protectInput(const QString& path);

    /// The time that linked charts show: the zoom, or else all of it.
    Range visibleTime() const;
    /// Gradual changes, such as those of a wheel or a pan, merge into one step of the history.
    void setZoom(std::optional<Range> zoom, bool isGradual = false);
    /// `chartKey` tells a chart from all others. Its time zoom is the shared one while zooms are linked.
    PlotZoom zoomOf(const QString& chartKey) const;
    void setZoomOf(const QString& chartKey, const PlotZoom& zoom, bool isGradual = false);
    /// Of every chart, on both axes.
    void resetZoom();
    bool isZoomed() const { return m_zooms.current() != ZoomState(); }
    /// -1 goes back, and 1 forward.
    bool canStepZoom(int direction) const { return m_zooms.canStep(direction); }
    void stepZoom(int direction);
    void setLinkedZoom(bool linked);
    /// Moves the shared zoom along with new samples, unless the user has zoomed since.
    void slideTo(std::optional<Range> zoom);
    void resumeSliding() { m_slidTo = m_workspace.zoom; }

    std::optional<double> cursor() const { return m_cursor; }
    void setCursor(std::optional<double> time);

    std::optional<Range> mark() const { return m_workspace.mark; }
    void setMark(std::optional<Range> range);

    /// Zooms, lifts the filters that hide the target, and asks for the page that shows it.
    void follow(const Link& link);

signals:
    /// The runs and the catalog are still the old ones. changed() follows, with Change::Runs.
    void runsAboutToChange();
    /// Another workspace has taken over, so whatever was noted about the old one is void. changed() follows.
    void replaced();
    /// Just before changed(), for taking note only. A page that one listener shows then already knows of the change.
    void changing(hws::Changes changes);
    void changed(hws::Changes changes);
    void cursorChanged();

    /// A tab of charts is wanted, scrolled to this device of the catalog and to this chart of it, where they are set.
    void chartsRequested(std::optional<size_t> device, std::optional<size_t> chart);
    /// With the tracks of this device of the catalog brought together, where it is set.
    void timelineRequested(std::optional<size_t> device);
    void summaryRequested(hws::RunId run);
    void comparisonRequested();
    /// By its place in the run's log.
    void logLineRequested(hws::RunId run, size_t place);
    /// All logs are to be read again with these rules of NAME=REGEX.
    void phaseRulesRequested(const QStringList& rules);
    /// For the status bar.
    void announced(const QString& message);
    /// Something that the user asked for failed, or was done only in part.
    void failed(const QString& message);
    void warned(const std::vector<hws::Warning>& warnings);

private:
    void notify(Changes changes);
    void applyZoom(ZoomState state, bool isGradual);
    void keepZoomInWorkspace();
    void restartZoom();
    void compareGroups(const Link& link);
    void revealDevice(const Link& link, const DeviceKey& key);

    Workspace m_workspace;
    Catalog m_catalog;
    Visibility m_visibility;
    ZoomHistory m_zooms;
    std::optional<Range> m_slidTo;
    std::optional<double> m_cursor;
    QStringList m_otherInputs;
    Exporter m_exporter;
};

} // namespace hws
