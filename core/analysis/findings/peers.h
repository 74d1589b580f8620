#pragma once

#include "core/analysis/findings/finding.h"

namespace hws {

// Sets like against like: the devices of a job, or the runs of a campaign.

/// One quantity of every peer.
struct PeerMeasure {
    QString name;
    QString unit;
    /// NaN where a peer lacks it.
    Values values;
    std::optional<bool> higherIsBetter;
    /// A smaller difference is none, however many percent it makes.
    double leastDifference = 0;
    /// For sentences, where the name will not do.
    QString spokenName;
    /// The polynomial pass fits a curve to it.
    bool isFitted = false;
};

/// Time, energy, mean power, clock and utilisation, in this order, each with these values.
std::vector<PeerMeasure> commonMeasures(const Values& values);

/// Something that peers may share, such as a host or a compiler.
struct Trait {
    QString name;
    /// Empty where a peer's is unknown.
    QStringList values;
    /// So many share each value that it explains outliers only where it holds for most of them.
    bool isCommon = false;
};

struct PeerGroup {
    size_t size = 0;
    /// The most telling first.
    std::vector<PeerMeasure> measures;
    std::vector<Trait> traits;
};

struct PeerRule {
    /// Of the modified z-score.
    double zScore = 3.5;
    double percent = 5;
    size_t minimumPeers = 5;
};

/// Ascending indices of peers.
using PeerSet = std::vector<size_t>;

struct Departure {
    /// Index into PeerGroup::measures.
    size_t measure = 0;
    /// One for each odd peer, and what is usual for it.
    Values values;
    Values usual;

    bool isAbove() const;
    /// Empty where 0 is usual.
    Values percents() const;
};

/// One outlier, or one cluster.
struct Oddity {
    PeerSet peers;
    /// For a cluster: traits, by index, and the values that set it apart.
    std::vector<std::pair<size_t, QStringList>> names;
    /// At most one for each measure, in their order.
    std::vector<Departure> departures;
};

/// Every population but the largest, and outliers on one side that share a trait.
std::vector<Oddity> findClusters(const PeerGroup& group, const PeerRule& rule);

/// Single peers, apart from those that only do as the others of their cluster do.
std::vector<Oddity> findOutliers(const PeerGroup& group, const PeerRule& rule, const std::vector<PeerSet>& clusters);

/// All `members` that have this measure, against the median of the rest of `group`. Nothing where either side lacks it.
std::optional<Departure> departureOf(const std::vector<PeerMeasure>& measures, size_t measure, const PeerSet& members,
                                     const PeerSet& group);

/// Takes in the peers and the departures of another oddity over the same measures.
void absorb(Oddity& oddity, const Oddity& other);

/// A finding with its kind, quantities and change. Its message is `subject`, a colon, and how much.
Finding describeOddity(const Oddity& oddity, const std::vector<PeerMeasure>& measures, const QString& subject);

} // namespace hws
