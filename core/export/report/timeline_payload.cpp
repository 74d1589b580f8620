#include "core/export/report/timeline_payload.h"

#include "core/model/parallel.h"
#include "core/workspace/tracks/log_lines.h"
#include "core/workspace/tracks/measurement.h"
#include "core/workspace/tracks/ruler.h"

namespace hws {
namespace {

void writeStretch(JsonWriter& json, const Lane::Stretch& stretch)
{
    writeRange(json.field("name", stretch.label()).field("color", stretch.color), "time", stretch.time);
    if (stretch.isWaste)
        json.field("isWaste", true);
}

void writeLanes(JsonWriter& json, const PayloadSource& source, const std::vector<Lane>& lanes)
{
    writeObjects(json, "lanes", lanes, [&](const Lane& lane) {
        source.text.write(json.field("run", lane.run), "title", lane.title);
        writeObjects(json, "stretches", lane.stretches, [&](const Lane::Stretch& stretch) {
            writeStretch(json, stretch);
            if (!stretch.parts.empty())
                writeObjects(json, "parts", stretch.parts,
                             [&](const Lane::Stretch& part) { writeStretch(json, part); });
        });
    });
}

/// The phases of the runs that have none among `shown`, for a reader who unticks all that have.
void writeSpareLanes(JsonWriter& json, const PayloadSource& source, const Workspace& workspace,
                     const std::vector<Lane>& shown)
{
    constexpr size_t mostRuns = 32;
    std::vector<Lane> spare;
    for (size_t run = 0; run < std::min(workspace.runs.size(), mostRuns); ++run) {
        if (std::ranges::count(shown, run, &Lane::run) > 0)
            continue;
        for (Lane& lane : lanesOfRun(workspace, source.catalog.timeAxis, workspace.runs[run])) {
            if (!lane.title.isEmpty())
                lane.title += u" of "_s + workspace.runs[run].label;
            spare.push_back(std::move(lane));
        }
    }
    writeLanes(json.key("spare").beginObject(), source, spare);
    json.endObject();
}

void writeMeter(JsonWriter& json, const PayloadSource& source, const Meter& meter)
{
    source.text.write(json.field("run", meter.run).field("isComplete", meter.isComplete), "label", meter.label);
    writeIndices(json.field("shortestTrusted", meter.shortestTrustedStretch), "charts", meter.charts);
}

void writeMeters(JsonWriter& json, const PayloadSource& source, const Workspace& workspace)
{
    std::vector<Meter> totals;
    for (size_t run = 0; run < workspace.runs.size(); ++run) {
        if (Meter total = totalMeter(workspace, source.catalog, run); !total.charts.empty())
            totals.push_back(std::move(total));
    }
    writeObjects(json.field("mostMeasuredRuns", mostMeasuredRuns), "meters", totals, [&](const Meter& total) {
        writeMeter(json, source, total);
        writeObjects(json, "devices", deviceMeters(workspace, source.catalog, total),
                     [&](const Meter& meter) { writeMeter(json, source, meter); });
    });
}

void writeRuler(JsonWriter& json, const Workspace& workspace, const Catalog& catalog)
{
    json.field("rulerTitle", catalog.timeAxis.titleWithoutUnit()).field("countUnit", catalog.timeAxis.countUnit());
    json.field("shortestZoom", shortestZoom(workspace, catalog));
    writeObjects(json, "clocks", workspace.runs, [&](const OpenRun& open) {
        if (const std::optional<DayClock> clock = dayClockOf(*open.run, catalog.timeAxis))
            json.field("atZero", clock->atZero).field("hasDate", clock->hasDate).field("title", clock->title);
    });
}

} // namespace

TimelinePayload::TimelinePayload(const Workspace& workspace, const Catalog& catalog)
    : m_workspace(workspace)
{
    for (OpenRun& run : m_workspace.runs)
        run.selected = true;
    m_tree = trackTree(m_workspace, catalog, Visibility::of(m_workspace, catalog));
    std::vector<std::pair<const Track*, TrackContent*>> all;
    const auto addLevel = [&](const std::vector<Track>& tracks) {
        for (const Track& track : tracks)
            all.emplace_back(&track, &m_contents[&track]);
    };
    addLevel(m_tree);
    for (size_t next = 0; next < all.size(); ++next) // NOLINT(modernize-loop-convert): the list grows
        addLevel(all[next].first->children);
    const TrackContents contents(m_workspace, catalog);
    parallelFor(all.size(), [&](size_t index) { *all[index].second = contents.of(*all[index].first); });
    for (const auto& [track, content] : all) {
        for (const TrackLine& line : content->lines) {
            keepDerived(line);
            for (const TrackLine& repeat : line.repeats)
                keepDerived(repeat);
        }
    }
}

void TimelinePayload::keepDerived(const TrackLine& line)
{
    if (!line.chart && m_placeOfDerived.try_emplace(line.curve.sampler, m_derived.size()).second)
        m_derived.push_back(line.curve.sampler);
}

void TimelinePayload::writeLine(JsonWriter& json, const PayloadSource& source, const TrackLine& line) const
{
    source.text.write(json.field("color", line.curve.color), "label", line.curve.label);
    writeIndices(json, "runs", line.runs);
    // A big job has tens of thousands of lines, of which few have any of these.
    if (line.curve.dash != 0)
        json.field("dash", line.curve.dash);
    if (!line.keys.empty())
        writeObjects(json, "keys", line.keys, [&](const LineKey& key) {
            source.text.write(json.field("color", key.color).field("dash", key.dash), "label", key.label);
        });
    if (!line.pauses.empty())
        writeObjects(json, "pauses", line.pauses, [&](Range pause) { writeRange(json, "time", pause); });
    if (!line.repeats.empty())
        writeObjects(json, "repeats", line.repeats, [&](const TrackLine& own) { writeLine(json, source, own); });
    if (line.chart) {
        json.field("chart", line.chart);
        return;
    }
    const std::vector<Series>& all = line.curve.sampler->series;
    const std::vector<StoredSeries>& stored = source.samples.derived[m_placeOfDerived.at(line.curve.sampler)];
    json.field("offset", line.curve.offset);
    writeObjects(json, "series", std::span(line.curve.series, line.hasBand() ? 3 : 1),
                 [&](const Series& series) { writeStoredSeries(json, series, stored[indexIn(all, series)]); });
}

void TimelinePayload::writeTracks(JsonWriter& json, const PayloadSource& source, const std::vector<Track>& tracks) const
{
    writeObjects(json, "tracks", tracks, [&](const Track& track) {
        const TrackContent& content = m_contents.at(&track);
        json.field("id", track.id).field("title", track.title).field("owner", track.owner).field("unit", content.unit);
        json.field("recordedName", content.recordedName);
        for (const auto& [key, isSet] :
             {std::pair("isFolder", track.kind == Track::Kind::Folder), std::pair("isState", content.isState),
              std::pair("startsAtZero", content.startsAtZero)}) {
            if (isSet)
                json.field(key, true);
        }
        if (const Catalog::Chart* chart =
                track.charts.size() == 1 ? &source.catalog.charts[track.charts.front()] : nullptr;
            chart && std::ranges::count(leadingRoles, chart->role) > 0)
            json.field("device", chart->device);
        if (track.charts.size() == 1)
            json.field("chart", track.charts.front());
        if (track.device)
            json.field("device", track.device);
        if (track.kind == Track::Kind::Ledger)
            writeLanes(json, source, content.lanes);
        writeObjects(json, "lines", content.lines, [&](const TrackLine& line) { writeLine(json, source, line); });
        writeObjects(json, "marks", content.marks, [&](const TrackMark& mark) {
            writeRange(json.field("message", mark.message).field("run", mark.run), "time", mark.time);
            json.field("urgency", std::array{"none", "look", "action"}.at(size_t(mark.urgency)));
        });
        writeTracks(json, source, track.children);
    });
}

void TimelinePayload::write(JsonWriter& json, const PayloadSource& source) const
{
    json.key("timeline").beginObject().field("name", timelineTabName(m_workspace));
    writeRange(json, "extent", source.catalog.timeRange);
    writeTracks(json, source, m_tree);
    std::vector<Lane> lanes = phaseLanes(m_workspace, source.catalog.timeAxis);
    writeSpareLanes(json, source, m_workspace, lanes);
    std::ranges::move(logLanes(m_workspace, source.catalog.timeAxis), std::back_inserter(lanes));
    writeLanes(json, source, lanes);
    writeMeters(json, source, m_workspace);
    writeRuler(json, m_workspace, source.catalog);
    json.endObject();
}

} // namespace hws
