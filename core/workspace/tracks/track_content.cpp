#include "core/workspace/tracks/track_content.h"

#include "core/analysis/findings/run_findings.h"
#include "core/workspace/charts/palette.h"
#include "core/workspace/charts/plot_geometry.h"
#include "core/workspace/tracks/energy_per_work.h"
#include "core/workspace/tracks/envelope.h"
#include "core/workspace/tracks/ledger_lanes.h"
#include "core/workspace/tracks/total_power.h"

#include <cmath>

namespace hws {
namespace {

/// That of the metric, or else of the power, or else the first.
std::optional<size_t> leadingChart(const Catalog& catalog, const Catalog::Device& device, const QString& metric)
{
    std::optional<size_t> found;
    for (size_t chart = device.firstChart; chart < device.firstChart + device.chartCount; ++chart) {
        if (catalog.metrics[catalog.charts[chart].metric].name() == metric &&
            std::ranges::count(leadingRoles, catalog.charts[chart].role) > 0)
            return chart;
        if (!found || catalog.charts[chart].role == SeriesRole::Power)
            found = chart;
    }
    return found;
}

/// No device has it.
QString colorOfSum()
{
    return u"#6f7fa8"_s;
}

/// Nearly grey, so that an odd device stands out on it in any colour.
QString colorOfBand(size_t place)
{
    return place % 2 == 0 ? u"#93969b"_s : u"#b8a084"_s;
}

QString labelOfBoth(const QString& name, const QString& what)
{
    return name.isEmpty() || what.isEmpty() ? name + what : name + u" · "_s + what;
}

QString kindInLegend(DeviceKind kind)
{
    return QStringList{u"GPU"_s, u"CPU"_s, u"Memory"_s, u"Node"_s, u"Other"_s}.at(qsizetype(kind));
}

} // namespace

std::optional<size_t> TrackLine::sampleAt(double time) const
{
    const Column& times = curve.sampler->times;
    const Column& values = curve.series->values;
    const double own = time - curve.offset;
    const auto next = size_t(std::ranges::lower_bound(times, own) - times.begin());
    const bool isBetween = next > 0 && next < times.size() && times[next] > own;
    if (isBetween && (curve.sampler->followsPause(next) || (std::isnan(values[next - 1]) && std::isnan(values[next]))))
        return std::nullopt;
    if (std::ranges::any_of(pauses, [time](Range pause) { return pause.low < time && time < pause.high; }))
        return std::nullopt;
    return nearestSample(curve, time);
}

Curve TrackLine::bandEnd(bool isHigh) const
{
    Curve end = curve;
    end.series = &curve.sampler->series[isHigh ? 2 : 1];
    return end;
}

TrackContents::TrackContents(const Workspace& workspace, const Catalog& catalog)
    : m_workspace(workspace)
    , m_catalog(catalog)
{
    const Sides sides = sidesOf(workspace);
    m_isCrowd = sides.sides.size() > mostSidesAbreast;
    for (size_t side = 0; side < sides.sides.size(); ++side) {
        if (side == 0 || !m_isCrowd)
            m_sides.push_back({sides.sides[side].spokenName(), sides.leaders[side]->color});
        else
            m_sides.front().name = countText(std::ssize(workspace.selectedRuns()), u"run"_s);
        for (const OpenRun* open : sides.groups[side])
            m_sides.back().runs.push_back(size_t(open - workspace.runs.data()));
    }
    for (const OpenRun* open : workspace.selectedRuns()) {
        const auto run = size_t(open - workspace.runs.data());
        for (const Sampler& sampler : open->run->samplers) {
            if (!sampler.isDerived)
                m_kinds.insert(sampler.hardware.kind);
        }
        for (const Finding& finding : findInRun(*open).findings) {
            for (const DeviceKey& key : finding.devices) {
                const std::optional<size_t> device = catalog.findDevice(run, key);
                const std::optional<size_t> chart =
                    device ? leadingChart(catalog, catalog.devices[*device], finding.metric) : std::nullopt;
                const std::optional<TrackLine> line = chart ? chartLine(*chart, run) : std::nullopt;
                if (!line)
                    continue;
                m_marksOfChart.emplace(
                    *chart,
                    TrackMark{finding.time ? std::optional(finding.time->shifted(line->curve.offset)) : std::nullopt,
                              finding.message, run, finding.urgency()});
                if (m_oddDevices.size() < mostCurvesInTrack)
                    m_oddDevices.emplace(run, *device);
            }
        }
    }
}

TrackContent TrackContents::of(const Track& track) const
{
    TrackContent content;
    if (track.kind == Track::Kind::TotalPower) {
        content.unit = u"W"_s;
        content.startsAtZero = true;
        for (const Side& side : m_sides)
            addTotal(content, side);
    }
    if (track.kind == Track::Kind::EnergyPerWork) {
        content.unit = u"J"_s;
        content.startsAtZero = true;
        for (const Side& side : m_sides)
            addEnergyPerWork(content, side);
    }
    if (track.kind == Track::Kind::Ledger) {
        constexpr size_t mostLanes = 3;
        for (const Side& side : std::span(m_sides).first(std::min(m_sides.size(), mostLanes)))
            addLedger(content, track, side);
    }
    if (track.kind != Track::Kind::Metric)
        return content;
    const Catalog::Chart& first = m_catalog.charts[track.charts.front()];
    const Catalog::Metric& metric = m_catalog.metrics[first.metric];
    const bool isBand = track.charts.size() > (m_isCrowd && !first.isState ? 1 : mostCurvesInTrack);
    content.isState = first.isState && !isBand;
    content.unit = first.isState && isBand ? u"slowed"_s : first.valueUnit;
    content.startsAtZero = first.role == SeriesRole::Power || first.role == SeriesRole::Utilisation ||
                           first.role == SeriesRole::MemoryUsed || first.isState;
    content.recordedName = (QStringList{metric.name()} + metric.recordedNames).join(u", "_s);
    for (const Side& side : m_sides)
        isBand ? addBands(content, track, side) : addDevices(content, track, side);
    for (const Side& side : isBand && !first.isState ? std::span(m_sides) : std::span<const Side>())
        addOddDevices(content, track, side);
    for (const size_t chart : track.charts) {
        for (auto [mark, end] = m_marksOfChart.equal_range(chart); mark != end; ++mark) {
            if (std::ranges::count(content.marks, mark->second.message, &TrackMark::message) == 0)
                content.marks.push_back(mark->second);
        }
    }
    return content;
}

std::optional<TrackLine> TrackContents::chartLine(size_t chart, size_t run) const
{
    const std::vector<Catalog::CurveRef>& curves = m_catalog.charts[chart].curves;
    const auto found = std::ranges::find(curves, run, &Catalog::CurveRef::run);
    if (found == curves.end())
        return std::nullopt;
    const OpenRun& open = m_workspace.runs[run];
    const Sampler& sampler = open.run->samplers[found->sampler];
    return TrackLine{Curve{.run = open.run,
                           .sampler = &sampler,
                           .series = &sampler.series[found->series],
                           .offset = m_catalog.timeAxis.offset(sampler),
                           .runLabel = open.label},
                     std::vector{run}, chart};
}

QString TrackContents::lineLabel(const Side& side, const QString& what) const
{
    return labelOfBoth(m_sides.size() > 1 || side.runs.size() > 1 ? side.name : QString(), what);
}

TrackContents::Look TrackContents::lookOf(const Side& side, const Sampler* sampler, Look own) const
{
    if (m_sides.size() == 1)
        return own;
    Look look{own.what, side.color, 0, {LineKey{side.name, side.color}}};
    if (sampler && !sampler->isDerived && m_kinds.size() > 1) {
        const DeviceKind kind = sampler->hardware.kind;
        look.dash = std::min(3, int(std::distance(m_kinds.begin(), m_kinds.find(kind))));
        look.keys.push_back({kindInLegend(kind), neutralColor(), look.dash});
    }
    return look;
}

void TrackContents::addAsOne(TrackContent& content, std::vector<TrackLine> lines, const Side& side,
                             const Look& look) const
{
    if (lines.empty())
        return;
    for (TrackLine& each : lines) {
        // One run must not pass for its group.
        each.curve.label = side.runs.size() > 1 ? labelOfBoth(m_workspace.runs[each.runs.front()].label, look.what)
                                                : lineLabel(side, look.what);
        each.curve.color = look.color;
        each.curve.dash = look.dash;
        each.keys = look.keys;
    }
    TrackLine line = lines.front();
    if (lines.size() > 1) {
        std::vector<Curve> curves;
        line.runs.clear();
        for (const TrackLine& each : lines) {
            curves.push_back(each.curve);
            line.runs.push_back(each.runs.front());
        }
        // States have no mean, so the first run's strip stands for all.
        if (!content.isState) {
            line = {envelopeOf(curves, Middle::Mean), line.runs, std::nullopt, look.keys};
            line.curve.label =
                m_isCrowd ? labelOfBoth(countText(std::ssize(lines), u"run"_s), look.what) : lineLabel(side, look.what);
            line.curve.color = look.color;
            line.curve.dash = look.dash;
            for (const TrackLine& each : lines)
                std::ranges::copy(each.pauses, std::back_inserter(line.pauses));
        }
        line.repeats = std::move(lines);
    }
    content.lines.push_back(std::move(line));
}

void TrackContents::addLedger(TrackContent& content, const Track& track, const Side& side) const
{
    const auto waste = [this](size_t each) { return m_workspace.runs[each].summary->ledger.wastedJoules(); };
    const size_t index = m_isCrowd ? std::ranges::max(side.runs, {}, waste) : side.runs.front();
    const OpenRun& run = m_workspace.runs[index];
    std::optional<size_t> sampler;
    if (track.device) {
        const std::optional<size_t> chart = leadingChart(m_catalog, m_catalog.devices[*track.device], {});
        const std::optional<TrackLine> line = chart ? chartLine(*chart, index) : std::nullopt;
        if (!line)
            return;
        sampler = size_t(line->curve.sampler - run.run->samplers.data());
    }
    Lane lane = ledgerLane(m_workspace, m_catalog.timeAxis, run, sampler);
    if (m_sides.size() > 1 || side.runs.size() > 1)
        lane.title = run.label;
    // One run's waste must not shade the curves of many.
    for (Lane::Stretch& stretch :
         m_sides.size() == 1 && side.runs.size() > 1 ? lane.stretches : std::span<Lane::Stretch>())
        stretch.isWaste = false;
    content.lanes.push_back(std::move(lane));
}

void TrackContents::addTotal(TrackContent& content, const Side& side) const
{
    std::vector<TrackLine> lines;
    for (const size_t run : side.runs) {
        const std::optional<Curve> total = totalPower(m_workspace.runs[run], m_catalog.timeAxis);
        if (!total)
            continue;
        lines.push_back({*total, std::vector{run}});
        // With a single device, the total is that device's own curve.
        if (const std::optional<size_t> device =
                total->sampler->isDerived ? std::nullopt : m_catalog.findDevice(run, total->sampler->device))
            lines.back().chart = leadingChart(m_catalog, m_catalog.devices[*device], total->series->name());
        else
            lines.back().pauses = pausesOfTotalPower(m_workspace.runs[run], m_catalog.timeAxis);
    }
    addAsOne(content, std::move(lines), side, lookOf(side, nullptr, {.color = colorOfSum()}));
}

void TrackContents::addEnergyPerWork(TrackContent& content, const Side& side) const
{
    std::vector<TrackLine> lines;
    for (const size_t run : side.runs) {
        if (const std::optional<Curve> curve = energyPerWork(m_workspace, m_catalog, run))
            lines.push_back({*curve, std::vector{run}});
    }
    addAsOne(content, std::move(lines), side, lookOf(side, nullptr, {.color = colorOfSum()}));
}

void TrackContents::addDevices(TrackContent& content, const Track& track, const Side& side) const
{
    for (const size_t chart : track.charts) {
        std::vector<TrackLine> lines;
        for (const size_t run : side.runs) {
            if (std::optional<TrackLine> line = chartLine(chart, run))
                lines.push_back(std::move(*line));
        }
        if (lines.empty())
            continue;
        const Catalog::Device& device = m_catalog.devices[m_catalog.charts[chart].device];
        Look own{.color = device.color};
        if (track.charts.size() > 1) {
            own.what = device.title();
            own.keys.push_back({own.what, own.color});
        }
        const Look look = lookOf(side, lines.front().curve.sampler, own);
        addAsOne(content, std::move(lines), side, look);
    }
}

void TrackContents::addBands(TrackContent& content, const Track& track, const Side& side) const
{
    std::map<DeviceKind, std::vector<Curve>> kinds;
    for (const size_t chart : track.charts) {
        for (const size_t run : side.runs) {
            if (std::optional<TrackLine> line = chartLine(chart, run);
                line && (!line->curve.series->isState() || !line->curve.series->masks.empty()))
                kinds[line->curve.sampler->hardware.kind].push_back(std::move(line->curve));
        }
    }
    size_t place = 0;
    for (const auto& [kind, curves] : kinds) {
        const bool counts = curves.front().series->isState();
        const QString prefix = kinds.size() > 1 ? kindInLegend(kind) + u": "_s : QString();
        Look own{prefix + (counts ? u"devices that are slowed"_s : u"min, median, max"_s), colorOfBand(place++)};
        if (!counts || kinds.size() > 1)
            own.keys.push_back({own.what, own.color});
        const Look look = lookOf(side, curves.front().sampler, own);
        TrackLine line{envelopeOf(curves, counts ? Middle::SlowedCount : Middle::Median), side.runs, std::nullopt,
                       look.keys};
        line.curve.label = lineLabel(side, look.what);
        line.curve.color = look.color;
        line.curve.dash = look.dash;
        content.lines.push_back(std::move(line));
    }
}

void TrackContents::addOddDevices(TrackContent& content, const Track& track, const Side& side) const
{
    // The device's colour may be that of a side too.
    const int dash = m_sides.size() > 1 ? 2 : 0;
    for (const size_t chart : m_oddDevices.empty() ? std::span<const size_t>() : std::span(track.charts)) {
        for (const size_t run : side.runs) {
            const size_t index = m_catalog.charts[chart].device;
            const Catalog::Device& device = m_catalog.devices[index];
            if (std::optional<TrackLine> line =
                    m_oddDevices.contains({run, index}) ? chartLine(chart, run) : std::nullopt)
                addAsOne(content, {*line}, side,
                         {device.title(), device.color, dash, {LineKey{device.title(), device.color, dash}}});
        }
    }
}

} // namespace hws
