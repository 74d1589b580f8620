#include "core/analysis/matrix/series_fits.h"

#include "core/analysis/statistics/median.h"

namespace hws {

std::vector<Fit> seriesAlong(const Campaign& campaign, size_t category, size_t measure)
{
    std::vector<Fit> all;
    for (const PeerSet& entries : campaign.groupsVarying({category})) {
        Fit series{.along = category, .measure = measure};
        for (const size_t entry : entries) {
            const double x = campaign.categories[category].numbers[size_t(campaign.entries[entry].place[category])];
            if (const double y = campaign.measures[measure].values[entry]; y > 0)
                series.points.push_back({entry, x, y});
        }
        if (series.points.size() < 2)
            continue;
        series.where = campaign.valuesApartFrom(entries.front(), {category});
        all.push_back(std::move(series));
    }
    return all;
}

std::vector<Fit::Point> medianPoints(const Fit& series)
{
    std::vector<Fit::Point> medians;
    for (auto point = series.points.begin(); point != series.points.end();) {
        Fit::Point& merged = medians.emplace_back(*point);
        Values repeats;
        for (; point != series.points.end() && point->x == merged.x; ++point)
            repeats.push_back(point->y);
        merged.y = median(std::move(repeats));
    }
    return medians;
}

bool shouldSpeedUp(const Category& category, const std::vector<Fit>& times)
{
    static const QStringList workers{u"thread"_s, u"rank"_s, u"core"_s,   u"cpu"_s, u"gpu"_s, u"node"_s,
                                     u"proc"_s,   u"task"_s, u"worker"_s, u"omp"_s, u"np"_s};
    const QString name = category.name.toLower();
    for (const QString& worker : workers) {
        if (name == worker || name.endsWith(worker + u's') || name.endsWith(worker + u"esses"_s))
            return true;
    }
    constexpr double clearGain = 0.9;
    const auto gains = [](const Fit& series) {
        const std::vector<Fit::Point> points = medianPoints(series);
        return std::ranges::min(points, {}, &Fit::Point::y).y < clearGain * points.front().y;
    };
    return size_t(std::ranges::count_if(times, gains)) * 2 >= times.size();
}

double Fit::at(double x) const
{
    const double base = model == Model::Amdahl ? 1 / x : x;
    double y = 0;
    for (size_t power = coefficients.size(); power-- > 0;)
        y = y * base + coefficients[power];
    return y;
}

double Fit::serialFraction() const
{
    return coefficients[0] / (coefficients[0] + coefficients[1]);
}

double Fit::speedUp(double y) const
{
    Values first;
    for (size_t index = 0; index < points.size() && points[index].x == points.front().x; ++index)
        first.push_back(points[index].y);
    return median(std::move(first)) / y;
}

double Fit::efficiency(const Point& point) const
{
    return speedUp(point.y) * points.front().x / point.x;
}

} // namespace hws
