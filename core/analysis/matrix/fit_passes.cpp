#include "core/analysis/comparison/power_caps.h"
#include "core/analysis/matrix/series_fits.h"

#include <QRegularExpression>

namespace hws {
namespace {

/// More watts make a run faster too, but they are no workers.
bool countsWatts(const Campaign& campaign, size_t index)
{
    static const QRegularExpression ofPower(uR"(watt|power|^(cap|limit)s?$)"_s,
                                            QRegularExpression::CaseInsensitiveOption);
    const Category& category = campaign.categories[index];
    const auto hasItsCap = [&](const Campaign::Entry& entry) {
        return category.isOrdered() && powerCapOf(*entry.run->run) == category.numbers[size_t(entry.place[index])];
    };
    const bool followsWordForCap = index > 0 && campaign.categories[index - 1].values.constFirst().contains(ofPower);
    return category.name.contains(ofPower) || followsWordForCap ||
           std::ranges::all_of(category.values, namesPowerCap) || std::ranges::all_of(campaign.entries, hasItsCap);
}

} // namespace

void runAmdahlPass(const PassScope& scope, Matrix& matrix)
{
    const size_t category = scope.varied.front();
    std::vector<Fit> times = seriesAlong(matrix.campaign, category, 0);
    if (!scope.isForced &&
        (countsWatts(matrix.campaign, category) || !shouldSpeedUp(matrix.campaign.categories[category], times)))
        return;
    for (Fit& fit : times) {
        // The law has two terms and so fits any two points exactly; it takes three to test it.
        if (fit.points.front().x <= 0 || medianPoints(fit).size() < 3)
            continue;
        fit.model = Fit::Model::Amdahl;
        solveFit(fit, 2);
        matrix.fits.push_back(std::move(fit));
    }
}

void runPolynomialPass(const PassScope& scope, Matrix& matrix)
{
    const auto degree = size_t(scope.parameters.at(u"degree"_s));
    for (size_t measure = 0; measure < matrix.campaign.measures.size(); ++measure) {
        if (!matrix.campaign.measures[measure].isFitted)
            continue;
        for (Fit& fit : seriesAlong(matrix.campaign, scope.varied.front(), measure)) {
            // With as many terms as points, the fit would be exact and R² meaningless.
            const size_t terms = std::min(degree + 1, medianPoints(fit).size() - 1);
            if (terms < 2)
                continue;
            fit.model = Fit::Model::Polynomial;
            solveFit(fit, terms);
            matrix.fits.push_back(std::move(fit));
        }
    }
}

} // namespace hws
