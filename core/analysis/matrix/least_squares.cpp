#include "core/analysis/matrix/series_fits.h"

#include <Eigen/QR>

#include <cmath>

namespace hws {

void solveFit(Fit& fit, size_t terms)
{
    const auto base = [&](const Fit::Point& point) { return fit.model == Fit::Model::Amdahl ? 1 / point.x : point.x; };
    // Unscaled, the powers of a large x would swamp the constant term.
    const double scale = std::max(std::abs(base(fit.points.front())), std::abs(base(fit.points.back())));

    Eigen::MatrixXd powers(Eigen::Index(fit.points.size()), Eigen::Index(terms));
    Eigen::VectorXd measured(powers.rows());
    for (Eigen::Index row = 0; row < powers.rows(); ++row) {
        const Fit::Point& point = fit.points[size_t(row)];
        measured(row) = point.y;
        for (Eigen::Index power = 0; power < powers.cols(); ++power)
            powers(row, power) = std::pow(base(point) / scale, double(power));
    }
    const Eigen::VectorXd solution = powers.householderQr().solve(measured);
    fit.coefficients.clear();
    for (Eigen::Index power = 0; power < powers.cols(); ++power)
        fit.coefficients.push_back(solution(power) / std::pow(scale, double(power)));

    const double mean = measured.mean();
    double spread = 0;
    double residue = 0;
    for (const Fit::Point& point : fit.points) {
        spread += std::pow(point.y - mean, 2);
        residue += std::pow(point.y - fit.at(point.x), 2);
    }
    if (measured.minCoeff() < measured.maxCoeff())
        fit.rSquared = 1 - residue / spread;
}

} // namespace hws
