#pragma once

#include "core/analysis/findings/finding.h"
#include "core/workspace/charts/plot.h"
#include "core/workspace/sides.h"
#include "core/workspace/tracks/lanes.h"
#include "core/workspace/tracks/track_tree.h"

namespace hws {

/// An entry of the legend. All lines that look alike have the same, so it stands once.
struct LineKey {
    QString label;
    QString color;
    /// As Curve has it.
    int dash = 0;

    bool operator==(const LineKey&) const = default;
};

struct TrackLine {
    Curve curve;
    /// Indices into Workspace::runs.
    std::vector<size_t> runs;
    /// Set for a curve of this chart of the catalog.
    std::optional<size_t> chart;
    std::vector<LineKey> keys;
    /// Where it stands for repeats: the line of each, for a report whose reader unticks some.
    std::vector<TrackLine> repeats;
    /// Where a sum is drawn through a pause of its devices.
    std::vector<Range> pauses;

    /// The sample to read out there; nothing inside a pause or a gap.
    std::optional<size_t> sampleAt(double time) const;
    /// Its sampler's second and third series are the ends of a band around it.
    bool hasBand() const { return !chart && curve.sampler->isDerived && curve.sampler->series.size() == 3; }
    Curve bandEnd(bool isHigh) const;
};

struct TrackMark {
    /// Nothing for a finding about the whole run.
    std::optional<Range> time;
    QString message;
    size_t run = 0;
    Finding::Urgency urgency = Finding::Urgency::None;
};

struct TrackContent {
    /// The later ones lie on top.
    std::vector<TrackLine> lines;
    std::vector<TrackMark> marks;
    /// A ledger has these in the place of lines: one for each of the first few sides.
    std::vector<Lane> lanes;
    /// What to write after a value.
    QString unit;
    bool isState = false;
    bool startsAtZero = false;
    /// The names that the files have for it.
    QString recordedName;
};

/// Works out what the tracks show of the selected runs. It refers to its arguments.
class TrackContents
{
public:
    TrackContents(const Workspace& workspace, const Catalog& catalog);

    TrackContent of(const Track& track) const;

private:
    struct Side {
        QString name;
        QString color;
        std::vector<size_t> runs;
    };

    /// How a line is named and drawn.
    struct Look {
        QString what;
        QString color;
        int dash = 0;
        std::vector<LineKey> keys;
    };

    /// With several sides, the colour tells the side, and the dashes the kind of device. Otherwise `own` does.
    Look lookOf(const Side& side, const Sampler* sampler, Look own) const;
    /// One line stays as it is, and repeats become their mean with a band.
    void addAsOne(TrackContent& content, std::vector<TrackLine> lines, const Side& side, const Look& look) const;
    std::optional<TrackLine> chartLine(size_t chart, size_t run) const;
    void addLedger(TrackContent& content, const Track& track, const Side& side) const;
    void addTotal(TrackContent& content, const Side& side) const;
    void addEnergyPerWork(TrackContent& content, const Side& side) const;
    void addDevices(TrackContent& content, const Track& track, const Side& side) const;
    void addBands(TrackContent& content, const Track& track, const Side& side) const;
    void addOddDevices(TrackContent& content, const Track& track, const Side& side) const;
    QString lineLabel(const Side& side, const QString& what) const;

    const Workspace& m_workspace;
    const Catalog& m_catalog;
    std::vector<Side> m_sides;
    /// The runs are too many to tell apart, and make one side.
    bool m_isCrowd = false;
    std::multimap<size_t, TrackMark> m_marksOfChart;
    /// The run and the device of the first few that stand out.
    std::set<std::pair<size_t, size_t>> m_oddDevices;
    /// Of all recorded devices.
    std::set<DeviceKind> m_kinds;
};

} // namespace hws
