#include "core/readers/prometheus/stretches.h"

#include "core/readers/prometheus/readings.h"
#include "core/readers/rows/counter_power.h"
#include "core/readers/rows/log_run.h"

#include <cmath>
#include <map>
#include <set>

namespace hws::prometheus {
namespace {

/// The times at which each job had the device. An idle MIG slice holds it too, under an empty name.
using Holdings = std::map<QString, std::vector<Range>>;

QString inCluster(const QString& job, const Labels& labels, const Splitting& splitting)
{
    return splitting.hasClusters && !job.isEmpty() ? labels.value({u"cluster"}) + u'/' + job : job;
}

void addHoldings(Holdings& holdings, const Readings& readings, const Labels& labels, const Splitting& splitting)
{
    const QString labelled = splitting.jobOf(labels);
    const auto numbers = std::ranges::find(readings.quantities, jobNumberName, &Readings::Quantity::name);
    const bool isNumbered = labelled.isEmpty() && splitting.isByJob() && numbers != readings.quantities.end();
    const bool isSlice = !labels.value({u"GPU_I_ID"}).isEmpty();
    const auto hold = [&](double number, Range time) {
        const QString job = number > 0 ? inCluster(QString::number(number, 'f', 0), labels, splitting) : labelled;
        if (!job.isEmpty() || isSlice)
            holdings[job].push_back(time);
    };
    const double longestStep = 2.5 * usualStep(readings.times);
    std::optional<Range> time;
    double held = 0;
    for (size_t row = 0; row < readings.times.size(); ++row) {
        const double number = isNumbered ? numbers->values[row] : 0;
        const double now = readings.times[row];
        if (std::isnan(number))
            continue;
        if (time && (number != held || now - time->high > longestStep))
            hold(held, *std::exchange(time, std::nullopt));
        time = Range{time ? time->low : now, now};
        held = number;
    }
    if (time)
        hold(held, *time);
}

Readings readingsOfDevice(const Device& device, const Splitting& splitting, Holdings& holdings)
{
    std::map<std::pair<Exporter, QString>, std::vector<const RecordedSeries*>> byLabels;
    for (const RecordedSeries& series : device.series)
        byLabels[std::pair(metricOf(series).exporter, labelKeyOf(series))].push_back(&series);
    std::vector<Readings> counted;
    for (const auto& [key, series] : byLabels) {
        Readings readings = readingsOf(series);
        if (splitting.hasJobs)
            addHoldings(holdings, readings, series.front()->labels, splitting);
        if (key.first == device.exporter)
            counted.push_back(std::move(readings));
    }
    Readings whole = united(std::move(counted));
    for (Readings::Quantity& each : whole.quantities) {
        if (each.metric->isCounter() && each.name.contains(u"_rapl_"))
            each.values = withPowerOfTwoWrapsMended(Column(each.values)).decoded();
    }
    return whole;
}

class StretchCutter
{
public:
    StretchCutter(const Device& device, Readings readings)
        : m_device(device)
        , m_readings(std::move(readings))
        , m_longestStep(stepsInHole * usualStep(m_readings.times))
    {
    }

    size_t lastRow() const { return m_readings.times.size() - 1; }
    DeviceStretches take() { return std::move(m_result); }

    void cutByPeriods(const Splitting& splitting)
    {
        for (const Range period : splitting.periods) {
            if (const auto [first, end] = rowsIn(period); first < end)
                add(first, end - 1, {});
        }
    }

    void cutByJobs(const Holdings& holdings)
    {
        // The jobs that begin and those that end at a row.
        std::map<size_t, std::pair<QStringList, QStringList>> changes;
        changes.try_emplace(0);
        changes.try_emplace(lastRow());
        for (const auto& [job, times] : holdings) {
            m_result.hasJobs |= !job.isEmpty();
            for (const auto& [first, end] : rowsHeld(times)) {
                changes[first].first << job;
                changes[end - 1].second << job;
                if (end == first + 1 && !job.isEmpty())
                    add(first, first, job);
            }
        }
        std::set<QString> jobs;
        size_t from = 0;
        for (const auto& [row, change] : changes) {
            if (row > from)
                share(from, row, jobs);
            from = row;
            jobs.insert(change.first.begin(), change.first.end());
            for (const QString& job : change.second)
                jobs.erase(job);
        }
    }

    /// With the part of the energy that falls to one of `sharers`.
    void add(size_t first, size_t last, const QString& job, size_t sharers = 1)
    {
        const auto rowsOf = [&](const Values& values) { return std::span(values).subspan(first, last + 1 - first); };
        Stretch stretch{m_device.description, job, m_device.exporter, m_readings.doubt};
        Sampler& sampler = stretch.sampler;
        sampler.times = Column(rowsOf(m_readings.times));
        for (size_t row = first + 1; row <= last; ++row) {
            if (followsHole(row))
                sampler.resumptions.push_back(row - first);
        }
        for (const Readings::Quantity& each : m_readings.quantities) {
            Series series = emptySeries(*each.metric, each.name);
            series.values = Column(rowsOf(each.values));
            if (sharers > 1 && each.metric->isMeter())
                series.values = series.values.transformed([&](double value) { return value / double(sharers); });
            if (each.name != jobNumberName && (series.values.extremes() || each.metric->isPower()))
                sampler.series.push_back(std::move(series));
        }
        standIn(sampler, u"general.compute_utilization", {u"general.graphics_engine_activity"});
        if (sharers > 1)
            stretch.doubt = u"it was shared with other jobs or idle MIG slices, and its energy is split evenly"_s;
        m_result.stretches.push_back(std::move(stretch));
    }

private:
    using Rows = std::pair<size_t, size_t>;

    bool followsHole(size_t row) const { return m_readings.times[row] - m_readings.times[row - 1] > m_longestStep; }

    Rows rowsIn(Range time) const
    {
        const Values& times = m_readings.times;
        return {size_t(std::ranges::lower_bound(times, time.low) - times.begin()),
                size_t(std::ranges::upper_bound(times, time.high) - times.begin())};
    }

    /// A job keeps a device across a hole, unless a sample between shows it without the job.
    std::vector<Rows> rowsHeld(std::vector<Range> times) const
    {
        std::ranges::sort(times, {}, &Range::low);
        std::vector<Rows> held;
        for (const Range time : times) {
            const Rows rows = rowsIn(time);
            if (!held.empty() && rows.first <= held.back().second)
                held.back().second = std::max(held.back().second, rows.second);
            else if (rows.first < rows.second)
                held.push_back(rows);
        }
        return held;
    }

    void share(size_t first, size_t last, const std::set<QString>& jobs)
    {
        if (!jobs.empty() && !jobs.rbegin()->isEmpty()) {
            for (const QString& job : jobs)
                add(first, last, job, jobs.size());
            return;
        }
        // Any job may have run in a hole.
        for (size_t row = first + 1; row <= last + 1; ++row) {
            if (row <= last && !followsHole(row))
                continue;
            if (row - 1 > first)
                addWithoutJob(first, row - 1);
            if (row <= last)
                m_result.unseenMs += m_readings.times[row] - m_readings.times[row - 1];
            first = row;
        }
    }

    void addWithoutJob(size_t first, size_t last)
    {
        constexpr size_t fewestSteps = 20;
        add(first, last, {});
        std::vector<Series>& all = m_result.stretches.back().sampler.series;
        // The samples at its ends are those of jobs, whose work would make a stall of an unused GPU.
        if (Series* busy = findNamedSeries(m_result.stretches.back().sampler, u"general.compute_utilization")) {
            Values percents = busy->values.decoded();
            if (first > 0)
                percents.front() = std::numeric_limits<double>::quiet_NaN();
            if (last < lastRow())
                percents.back() = std::numeric_limits<double>::quiet_NaN();
            busy->values = std::move(percents);
        }
        // A few readings of power between two jobs cannot check a counter, and would only contradict it.
        const Readings::Quantity* counter = m_readings.find(&Metric::isCounter);
        if (!counter || last - first >= fewestSteps)
            return;
        const auto joules = std::span(counter->values).subspan(first, last + 1 - first);
        if (std::ranges::adjacent_find(joules, std::not_fn(std::less())) == joules.end())
            std::erase_if(all, [](const Series& series) { return series.name() == powerMetric; });
    }

    const Device& m_device;
    Readings m_readings;
    double m_longestStep;
    DeviceStretches m_result;
};

} // namespace

QString Splitting::jobOf(const Labels& labels) const
{
    QString job = label.isEmpty() ? labels.value({u"hpc_job", u"jobid"}) : labels.value({label});
    if (!isByJob())
        return job;
    return job == u"0" ? QString() : inCluster(job, labels, *this);
}

size_t Splitting::periodAt(double time) const
{
    return size_t(std::ranges::upper_bound(periods, time, {}, &Range::low) - periods.begin()) - 1;
}

DeviceStretches stretchesOf(Device device, const Splitting& splitting)
{
    Holdings holdings;
    Readings readings = readingsOfDevice(device, splitting, holdings);
    Hardware& hardware = device.description.hardware;
    // Kepler writes zeros for what it cannot measure.
    if (const Readings::Quantity* meter = readings.find(&Metric::isMeter);
        meter && hardware.kind != DeviceKind::Gpu &&
        std::ranges::none_of(meter->values, [](double value) { return value > 0; }))
        hardware.share = Hardware::Share::Detail;
    if (device.exporter >= Exporter::Kepler && !hardware.isDetail() &&
        device.series.front().labels.value({u"source"}).contains(u"model"))
        readings.doubt = u"Kepler has estimated its energy with a model"_s;
    StretchCutter cutter(device, std::move(readings));
    if (!splitting.hasJobs)
        cutter.cutByPeriods(splitting);
    else if (holdings.empty() && (hardware.kind != DeviceKind::Gpu || cutter.lastRow() == 0))
        cutter.add(0, cutter.lastRow(), {});
    else
        cutter.cutByJobs(holdings);
    return cutter.take();
}

} // namespace hws::prometheus
