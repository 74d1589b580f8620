#pragma once

#include "core/analysis/matrix_options.h"
#include "core/analysis/open_run.h"
#include "core/opening/load.h"
#include "core/workspace/charts/view.h"
#include "core/workspace/heatmap/options.h"
#include "core/workspace/settings/settings.h"

#include <set>

namespace hws {

/// A run with what was worked out from it on loading.
struct LoadedRun {
    RunPtr run;
    std::shared_ptr<const RunSummary> summary;
    /// As OpenRun has it.
    QString setting;
};

/// Summarises in parallel. It belongs on the loading thread.
std::vector<LoadedRun> withSummaries(const std::vector<RunPtr>& runs);

struct Alignment {
    enum class Mode { Start, Clock, Event };

    Mode mode = Mode::Start;
    QString event;

    bool operator==(const Alignment&) const = default;
};

/// What is unticked. Whatever a later file adds therefore starts out ticked.
struct Filters {
    std::set<DeviceKey> hiddenDevices;
    /// Each is "group.metric".
    std::set<QString> hiddenMetrics;

    bool operator==(const Filters&) const = default;
};

struct CustomSeries {
    RunId run = 0;
    /// As that run names it.
    DeviceKey device;
    QString group;
    QString metric;
    /// Any CSS colour; ours are "#rrggbb".
    QString color;
    bool showEvents = false;

    bool operator==(const CustomSeries&) const = default;
};

struct CustomPlot {
    QString title;
    /// The first gives the unit of the left axis, and the first in another unit that of the right one.
    std::vector<CustomSeries> series;
    /// "group.metric" of what each series is plotted against, on its own device. Empty for the time.
    QString against;

    bool operator==(const CustomPlot&) const = default;
};

/// The axes that were zoomed or panned.
struct PlotZoom {
    std::optional<Range> x;
    std::optional<Range> y;

    bool operator==(const PlotZoom&) const = default;
};

/// A name that the user has given to a moment, or to a range, which is then a phase.
struct Note {
    /// On the shared axis.
    Range time;
    QString text;

    bool operator==(const Note&) const = default;
};

/// How the Timeline is arranged, by Track::id.
struct TrackChoices {
    QStringList pinned;
    /// Tracks that are not listed follow their listed siblings.
    QStringList order;
    std::set<QString> unfolded;
    /// In pixels.
    std::map<QString, int> heights;

    bool operator==(const TrackChoices&) const = default;
};

/// The open runs and every choice made about them. It is a cheap value: a copy is a snapshot for another thread.
struct Workspace {
    std::vector<OpenRun> runs;
    /// Of the folder that all runs came from; or empty.
    QString name;
    RunId baseline = 0;
    RunId nextRunId = 0;
    LoadOptions loadOptions;
    /// Inputs that gave no run, which whoever reads the results should know of.
    std::vector<Warning> leftOut;
    /// Each file that was meant to be a run, or looks so, and gave none. A fleet has a row for it.
    std::vector<Warning> unread;

    Alignment alignment;
    Filters filters;
    std::vector<View> views = defaultViews();
    std::vector<CustomPlot> customPlots;
    /// The shared time zoom, in aligned seconds.
    std::optional<Range> zoom;
    bool linkedZoom = true;
    /// The window keeps reading files that grow.
    bool follows = false;
    /// By chart key: value zooms, and the time zooms of unlinked charts.
    std::map<QString, PlotZoom> ownZooms;
    /// The measured range.
    std::optional<Range> mark;
    std::vector<Note> notes;
    TrackChoices tracks;
    /// Such as the start and the end of sampling.
    bool showsSamplerEvents = false;
    /// The name of the open tab. Empty opens the first.
    QString currentTab;
    /// The Section::id of each collapsed section.
    std::set<QString> collapsedSections;

    HeatmapOptions heatmap;
    /// The run that the heatmap shows (empty for the baseline), and one to subtract from it.
    std::optional<RunId> heatmapRun;
    std::optional<RunId> heatmapSubtrahend;
    MatrixOptions matrix;
    /// Those that a workspace keeps, such as the idle stretch and the price. settings/table.h has their rows.
    Settings settings;
    /// The JSON and CSV of comparisons and trends list these too.
    std::vector<Quantity> namedQuantities;

    /// Gives each a label and a colour of its own. The first run of all becomes the baseline, with its events on.
    void addRuns(const std::vector<LoadedRun>& loaded);
    /// Swaps in the runs that were read again, keeping every choice about them; a rerun that is new is added.
    void replaceRuns(const std::vector<LoadedRun>& loaded);
    /// Its series leave the custom plots, and the next run takes over as the baseline.
    void removeRun(RunId id);
    /// The events move along with the role.
    void setBaseline(RunId id);

    const OpenRun* findRun(RunId id) const;
    OpenRun* findRun(RunId id);
    std::vector<const OpenRun*> selectedRuns() const;
    std::vector<RunPtr> recordings() const;
    /// Each file once, in order.
    std::vector<Source> sources() const;
    /// The paths of sources() and of the files that settings name, which no export may overwrite.
    QStringList sourcePaths() const;
    bool isComparison() const { return runs.size() > 1; }
};

} // namespace hws
