#pragma once

#include "core/workspace/charts/catalog.h"

namespace hws {

/// The filters and the selection of runs, by catalog index.
struct Visibility {
    std::vector<bool> runs;
    std::vector<bool> devices;
    std::vector<bool> metrics;

    static Visibility of(const Workspace& workspace, const Catalog& catalog);
    static Visibility everything(const Workspace& workspace, const Catalog& catalog);

    bool shows(const Catalog::Chart& chart) const;
};

/// A collapsible part of a view. It holds either sections or charts.
struct Section {
    /// Unique within the workspace, and the same under any filter.
    QString id;
    QString title;
    /// Set where the view groups by device alone: the section then opens with samplerHeader(), and may be empty.
    std::optional<size_t> device;
    std::vector<Section> children;
    std::vector<size_t> charts;
};

/// The sections of a tab, without those that the filters have emptied.
std::vector<Section> layOutView(const Catalog& catalog, const View& view, const Visibility& visibility);

/// Of the selected runs, in the charts that the view and the filters show.
std::vector<Catalog::CurveRef> shownCurves(const Catalog& catalog, const View& view, Visibility visibility);

/// Warns of each entry of include_metrics that none of the open runs has, with what they do have.
std::vector<Warning> unmatchedMetrics(const ViewConfig& config, const Catalog& catalog);

struct SamplerHeader {
    struct RunDetails {
        /// Index into Workspace::runs.
        size_t run = 0;
        /// "cpu_device · Start 2026-03-04 10:00:00 UTC · Duration 12.044 s · 120 samples"
        QString line;
        /// Sorted by group, and otherwise in file order.
        std::vector<Fact> facts;
    };

    /// "Rank 0 · GPU 0 (A100)"
    QString title;
    /// One for each run that has the device, selected or not.
    std::vector<RunDetails> runs;
};

SamplerHeader samplerHeader(const Workspace& workspace, const Catalog& catalog, size_t device);

} // namespace hws
