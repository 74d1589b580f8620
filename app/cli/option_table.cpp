#include "app/cli/option_table.h"

#include <functional>

namespace hws::cli {
namespace {

QString helpLine(const QString& name, const QString& valueName, const QString& help)
{
    constexpr qsizetype helpColumn = 28;
    const QString usage =
        (name == u"output" ? u"  -o, --"_s : u"  --"_s) + name + (valueName.isEmpty() ? QString() : u' ' + valueName);
    return (usage.size() < helpColumn - 1 ? usage.leftJustified(helpColumn)
                                          : usage + u'\n' + QString(helpColumn, u' ')) +
           help + u'\n';
}

QString optionSection(const QString& title, const std::function<bool(const OptionSpec&)>& belongs)
{
    QString text;
    for (const OptionSpec& option : optionSpecs()) {
        if (belongs(option))
            text += helpLine(option.name, option.valueName, option.help);
    }
    return text.isEmpty() ? text : u'\n' + title + u":\n"_s + text;
}

std::vector<OptionSpec> inputOptionSpecs()
{
    return {
        {u"metric"_s, u"GROUP[.METRIC]"_s, u"read only these metrics (repeatable)"_s},
        {u"device"_s, u"NAME"_s, u"read only these devices (repeatable)"_s},
        {u"rank"_s, u"N"_s, u"read only these ranks (repeatable)"_s},
        {u"align"_s, u"HOW"_s, u"time zero: start (default), clock or event:NAME"_s},
        {u"merge"_s, {}, u"read the inputs as the ranks of one job"_s},
        {u"ranks-per-node"_s, u"N"_s, u"name the hosts, and count a device once a node"_s},
        {u"join"_s, {}, u"read the inputs as parts of one run, on the wall clock"_s, {}, OptionTopic::Logs},
        {u"events"_s, u"FILE"_s, u"add phases from rows of time,name (repeatable)"_s, {}, OptionTopic::Logs},
        {u"interval"_s, u"SECONDS"_s, u"the sampling interval of a log without time stamps"_s, {}, OptionTopic::Logs},
        {u"time-zone"_s,
         u"[FILE=]ZONE"_s,
         u"the zone of stamps that name none (default UTC; repeatable)"_s,
         {},
         OptionTopic::Logs},
        {u"time-column"_s, u"NAME[:UNIT]"_s, u"the time of a plain table"_s, {}, OptionTopic::Logs},
        {u"device-column"_s, u"NAME"_s, u"what tells its devices apart"_s, {}, OptionTopic::Logs},
        {u"power-column"_s,
         u"NAME[:UNIT]"_s,
         u"a device's power, in W unless said (repeatable)"_s,
         {},
         OptionTopic::Logs},
        {u"energy-column"_s,
         u"NAME[:UNIT]"_s,
         u"a device's energy counter, in J unless said (repeatable)"_s,
         {},
         OptionTopic::Logs},
    };
}

std::vector<OptionSpec> actionOptionSpecs()
{
    using enum Action;
    return {
        {u"output"_s,
         u"FILE"_s,
         u"write here (default: FIRST_report.html, or else stdout)"_s,
         {ExportHtml, ExportData, ExportTrace, Summary, Compare, Heatmap, Analyze, Trend}},
        {u"format"_s,
         u"FORMAT"_s,
         u"text, json, csv or markdown; for charts png, svg, pdf, json or csv"_s,
         {ExportPlots, ExportData, ExportTrace, Summary, Compare, Heatmap, Analyze, Trend}},
        {u"title"_s, u"TEXT"_s, u"the page's title"_s, {ExportHtml}},
        {u"cdn"_s, {}, u"does nothing; accepted because the Python tool has it"_s, {ExportHtml}},
        {u"view-config"_s, u"FILE"_s, u"take the tabs from a views.yaml"_s, {ExportHtml, Window}},
        {u"custom-plots"_s,
         u"FILE"_s,
         u"load a custom_plots.json (also for --export-plots)"_s,
         {ExportHtml, ExportPlots, Window}},
        {u"max-points"_s, u"N"_s, u"keep each series' extremes in at most N points"_s, {ExportHtml}},
        {u"wide"_s, {}, u"a row for each time of a device, and a column for each metric"_s, {ExportData}},
        {u"unix-time"_s, {}, u"count from 1970, as profilers' traces do"_s, {ExportTrace}},
        {u"figure"_s, u"NAME"_s, u"only timeline, phases, energy-time or trend (repeatable)"_s, {ExportPlots}},
        {u"size"_s,
         u"WxH"_s,
         u"the size of images in pixels (default 1200x675), or as 85x60mm"_s,
         {ExportPlots, Heatmap}},
        {u"font-size"_s, u"N"_s, u"in pixels, or with a size in mm in points (default 8)"_s, {ExportPlots, Heatmap}},
        {u"range"_s,
         u"FROM:TO"_s,
         u"only these seconds; either end may be empty"_s,
         {Summary, Compare, Analyze, Trend, Heatmap, ExportHtml, ExportPlots, ExportData, ExportTrace, Window},
         OptionTopic::Questions},
        {u"idle"_s,
         u"PHASE|FROM:TO"_s,
         u"add the energy above the power of this stretch"_s,
         {Summary, Compare, ExportHtml, Window},
         OptionTopic::Questions},
        {u"work"_s,
         u"[PHASE:]AMOUNT[:UNIT]"_s,
         u"add the energy for each unit of work (repeatable)"_s,
         {Summary, Compare, ExportHtml, Window},
         OptionTopic::Questions},
        {u"derive"_s,
         u"NAME[UNIT]=FORMULA"_s,
         u"add a series worked out from GROUP.METRIC names (repeatable)"_s,
         {},
         OptionTopic::Questions},
        {u"follow"_s, {}, u"in the window, keep reading files that grow"_s, {Window}, OptionTopic::Logs},
        {u"max-slowdown"_s,
         u"PERCENT"_s,
         u"how much slower than the fastest the best run may be (default 5)"_s,
         {Compare, ExportHtml, Window}},
        {u"baseline"_s,
         u"FILE"_s,
         u"a baseline run (repeatable); the inputs are then repeats of one candidate"_s,
         {Compare, ExportHtml, Window}},
        {u"fail-above"_s,
         u"LIMIT"_s,
         u"[PHASE:]time=PERCENT or [PHASE:]energy=PERCENT (repeatable)"_s,
         {Compare, ExportHtml}},
        {u"xbins"_s, u"N"_s, u"the number of time bins"_s, {Heatmap}},
        {u"ybins"_s, u"N"_s, u"the number of rank bins"_s, {Heatmap}},
        {u"group-by"_s, u"ROWS"_s, u"rank, device or host"_s, {Heatmap}},
        {u"cell"_s, u"HOW"_s, u"mean (default), max, min, or sum over the row's devices"_s, {Heatmap}},
        {u"layer"_s, u"LAYER"_s, u"posix (default), mpiio, both of these, or stdio"_s, {Heatmap}},
        {u"ops"_s, u"OPS"_s, u"read, write or both (default)"_s, {Heatmap}},
        {u"sort-rows"_s, {}, u"put the rows that deviate most first"_s, {Heatmap}},
        {u"difference"_s, {}, u"show the second run minus the first"_s, {Heatmap}},
        {u"values"_s, {}, u"write the values into the cells"_s, {Heatmap}},
        {u"colormap"_s, u"NAME"_s, u"the colour map (default viridis)"_s, {Heatmap}},
        {u"amplify"_s, u"N"_s, u"widen busy rows in the picture, changing no number"_s, {Heatmap}},
        {u"categories"_s, u"A,B,C"_s, u"name the parts of the file names"_s, {Analyze, ExportHtml, Window}},
        {u"separator"_s, u"TEXT"_s, u"what stands between those parts (default -)"_s, {Analyze, ExportHtml, Window}},
        {u"extract"_s, u"FILE"_s, u"a YAML table of figures to take from the logs"_s, {Analyze, ExportHtml, Window}},
        {u"pass"_s,
         u"SETTING"_s,
         u"switch off or tune a check of the analysis (repeatable)"_s,
         {Analyze, ExportHtml, Window}},
    };
}

} // namespace

const std::vector<ActionSpec>& actionSpecs()
{
    using enum Format;
    static const std::vector<ActionSpec> specs{
        {Action::ExportHtml, u"export-html"_s, {}, u"write the HTML report"_s},
        {Action::ExportPlots,
         u"export-plots"_s,
         u"DIR"_s,
         u"write a file for each chart and custom plot"_s,
         {Png, Svg, Pdf, Json, Csv}},
        {Action::ExportData, u"export-data"_s, {}, u"print every sample as one long CSV table"_s, {Csv}},
        {Action::ExportTrace, u"export-trace"_s, {}, u"print a trace for Perfetto"_s, {Json}},
        {Action::Summary,
         u"summary"_s,
         {},
         u"print each run's devices, energy, phases and warnings"_s,
         {Text, Json, Csv, Markdown}},
        {Action::Compare,
         u"compare"_s,
         {},
         u"print the changes against the first run or --baseline"_s,
         {Text, Json, Csv, Markdown}},
        {Action::Heatmap,
         u"heatmap"_s,
         u"WHAT"_s,
         u"GROUP.METRIC, io.ops or io.bytes, by rank and time"_s,
         {Json, Csv, Png, Svg, Pdf}},
        {Action::Analyze,
         u"analyze"_s,
         {},
         u"print outliers, clusters, throttling and scaling fits"_s,
         {Text, Json, Csv, Markdown}},
        {Action::Trend,
         u"trend"_s,
         {},
         u"print since which run the time or the energy changed"_s,
         {Text, Json, Csv, Markdown}},
    };
    return specs;
}

const std::vector<OptionSpec>& optionSpecs()
{
    static const std::vector<OptionSpec> specs = [] {
        std::vector<OptionSpec> all = inputOptionSpecs();
        std::ranges::move(actionOptionSpecs(), std::back_inserter(all));
        return all;
    }();
    return specs;
}

QString programName(Program program)
{
    return program == Program::Viewer ? u"hws-viewer"_s : u"hws-report"_s;
}

QString formatName(Format format)
{
    return QStringList{u"text"_s, u"json"_s, u"csv"_s, u"markdown"_s, u"png"_s, u"svg"_s, u"pdf"_s}.at(
        static_cast<qsizetype>(format));
}

QString helpText(Program program)
{
    QString text = uR"(Usage: %1 [ACTION] [OPTIONS] FILE...

Reads hws recordings, logs of nvidia-smi and other tools, tables with a time column, and workspaces.
A folder stands for its recordings, and - for stdin. Without an action, it %2.

Examples:
  %1 gpu.csv
  %1 before.yaml after.yaml
  %1 --export-html run.yaml -o run.html
  %1 --summary run.yaml --format json
  %1 --compare --baseline old.yaml new.yaml --fail-above solve:energy=5
  %1 --heatmap power.power_usage --merge ranks/ --format csv
  %1 --analyze logs/ --categories compiler,flag,threads

Actions (none needs a display; png, svg and pdf need hws-viewer):
)"_s.arg(programName(program), program == Program::Viewer ? u"opens the window"_s : u"writes the HTML report"_s);
    for (const ActionSpec& action : actionSpecs())
        text += helpLine(action.name, action.valueName, action.help);
    text += helpLine(u"help"_s, {}, u"print this text"_s) + helpLine(u"version"_s, {}, u"print the version"_s);

    const auto isCommon = [](const OptionSpec& option) { return option.actions.empty() || option.actions.size() > 3; };
    text += optionSection(u"Options"_s, [&](const OptionSpec& option) {
        return isCommon(option) && option.topic == OptionTopic::General;
    });
    text += optionSection(u"For logs and tables"_s,
                          [](const OptionSpec& option) { return option.topic == OptionTopic::Logs; });
    text += optionSection(u"For further questions"_s,
                          [](const OptionSpec& option) { return option.topic == OptionTopic::Questions; });
    for (const ActionSpec& action : actionSpecs())
        text += optionSection(u"For --"_s + action.name, [&](const OptionSpec& option) {
            return !isCommon(option) && option.actions.front() == action.action;
        });
    return text +
           u"\nExit codes: 0 done, 1 an input or output failed, 2 wrong usage, 3 a limit was exceeded, 4 too noisy to tell.\n"_s;
}

} // namespace hws::cli
