#pragma once

#include "core/workspace/heatmap/heatmap.h"
#include "core/workspace/settings/value_types.h"

// The table of settings. A row is: the option and the name of its value, its type, its help line, and SettingDetails.
// From it come parsing, help, the man page, completion and the Python keyword, and for a row that is kept, the key in a
// workspace file and the field in the window. Code reads it as `settings.value(setting::pue)`.
namespace hws::setting {

using enum Action;

inline const QList<Action> ofResults{ExportHtml, ExportData, ExportTrace, Summary, Ledger,
                                     Compare,    Heatmap,    Analyze,     Trend};
inline const QList<Action> ofFormats{ExportPlots, ExportData, ExportTrace, Summary, Ledger,
                                     Compare,     Heatmap,    Analyze,     Trend};
inline const QList<Action> ofAnswers{Summary, Compare, ExportHtml, Window};
inline const QList<Action> ofCosts{Summary, Ledger, Compare, Trend, Record, ExportHtml, ExportPlots, Window};
inline const QList<Action> ofComparisons{Compare, ExportHtml, Window};
inline const QList<Action> ofCampaigns{Analyze, ExportHtml, Window};

// clang-format off

// What to read
inline const Setting metric(u"metric GROUP[.METRIC]"_s, takes::anyText(), u"read only these metrics"_s,
    {.isRepeatable = true});
inline const Setting device(u"device NAME"_s, takes::anyText(), u"read only these devices"_s, {.isRepeatable = true});
inline const Setting rank(u"rank N"_s, takes::wholeNumber(0), u"read only these ranks"_s, {.isRepeatable = true});
inline const Setting range(u"range FROM:TO|NAME"_s, takes::timeRange(),
    u"only these seconds, or this phase or span, such as job"_s, {.isCommon = true});
inline const Setting align(u"align HOW"_s, takes::alignment(), u"time zero: start, clock or event:NAME"_s,
    {.fallback = u"start"_s});
inline const Setting merge(u"merge"_s, takes::nothing(), u"read the inputs as the ranks of one job"_s,
    {.isCommon = true});
inline const Setting ranksPerNode(u"ranks-per-node N"_s, takes::wholeNumber(1),
    u"name the hosts, and count a device once a node"_s);
inline const Setting join(u"join"_s, takes::nothing(), u"read the inputs as parts of one run, on the wall clock"_s,
    {.isCommon = true});
inline const Setting events(u"events FILE"_s, takes::path(), u"add the job's own log, or rows of time,name"_s,
    {.isRepeatable = true, .isCommon = true});
inline const Setting phase(u"phase NAME=REGEX"_s, takes::phaseRule(),
    u"a matching line of the log begins this phase"_s, {.isRepeatable = true});
inline const Setting derive(u"derive NAME[UNIT]=FORMULA"_s, takes::anyText(),
    u"add a series worked out from GROUP.METRIC names"_s, {.isRepeatable = true});

// What a log does not say about itself
inline const Setting interval(u"interval SECONDS"_s, takes::interval(),
    u"the sampling interval of a log without time stamps"_s);
inline const Setting timeZone(u"time-zone [FILE=]ZONE"_s, takes::timeZone(), u"the zone of stamps that name none"_s,
    {.fallback = u"UTC"_s, .isRepeatable = true});
inline const Setting timeColumn(u"time-column NAME[:UNIT]"_s, takes::anyText(), u"the time of a plain table"_s);
inline const Setting deviceColumn(u"device-column NAME"_s, takes::anyText(), u"what tells its devices apart"_s);
inline const Setting powerColumn(u"power-column NAME[:UNIT]"_s, takes::anyText(),
    u"a device's power, in W unless said"_s, {.isRepeatable = true});
inline const Setting energyColumn(u"energy-column NAME[:UNIT]"_s, takes::anyText(),
    u"a device's energy counter, in J unless said"_s, {.isRepeatable = true});
inline const Setting runLabel(u"run-label LABEL"_s, takes::anyText(),
    u"split Prometheus series into runs by this label, and not hpc_job"_s);

// The result
inline const Setting output(u"output FILE"_s, takes::anyText(),
    u"write here, and not to stdout or FIRST_report.html"_s, {.actions = ofResults, .isCommon = true});
inline const Setting format(u"format FORMAT"_s, takes::anyText(),
    u"text, json, csv or markdown; for charts png, svg, pdf, json or csv"_s, {.actions = ofFormats, .isCommon = true});

// What no file records about a run
inline const Setting idle(u"idle PHASE|FROM:TO"_s, takes::someText(u"a phase, or seconds such as 0:5"_s),
    u"add the energy above the power of this stretch"_s,
    {.actions = ofAnswers, .kept = Kept::InTheWorkspace, .label = u"&Idle"_s});
inline const Setting work(u"work [PHASE:]AMOUNT[:UNIT]"_s, takes::work(), u"add the energy per unit; AMOUNT may be a name"_s,
    {.actions = ofAnswers, .isRepeatable = true, .kept = Kept::InTheWorkspace, .label = u"&Work done"_s});
inline const Setting price(u"price AMOUNT[:CURRENCY]"_s, takes::price(), u"add the cost, at this price of a kWh"_s,
    {.actions = ofCosts, .isCommon = true, .kept = Kept::BetweenLaunchesToo, .label = u"&Price"_s});
inline const Setting carbon(u"carbon GRAMS|FILE"_s, takes::carbonIntensity(),
    u"add the CO2e: grams for a kWh, or a table of time and intensity"_s,
    {.actions = ofCosts, .isCommon = true, .kept = Kept::BetweenLaunchesToo, .label = u"&Carbon"_s});
inline const Setting pue(u"pue FACTOR"_s, takes::numberFrom(1, u"a factor of 1 or more, such as 1.2"_s),
    u"multiply the energy in cost and carbon, and nowhere else"_s,
    {.actions = ofCosts, .fallback = u"1"_s, .kept = Kept::BetweenLaunchesToo, .label = u"P&UE"_s});

// Comparing
inline const Setting baseline(u"baseline FILE"_s, takes::path(),
    u"a baseline run; the inputs are repeats of one candidate"_s, {.actions = ofComparisons, .isRepeatable = true});
inline const Setting maxSlowdown(u"max-slowdown PERCENT"_s,
    takes::numberFrom(0, u"a percentage of 0 or more, such as 5"_s, u"%"_s),
    u"how much slower than the fastest the best run may be"_s,
    {.actions = ofComparisons, .fallback = u"5"_s, .kept = Kept::InTheWorkspace, .label = u"&Slowdown allowed"_s});
inline const Setting failAbove(u"fail-above LIMIT"_s, takes::limit(),
    u"[PHASE:]QUANTITY=PERCENT, as in time=3 or solve:energy=5"_s,
    {.actions = {Compare, ExportHtml}, .isRepeatable = true});
inline const Setting quantity(u"quantity NAME"_s, takes::quantity(), u"list this quantity too, such as waste, in JSON and CSV"_s,
    {.actions = {Compare, Trend}, .isRepeatable = true});

// The window, the report and other exports
inline const Setting follow(u"follow"_s, takes::nothing(), u"keep reading files that grow"_s, {.actions = {Window}});
inline const Setting title(u"title TEXT"_s, takes::anyText(), u"the page's title"_s, {.actions = {ExportHtml}});
inline const Setting allLogLines(u"all-log-lines"_s, takes::nothing(),
    u"keep all lines of the job's log, secrets too"_s,
    {.actions = {ExportHtml, Window}, .kept = Kept::InTheWorkspace, .label = u"&Keep all lines in reports and workspaces"_s});
inline const Setting maxPoints(u"max-points N"_s, takes::wholeNumber(4),
    u"keep each series' extremes in at most N points"_s, {.actions = {ExportHtml}});
inline const Setting cdn(u"cdn"_s, takes::nothing(), u"does nothing, since the page needs no library"_s,
    {.actions = {ExportHtml}});
inline const Setting viewConfig(u"view-config FILE"_s, takes::path(), u"take the tabs from a views.yaml"_s,
    {.actions = {ExportHtml, Window}});
inline const Setting customPlots(u"custom-plots FILE"_s, takes::path(), u"load a custom_plots.json"_s,
    {.actions = {ExportHtml, ExportPlots, Window}});
inline const Setting wide(u"wide"_s, takes::nothing(),
    u"a row for each time of a device, and a column for each metric"_s, {.actions = {ExportData}});
inline const Setting unixTime(u"unix-time"_s, takes::nothing(), u"count from 1970, as profilers' traces do"_s,
    {.actions = {ExportTrace}});
inline const Setting figure(u"figure"_s, takes::word(u"timeline phases energy-time trend"),
    u"write only this figure"_s, {.actions = {ExportPlots}, .isRepeatable = true});
inline const Setting imageSize(u"size WxH"_s, takes::imageSize(), u"the size of images in pixels, or as 85x60mm"_s,
    {.actions = {ExportPlots, Heatmap}, .fallback = u"1200x675"_s});
inline const Setting fontSize(u"font-size N"_s, takes::wholeNumber(3, 200),
    u"in pixels, or with a size in mm in points (default 8)"_s, {.actions = {ExportPlots, Heatmap}});

// The heatmap
inline const Setting xbins(u"xbins N"_s, takes::wholeNumber(1, maximumTimeBins), u"the number of time bins"_s,
    {.actions = {Heatmap}});
inline const Setting ybins(u"ybins N"_s, takes::wholeNumber(1), u"the number of rank bins"_s, {.actions = {Heatmap}});
inline const Setting groupBy(u"group-by"_s, takes::wordOfEnum<HeatmapOptions::Rows>(HeatmapOptions::rowWords),
    u"what a row stands for"_s, {.actions = {Heatmap}});
inline const Setting cell(u"cell"_s, takes::wordOfEnum<HeatmapOptions::Cell>(HeatmapOptions::cellWords),
    u"what a cell shows; a sum is over the row's devices"_s, {.actions = {Heatmap}, .fallback = u"mean"_s});
inline const Setting layer(u"layer"_s, takes::wordOfEnum<HeatmapOptions::Layers>(HeatmapOptions::layerWords),
    u"the layer of I/O, by default the run's first; both is posix and mpiio"_s, {.actions = {Heatmap}});
inline const Setting ops(u"ops"_s, takes::wordOfEnum<HeatmapOptions::Operations>(HeatmapOptions::operationWords),
    u"the operations that count"_s, {.actions = {Heatmap}, .fallback = u"both"_s});
inline const Setting sortRows(u"sort-rows"_s, takes::nothing(), u"put the rows that deviate most first"_s,
    {.actions = {Heatmap}});
inline const Setting difference(u"difference"_s, takes::nothing(), u"show the second run minus the first"_s,
    {.actions = {Heatmap}});
inline const Setting values(u"values"_s, takes::nothing(), u"write the values into the cells"_s,
    {.actions = {Heatmap}});
inline const Setting colorMap(u"colormap NAME"_s, takes::colorMap(), u"the colour map"_s,
    {.actions = {Heatmap}, .fallback = HeatmapOptions().colorMap});
inline const Setting amplify(u"amplify N"_s, takes::wholeNumber(0),
    u"widen busy rows in the picture, changing no number"_s, {.actions = {Heatmap}});

// Benchmark campaigns
inline const Setting categories(u"categories A,B,C"_s, takes::categories(), u"name the parts of the file names"_s,
    {.actions = ofCampaigns});
inline const Setting separator(u"separator TEXT"_s, takes::someText(u"the text between the parts of a file name"_s),
    u"what stands between those parts"_s, {.actions = ofCampaigns, .fallback = MatrixOptions().separator});
inline const Setting extract(u"extract FILE"_s, takes::path(), u"a YAML table of figures to take from the logs"_s,
    {.actions = ofCampaigns});
inline const Setting pass(u"pass SETTING"_s, takes::passSetting(), u"switch off or tune a check of the analysis"_s,
    {.actions = ofCampaigns, .isRepeatable = true});

// clang-format on

} // namespace hws::setting
