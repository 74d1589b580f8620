#pragma once

#include "core/analysis/matrix/campaign.h"

namespace hws {

/// One quantity along an ordered category, with the others held.
struct Fit {
    enum class Model { Amdahl, Polynomial };
    struct Point {
        /// Index into Campaign::entries.
        size_t entry = 0;
        double x = 0;
        double y = 0;
    };

    Model model = Model::Amdahl;
    CategoryValues where;
    /// Indices into Campaign::categories and Campaign::measures.
    size_t along = 0;
    size_t measure = 0;
    /// By x.
    std::vector<Point> points;
    /// a and b of a + b / x, or those of the rising powers of x.
    Values coefficients;
    /// Nothing where all points are level.
    std::optional<double> rSquared;

    double at(double x) const;

    // For Amdahl's law. The speed-up is against the runs at the lowest x.
    double serialFraction() const;
    double speedUp(double y) const;
    double efficiency(const Point& point) const;
};

/// What the passes found in a campaign.
struct Matrix {
    Campaign campaign;
    std::vector<Finding> findings;
    std::vector<Fit> fits;
    /// Sets of entries that are known to go their own way together.
    std::vector<PeerSet> clusters;
    /// What could not be checked.
    QStringList notes;
};

/// Unless the user names categories, it takes more than a pair of runs to make a campaign.
bool looksLikeCampaign(const Campaign& campaign, const MatrixOptions& options);

/// Empty where the runs are no campaign and no figures are to be
/// extracted. Throws an Error for options that cannot be used.
Matrix analyseMatrix(const std::vector<const OpenRun*>& runs, const MatrixOptions& options);

} // namespace hws
