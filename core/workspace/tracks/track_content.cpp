#include "core/workspace/tracks/track_content.h"

#include "core/analysis/findings/run_findings.h"
#include "core/workspace/charts/palette.h"
#include "core/workspace/tracks/energy_per_work.h"
#include "core/workspace/tracks/envelope.h"
#include "core/workspace/tracks/ledger_lanes.h"
#include "core/workspace/tracks/total_power.h"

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

/// One line stays as it is, and repeats become their mean with a band.
void addAsOne(TrackContent& content, std::vector<TrackLine> lines, const QString& label, const QString& color)
{
    if (lines.empty())
        return;
    TrackLine line = lines.front();
    if (lines.size() > 1 && !content.isState) {
        std::vector<Curve> curves;
        line.runs.clear();
        for (TrackLine& each : lines) {
            curves.push_back(std::move(each.curve));
            line.runs.push_back(each.runs.front());
        }
        line.curve = envelopeOf(curves, Middle::Mean);
        line.chart.reset();
    }
    line.curve.label = label;
    line.curve.color = color;
    content.lines.push_back(std::move(line));
}

} // namespace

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
    constexpr size_t mostSides = 16;
    const Sides sides = sidesOf(workspace);
    for (size_t side = 0; side < sides.sides.size(); ++side) {
        if (side == 0 || sides.sides.size() <= mostSides)
            m_sides.push_back({sides.sides[side].spokenName(), sides.leaders[side]->color});
        else
            m_sides.front().name = countText(std::ssize(workspace.selectedRuns()), u"run"_s);
        for (const OpenRun* open : sides.groups[side])
            m_sides.back().runs.push_back(size_t(open - workspace.runs.data()));
    }
    for (const OpenRun* open : workspace.selectedRuns()) {
        const auto run = size_t(open - workspace.runs.data());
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
                              finding.message, run});
                // The first colours are those of the bands.
                constexpr std::array oddStyles{4, 9, 6, 2, 8, 14, 10, 11};
                if (m_oddColors.size() < oddStyles.size())
                    m_oddColors.try_emplace({run, *device}, seriesColor(oddStyles[m_oddColors.size()]));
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
    const bool isBand = track.charts.size() > mostCurvesInTrack;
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
    const QString name = m_sides.size() > 1 || side.runs.size() > 1 ? side.name : QString();
    return name.isEmpty() || what.isEmpty() ? name + what : name + u" · "_s + what;
}

void TrackContents::addLedger(TrackContent& content, const Track& track, const Side& side) const
{
    const OpenRun& run = m_workspace.runs[side.runs.front()];
    std::optional<size_t> sampler;
    if (track.device) {
        const std::optional<size_t> chart = leadingChart(m_catalog, m_catalog.devices[*track.device], {});
        const std::optional<TrackLine> line = chart ? chartLine(*chart, side.runs.front()) : std::nullopt;
        if (!line)
            return;
        sampler = size_t(line->curve.sampler - run.run->samplers.data());
    }
    Lane lane = ledgerLane(m_workspace, m_catalog.timeAxis, run, sampler);
    if (m_sides.size() > 1)
        lane.title = run.label;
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
    }
    addAsOne(content, std::move(lines), lineLabel(side, {}), colorOfSum(side));
}

void TrackContents::addEnergyPerWork(TrackContent& content, const Side& side) const
{
    std::vector<TrackLine> lines;
    for (const size_t run : side.runs) {
        if (const std::optional<Curve> curve = energyPerWork(m_workspace, m_catalog, run))
            lines.push_back({*curve, std::vector{run}});
    }
    addAsOne(content, std::move(lines), lineLabel(side, {}), colorOfSum(side));
}

QString TrackContents::colorOfSum(const Side& side) const
{
    // The colour of a lone run is that of its first device too.
    return m_sides.size() > 1 ? side.color : u"#6f7fa8"_s;
}

void TrackContents::addDevices(TrackContent& content, const Track& track, const Side& side) const
{
    for (size_t place = 0; place < track.charts.size(); ++place) {
        std::vector<TrackLine> lines;
        for (const size_t run : side.runs) {
            if (std::optional<TrackLine> line = chartLine(track.charts[place], run))
                lines.push_back(std::move(*line));
        }
        const size_t device = m_catalog.charts[track.charts[place]].device;
        const auto odd = m_oddColors.find({side.runs.front(), device});
        QString color = seriesColor(int(m_catalog.devices.size() <= mostCurvesInTrack ? device : place));
        if (m_sides.size() > 1)
            color = side.color;
        else if (odd != m_oddColors.end() && track.charts.size() == 1 && m_catalog.devices.size() > mostCurvesInTrack)
            color = odd->second;
        addAsOne(content, std::move(lines),
                 lineLabel(side, track.charts.size() > 1 ? m_catalog.devices[device].title() : QString()), color);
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
    int place = 0;
    for (const auto& [kind, curves] : kinds) {
        const bool counts = curves.front().series->isState();
        const QString what = kinds.size() > 1 ? deviceKindName(kind).toUpper() + u' ' : QString();
        TrackLine line{envelopeOf(curves, counts ? Middle::SlowedCount : Middle::Median), side.runs};
        line.curve.label = lineLabel(side, what + (counts ? u"devices that are slowed"_s : u"min, median, max"_s));
        line.curve.color = m_sides.size() > 1 ? side.color : seriesColor(place++);
        content.lines.push_back(std::move(line));
    }
}

void TrackContents::addOddDevices(TrackContent& content, const Track& track, const Side& side) const
{
    for (const size_t chart : m_oddColors.empty() ? std::span<const size_t>() : std::span(track.charts)) {
        for (const size_t run : side.runs) {
            const size_t device = m_catalog.charts[chart].device;
            const auto odd = m_oddColors.find({run, device});
            if (std::optional<TrackLine> line = odd == m_oddColors.end() ? std::nullopt : chartLine(chart, run))
                addAsOne(content, {*line}, lineLabel(side, m_catalog.devices[device].title()), odd->second);
        }
    }
}

} // namespace hws
