#include "app/cli/action_table.h"

namespace hws::cli {

const std::vector<ActionRow>& actionRows()
{
    using enum Format;
    constexpr bool common = true;
    static const std::vector<Format> sheets{Text, Json, Csv, Markdown};
    // clang-format off
    static const std::vector<ActionRow> rows{
        {Action::Record, u"record"_s, u"DIR"_s, u"run the command after --, log its power there, and print the answer"_s,
            {}, common},
        {Action::ExportHtml, u"export-html"_s, {}, u"write the HTML report"_s, {}, common},
        {Action::ExportPlots, u"export-plots"_s, u"DIR"_s, u"write a file for each chart and custom plot"_s,
            {Png, Svg, Pdf, Json, Csv}, common},
        {Action::ExportData, u"export-data"_s, {}, u"print every sample as one long CSV table"_s, {Csv}},
        {Action::ExportTrace, u"export-trace"_s, {}, u"print a trace for Perfetto"_s, {Json}},
        {Action::Summary, u"summary"_s, {}, u"print each run's devices, energy, phases and warnings"_s, sheets, common},
        {Action::Ledger, u"ledger"_s, {}, u"print what each run wasted and why, the most waste first"_s, sheets, common},
        {Action::Compare, u"compare"_s, {}, u"print the changes against the first run or --baseline"_s, sheets, common},
        {Action::Heatmap, u"heatmap"_s, u"WHAT"_s, u"GROUP.METRIC, io.ops or io.bytes, by rank and time"_s,
            {Json, Csv, Png, Svg, Pdf}, !common, {u"power.power_usage"_s, u"io.ops"_s, u"io.bytes"_s}},
        {Action::Analyze, u"analyze"_s, {}, u"print outliers, clusters, throttling and scaling fits"_s, sheets},
        {Action::Trend, u"trend"_s, {}, u"print since which run the time or the energy changed"_s, sheets, common},
    };
    // clang-format on
    return rows;
}

QStringList actionNames(const QList<Action>& actions)
{
    QStringList names;
    for (const ActionRow& row : actionRows()) {
        if (actions.contains(row.action))
            names << u"--"_s + row.name;
    }
    if (actions.contains(Action::Window))
        names << u"the window"_s;
    return names;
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

} // namespace hws::cli
