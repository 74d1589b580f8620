#include "core/sheets/scaling_boxes.h"

#include "core/workspace/charts/palette.h"

#include <cmath>

namespace hws {
namespace {

constexpr size_t mostScalingPlots = 24;

bool isAmdahlFit(const Fit& fit)
{
    return fit.model == Fit::Model::Amdahl;
}

QString fitModelName(const Fit& fit)
{
    return isAmdahlFit(fit) ? u"Amdahl's law"_s : u"Polynomial of degree %1"_s.arg(fit.coefficients.size() - 1);
}

QString fitSeriesName(const Fit& fit)
{
    return fit.where.empty() ? u"All runs"_s : placeText(fit.where);
}

Table::Cell fitCell(std::optional<double> value, int decimals, const QString& suffix = {})
{
    if (!value || !std::isfinite(*value))
        return {dash()};
    return {fixedNumber(*value, decimals) + suffix, value};
}

Table fitTable(const Matrix& matrix)
{
    Table table{.columns = {u"Series"_s, u"Along"_s, u"Quantity"_s, u"Model"_s, u"R²"_s, u"Serial fraction"_s,
                            u"Speed-up"_s, u"Efficiency"_s}};
    for (const Fit& fit : matrix.fits) {
        Table::Row& row = table.rows.emplace_back();
        row.cells = {{fitSeriesName(fit)},
                     {matrix.campaign.categories[fit.along].spokenName()},
                     {matrix.campaign.measures[fit.measure].name},
                     {fitModelName(fit)},
                     fitCell(fit.rSquared, 4)};
        if (isAmdahlFit(fit)) {
            row.cells.push_back(fitCell(fit.serialFraction(), 3));
            row.cells.push_back(fitCell(fit.speedUp(fit.points.back().y), 2));
            row.cells.push_back(fitCell(100 * fit.efficiency(fit.points.back()), 0, u"%"_s));
        }
        row.cells.resize(size_t(table.columns.size()), {dash()});
    }
    return table;
}

/// Amdahl's law is drawn as speed-up, where the ideal is a straight line.
Scatter fitScatter(const Campaign& campaign, const Fit& fit)
{
    const PeerMeasure& measure = campaign.measures[fit.measure];
    const bool isAmdahl = isAmdahlFit(fit);
    Scatter::Trace measured{u"Measured"_s, seriesColor(0)};
    for (const Fit::Point& point : fit.points) {
        const OpenRun& run = *campaign.entries[point.entry].run;
        QString tooltip = u"%1: %2"_s.arg(run.label, quantityText(point.y, measure.unit));
        if (isAmdahl)
            tooltip += u", speed-up %1, efficiency %2%"_s.arg(fixedNumber(fit.speedUp(point.y), 2),
                                                              fixedNumber(100 * fit.efficiency(point), 0));
        measured.points.push_back({.x = point.x,
                                   .y = isAmdahl ? fit.speedUp(point.y) : point.y,
                                   .tooltip = tooltip,
                                   .link = Link{.run = run.id},
                                   .run = run.label});
    }

    constexpr int steps = 48;
    const Range along{fit.points.front().x, fit.points.back().x};
    Scatter::Trace fitted{fitModelName(fit), seriesColor(1), Scatter::Style::Line};
    for (int step = 0; step <= steps; ++step) {
        const double x = along.low + along.span() * step / steps;
        if (const double y = fit.at(x); y > 0)
            fitted.points.push_back({x, isAmdahl ? fit.speedUp(y) : y});
    }

    Scatter scatter{campaign.categories[fit.along].spokenName(),
                    isAmdahl ? u"Speed-up"_s : u"%1 [%2]"_s.arg(measure.name, measure.unit),
                    {std::move(fitted), std::move(measured)}};
    if (isAmdahl)
        scatter.traces.push_back({u"Ideal"_s,
                                  neutralColor(),
                                  Scatter::Style::DashedLine,
                                  {{along.low, 1}, {along.high, along.high / along.low}}});
    return scatter;
}

/// One for each series and quantity. Amdahl's law comes first among the fits, and so wins.
std::vector<const Fit*> fitsToPlot(const Matrix& matrix)
{
    std::vector<const Fit*> fits;
    std::set<std::tuple<size_t, size_t, size_t>> seen;
    for (const Fit& fit : matrix.fits) {
        if (seen.emplace(fit.along, fit.measure, fit.points.front().entry).second)
            fits.push_back(&fit);
    }
    return fits;
}

} // namespace

void addScalingBoxes(Sheet& sheet, const Matrix& matrix)
{
    std::vector<const Fit*> fits = fitsToPlot(matrix);
    QString footnote = u"Speed-up and efficiency are those of the last run of a series against its first."_s;
    if (fits.size() > mostScalingPlots) {
        footnote += u" Of %1 series, the %2 that fit worst are plotted."_s.arg(fits.size()).arg(mostScalingPlots);
        std::ranges::stable_sort(fits, {}, [](const Fit* fit) { return fit->rSquared.value_or(1); });
        fits.resize(mostScalingPlots);
    }
    for (const Fit* fit : fits) {
        const QString fraction =
            isAmdahlFit(*fit) ? u"Serial fraction %1, "_s.arg(fitCell(fit->serialFraction(), 3).text) : QString();
        addBox(sheet, {fitSeriesName(*fit), fitScatter(matrix.campaign, *fit),
                       fraction + u"R² "_s + fitCell(fit->rSquared, 4).text});
    }
    addBox(sheet, {u"Fits"_s, fitTable(matrix), footnote});
}

} // namespace hws
