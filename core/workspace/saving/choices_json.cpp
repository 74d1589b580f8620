#include "core/workspace/saving/choices_json.h"

#include "core/workspace/alignment.h"

#include <QJsonArray>
#include <QRegularExpression>

#include <cmath>

namespace hws {
namespace {

/// In the order of the values of Repeat.
constexpr QStringView repeatWords = u"none baseline candidate";

template <typename Enum>
QString wordOf(Enum value, QStringView words)
{
    return words.split(u' ').at(static_cast<qsizetype>(value)).toString();
}

template <typename Enum>
std::optional<Enum> enumOf(const QJsonValue& word, QStringView words)
{
    const qsizetype index = words.toString().split(u' ').indexOf(word.toString());
    return index < 0 ? std::nullopt : std::optional(static_cast<Enum>(index));
}

template <typename Items, typename Convert>
QJsonArray arrayOf(const Items& items, Convert convert)
{
    QJsonArray array;
    for (const auto& item : items)
        array.append(convert(item));
    return array;
}

template <typename Items>
QJsonArray arrayOf(const Items& items)
{
    return arrayOf(items, std::identity());
}

QStringList textsOf(const QJsonValue& array)
{
    QStringList texts;
    for (const QJsonValue item : array.toArray())
        texts.append(item.toString());
    return texts;
}

std::set<QString> textSetOf(const QJsonValue& array)
{
    const QStringList texts = textsOf(array);
    return {texts.begin(), texts.end()};
}

QJsonValue optionalToJson(std::optional<int> number)
{
    return number ? QJsonValue(*number) : QJsonValue();
}

std::optional<int> optionalOf(const QJsonValue& number)
{
    return number.isDouble() ? std::optional(number.toInt()) : std::nullopt;
}

QJsonValue rangeToJson(std::optional<Range> range)
{
    return range ? QJsonValue(QJsonArray{range->low, range->high}) : QJsonValue();
}

/// Nothing unless it has a span.
std::optional<Range> spanOf(const QJsonValue& json)
{
    const Range range{json[0].toDouble(), json[1].toDouble()};
    return range.span() > 0 && std::isfinite(range.span()) ? std::optional(range) : std::nullopt;
}

QJsonObject timelineToJson(const Workspace& workspace)
{
    QJsonObject heights;
    for (const auto& [track, height] : workspace.tracks.heights)
        heights.insert(track, height);
    return {{u"pinned"_s, arrayOf(workspace.tracks.pinned)},
            {u"order"_s, arrayOf(workspace.tracks.order)},
            {u"unfolded"_s, arrayOf(workspace.tracks.unfolded)},
            {u"heights"_s, heights},
            {u"notes"_s, arrayOf(workspace.notes, [](const Note& note) {
                 return QJsonObject{{u"time"_s, rangeToJson(note.time)}, {u"text"_s, note.text}};
             })}};
}

void applyTimeline(const QJsonValue& json, Workspace& workspace)
{
    workspace.tracks.pinned = textsOf(json[u"pinned"]);
    workspace.tracks.order = textsOf(json[u"order"]);
    workspace.tracks.unfolded = textSetOf(json[u"unfolded"]);
    for (const QString& track : json[u"heights"].toObject().keys())
        workspace.tracks.heights[track] = json[u"heights"][track].toInt();
    for (const QJsonValue note : json[u"notes"].toArray()) {
        const double start = note[u"time"][0].toDouble();
        workspace.notes.push_back({spanOf(note[u"time"]).value_or(Range{start, start}), note[u"text"].toString()});
    }
}

QJsonObject deviceToJson(const DeviceKey& device)
{
    return {{u"rank"_s, optionalToJson(device.rank)}, {u"name"_s, device.name}, {u"occurrence"_s, device.occurrence}};
}

DeviceKey deviceOf(const QJsonValue& json)
{
    return {optionalOf(json[u"rank"]), json[u"name"].toString(), json[u"occurrence"].toInt(1)};
}

QJsonObject viewToJson(const View& view)
{
    return {{u"name"_s, view.name},
            {u"include_metrics"_s, view.metrics ? QJsonValue(arrayOf(*view.metrics)) : QJsonValue(u"all"_s)},
            {u"group_by"_s, arrayOf(view.groupBy, groupingName)},
            {u"columns"_s, view.columns}};
}

View viewOf(const QJsonValue& json)
{
    View view{.name = json[u"name"].toString(),
              .groupBy = {},
              .columns = std::clamp(json[u"columns"].toInt(), 0, mostViewColumns)};
    if (json[u"include_metrics"].isArray())
        view.metrics = textsOf(json[u"include_metrics"]);
    for (const QString& word : textsOf(json[u"group_by"])) {
        const std::optional<Grouping> level = groupingFromName(word);
        if (level && std::ranges::find(view.groupBy, *level) == view.groupBy.end())
            view.groupBy.push_back(*level);
    }
    if (view.groupBy.empty())
        view.groupBy = {Grouping::Device};
    return view;
}

QJsonObject customPlotToJson(const CustomPlot& plot)
{
    QJsonObject json{{u"title"_s, plot.title},
                     {u"series"_s, arrayOf(plot.series, [](const CustomSeries& series) {
                          return QJsonObject{{u"run"_s, series.run},     {u"device"_s, deviceToJson(series.device)},
                                             {u"group"_s, series.group}, {u"metric"_s, series.metric},
                                             {u"color"_s, series.color}, {u"events"_s, series.showEvents}};
                      })}};
    if (!plot.against.isEmpty())
        json.insert(u"against", plot.against);
    return json;
}

CustomPlot customPlotOf(const QJsonValue& json, const Workspace& workspace)
{
    CustomPlot plot{.title = json[u"title"].toString(), .against = json[u"against"].toString()};
    for (const QJsonValue series : json[u"series"].toArray()) {
        if (workspace.findRun(series[u"run"].toInt(-1)))
            plot.series.push_back({series[u"run"].toInt(), deviceOf(series[u"device"]), series[u"group"].toString(),
                                   series[u"metric"].toString(), series[u"color"].toString(),
                                   series[u"events"].toBool()});
    }
    return plot;
}

QJsonObject heatmapToJson(const Workspace& workspace)
{
    const HeatmapOptions& options = workspace.heatmap;
    return {
        {u"run"_s, optionalToJson(workspace.heatmapRun)},
        {u"minus_run"_s, optionalToJson(workspace.heatmapSubtrahend)},
        {u"what"_s, options.what},
        {u"xbins"_s, options.timeBins},
        {u"ybins"_s, options.rankBins},
        {u"group_by"_s, options.rows ? QJsonValue(wordOf(*options.rows, HeatmapOptions::rowWords)) : QJsonValue()},
        {u"cell"_s, wordOf(options.cell, HeatmapOptions::cellWords)},
        {u"layer"_s, options.layers ? QJsonValue(wordOf(*options.layers, HeatmapOptions::layerWords)) : QJsonValue()},
        {u"ops"_s, wordOf(options.operations, HeatmapOptions::operationWords)},
        {u"sort_rows"_s, options.sortByDeviation},
        {u"colormap"_s, options.colorMap},
        {u"values"_s, options.showValues},
        {u"amplify"_s, options.amplify}};
}

void applyHeatmap(const QJsonValue& json, Workspace& workspace)
{
    const auto openRun = [&](const QJsonValue& id) {
        return workspace.findRun(id.toInt(-1)) ? optionalOf(id) : std::nullopt;
    };
    workspace.heatmapRun = openRun(json[u"run"]);
    workspace.heatmapSubtrahend = openRun(json[u"minus_run"]);
    HeatmapOptions& options = workspace.heatmap;
    options.what = json[u"what"].toString();
    options.timeBins = std::max(json[u"xbins"].toInt(), 0);
    options.rankBins = std::max(json[u"ybins"].toInt(), 0);
    options.rows = enumOf<HeatmapOptions::Rows>(json[u"group_by"], HeatmapOptions::rowWords);
    options.cell = enumOf<HeatmapOptions::Cell>(json[u"cell"], HeatmapOptions::cellWords).value_or(options.cell);
    options.layers = enumOf<HeatmapOptions::Layers>(json[u"layer"], HeatmapOptions::layerWords);
    options.operations =
        enumOf<HeatmapOptions::Operations>(json[u"ops"], HeatmapOptions::operationWords).value_or(options.operations);
    options.sortByDeviation = json[u"sort_rows"].toBool();
    options.colorMap = json[u"colormap"].toString(options.colorMap);
    options.showValues = json[u"values"].toBool();
    options.amplify = std::max(json[u"amplify"].toInt(), 0);
}

QJsonObject matrixToJson(const MatrixOptions& options)
{
    // Only the name of the table's file is kept: the table itself is inside.
    return {{u"categories"_s, arrayOf(options.categories)},
            {u"separator"_s, options.separator},
            {u"extract_table"_s, options.extractTable},
            {u"extract_file"_s, options.extractFile.section(u'/', -1)},
            {u"passes"_s, arrayOf(options.passSettings)}};
}

MatrixOptions matrixOf(const QJsonValue& json)
{
    const QString separator = json[u"separator"].toString();
    return {textsOf(json[u"categories"]), separator.isEmpty() ? MatrixOptions().separator : separator,
            json[u"extract_table"].toString(), json[u"extract_file"].toString(), textsOf(json[u"passes"])};
}

std::vector<EventFile> eventFilesOf(const QJsonValue& json)
{
    // Version 1.0 has one path.
    if (!json.toString().isEmpty())
        return {EventFile{json.toString()}};
    std::vector<EventFile> files;
    for (const QJsonValue file : json.toArray())
        files.push_back({file[u"path"].toString(), file[u"time_zone"].toString()});
    return files;
}

} // namespace

QJsonObject choicesToJson(const Workspace& workspace)
{
    return {{u"name"_s, workspace.name},
            {u"baseline"_s, workspace.baseline},
            {u"align"_s, alignmentText(workspace.alignment)},
            {u"hidden_devices"_s, arrayOf(workspace.filters.hiddenDevices, deviceToJson)},
            {u"hidden_metrics"_s, arrayOf(workspace.filters.hiddenMetrics)},
            {u"views"_s, arrayOf(workspace.views, viewToJson)},
            {u"custom_plots"_s, arrayOf(workspace.customPlots, customPlotToJson)},
            {u"zoom"_s, rangeToJson(workspace.zoom)},
            {u"own_zooms"_s, arrayOf(workspace.ownZooms,
                                     [](const auto& own) {
                                         return QJsonObject{{u"chart"_s, own.first},
                                                            {u"x"_s, rangeToJson(own.second.x)},
                                                            {u"y"_s, rangeToJson(own.second.y)}};
                                     })},
            {u"measured"_s, rangeToJson(workspace.mark)},
            {u"sampler_events"_s, workspace.showsSamplerEvents},
            {u"timeline"_s, timelineToJson(workspace)},
            {u"linked_zoom"_s, workspace.linkedZoom},
            {u"follow"_s, workspace.follows},
            {u"tab"_s, workspace.currentTab},
            {u"collapsed_sections"_s, arrayOf(workspace.collapsedSections)},
            {u"heatmap"_s, heatmapToJson(workspace)},
            {u"matrix"_s, matrixToJson(workspace.matrix)}};
}

void applyChoices(const QJsonObject& json, Workspace& workspace)
{
    if (const int baseline = json[u"baseline"].toInt(-1); workspace.findRun(baseline))
        workspace.baseline = baseline;
    workspace.name = json[u"name"].toString();
    workspace.alignment = parseAlignment(json[u"align"].toString()).value_or(Alignment());
    for (const QJsonValue device : json[u"hidden_devices"].toArray())
        workspace.filters.hiddenDevices.insert(deviceOf(device));
    workspace.filters.hiddenMetrics = textSetOf(json[u"hidden_metrics"]);
    if (json[u"views"].isArray()) {
        workspace.views.clear();
        for (const QJsonValue view : json[u"views"].toArray())
            workspace.views.push_back(viewOf(view));
    }
    for (const QJsonValue plot : json[u"custom_plots"].toArray())
        workspace.customPlots.push_back(customPlotOf(plot, workspace));
    workspace.zoom = spanOf(json[u"zoom"]);
    for (const QJsonValue own : json[u"own_zooms"].toArray())
        workspace.ownZooms[own[u"chart"].toString()] = {spanOf(own[u"x"]), spanOf(own[u"y"])};
    workspace.mark = spanOf(json[u"measured"]);
    workspace.showsSamplerEvents = json[u"sampler_events"].toBool();
    applyTimeline(json[u"timeline"], workspace);
    workspace.linkedZoom = json[u"linked_zoom"].toBool(true);
    workspace.follows = json[u"follow"].toBool();
    workspace.currentTab = json[u"tab"].toString();
    workspace.collapsedSections = textSetOf(json[u"collapsed_sections"]);
    applyHeatmap(json[u"heatmap"], workspace);
    workspace.matrix = matrixOf(json[u"matrix"]);
}

QJsonObject runChoicesToJson(const OpenRun& run)
{
    QJsonObject json{{u"label"_s, run.label},       {u"color"_s, run.color},
                     {u"dash"_s, run.dash},         {u"selected"_s, run.selected},
                     {u"events"_s, run.showEvents}, {u"repeat"_s, wordOf(run.repeat, repeatWords)}};
    if (!run.setting.isEmpty())
        json[u"setting"] = run.setting;
    return json;
}

void applyRunChoices(const QJsonObject& json, OpenRun& run)
{
    static const QRegularExpression hexColor(uR"(\A#[0-9a-fA-F]{6}\z)"_s);
    run.label = json[u"label"].toString(run.label);
    if (const QString color = json[u"color"].toString(); hexColor.match(color).hasMatch())
        run.color = color;
    run.dash = std::clamp(json[u"dash"].toInt(), 0, 3);
    run.selected = json[u"selected"].toBool(true);
    run.showEvents = json[u"events"].toBool(run.showEvents);
    run.repeat = enumOf<Repeat>(json[u"repeat"], repeatWords).value_or(run.repeat);
    run.setting = json[u"setting"].toString();
}

QJsonObject loadOptionsToJson(const LoadOptions& options)
{
    QJsonObject json{{u"merge"_s, options.merge},
                     {u"ranks_per_node"_s, options.ranksPerNode},
                     {u"metrics"_s, arrayOf(options.metrics)},
                     {u"devices"_s, arrayOf(options.devices)},
                     {u"ranks"_s, arrayOf(options.ranks)}};
    if (!options.formulas.isEmpty())
        json.insert(u"derive", arrayOf(options.formulas));
    return json;
}

LoadOptions loadOptionsFromJson(const QJsonObject& json)
{
    LoadOptions options{json[u"merge"].toBool(), std::max(json[u"ranks_per_node"].toInt(), 0),
                        textsOf(json[u"metrics"]), textsOf(json[u"devices"])};
    for (const QJsonValue rank : json[u"ranks"].toArray())
        options.ranks.push_back(rank.toInt());
    options.formulas = textsOf(json[u"derive"]);
    return options;
}

QJsonObject logOptionsToJson(const LogOptions& options)
{
    return {{u"interval"_s, options.interval ? QJsonValue(*options.interval) : QJsonValue()},
            {u"time_zone"_s, options.timeZone},
            {u"time_column"_s, options.timeColumn},
            {u"device_column"_s, options.deviceColumn},
            {u"power_columns"_s, arrayOf(options.powerColumns)},
            {u"energy_columns"_s, arrayOf(options.energyColumns)},
            {u"zone_is_certain"_s, options.isZoneCertain},
            {u"phases"_s, arrayOf(options.phaseRules)},
            {u"run_label"_s, options.runLabel},
            {u"events"_s, arrayOf(options.eventFiles, [](const EventFile& file) {
                 return QJsonObject{{u"path"_s, file.path}, {u"time_zone"_s, file.timeZone}};
             })}};
}

LogOptions logOptionsFromJson(const QJsonObject& json)
{
    const double interval = json[u"interval"].toDouble();
    return {LogOptions::intervals.contains(interval) ? std::optional(interval) : std::nullopt,
            json[u"time_zone"].toString(),
            json[u"time_column"].toString(),
            json[u"device_column"].toString(),
            textsOf(json[u"power_columns"]),
            textsOf(json[u"energy_columns"]),
            eventFilesOf(json[u"events"]),
            json[u"zone_is_certain"].toBool(),
            textsOf(json[u"phases"]),
            json[u"run_label"].toString()};
}

} // namespace hws
