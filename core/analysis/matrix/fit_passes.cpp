#include "core/analysis/matrix/series_fits.h"

namespace hws {

void runAmdahlPass(const PassScope& scope, Matrix& matrix)
{
    const size_t category = scope.varied.front();
    std::vector<Fit> times = seriesAlong(matrix.campaign, category, 0);
    if (!scope.isForced && !shouldSpeedUp(matrix.campaign.categories[category], times))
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
