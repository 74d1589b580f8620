#include "app/cli/options.h"

#include "app/cli/option_table.h"
#include "app/cli/option_values.h"
#include "core/workspace/alignment.h"
#include "core/workspace/heatmap/heatmap.h"

#include "core/readers/formulas/derived_series.h"
#include <QCommandLineParser>
#include <QDir>
#include <QFileInfo>
#include <QStandardPaths>
#include <QUrl>

namespace hws::cli {
namespace {

constexpr int largestCount = 100'000'000;

void declareOptions(QCommandLineParser& parser)
{
    parser.addOption(QCommandLineOption(QStringList{u"h"_s, u"help"_s}));
    parser.addOption(QCommandLineOption(QStringList{u"v"_s, u"version"_s}));
    for (const ActionSpec& action : actionSpecs())
        parser.addOption({action.name, QString(), action.valueName});
    for (const OptionSpec& option : optionSpecs())
        parser.addOption({option.name == u"output" ? QStringList{u"o"_s, option.name} : QStringList{option.name},
                          QString(), option.valueName});
}

/// Null where the command line names none.
const ActionSpec* chosenAction(const QCommandLineParser& parser)
{
    const ActionSpec* chosen = nullptr;
    for (const ActionSpec& action : actionSpecs()) {
        if (!parser.isSet(action.name))
            continue;
        if (chosen)
            throw UsageError(u"--%1 and --%2 are two actions; give one at a time"_s.arg(chosen->name, action.name));
        chosen = &action;
    }
    return chosen;
}

void refuseStrayOptions(const QCommandLineParser& parser, Action action)
{
    for (const OptionSpec& option : optionSpecs()) {
        if (!parser.isSet(option.name) || option.actions.empty() || std::ranges::count(option.actions, action) > 0)
            continue;
        QStringList owners;
        for (const ActionSpec& each : actionSpecs()) {
            if (std::ranges::count(option.actions, each.action) > 0)
                owners.append(u"--"_s + each.name);
        }
        throw UsageError(u"--%1 has no effect here; it goes with %2"_s.arg(
            option.name, owners.isEmpty() ? u"the window"_s : owners.join(u", "_s)));
    }
}

/// File managers hand over URLs.
QStringList localPaths(QStringList arguments)
{
    for (QString& argument : arguments) {
        if (!argument.startsWith(u"file:/", Qt::CaseInsensitive))
            continue;
        QUrl url(argument);
        if (url.host() == u"localhost")
            url.setHost({});
        argument = url.toLocalFile();
    }
    return arguments;
}

Format chooseFormat(const QCommandLineParser& parser, const ActionSpec& action, const Options& options)
{
    QStringList names;
    for (const Format format : action.formats)
        names.append(formatName(format));
    if (parser.isSet(u"format"_s))
        return action.formats[choiceOf(u"format"_s, parser.value(u"format"_s), names)];
    if (action.action == Action::Heatmap && names.contains(QFileInfo(options.output).suffix().toLower()))
        return action.formats[choiceOf(u"output"_s, QFileInfo(options.output).suffix(), names)];
    if (action.action == Action::ExportPlots && options.program == Program::Report)
        return parser.isSet(u"figure"_s) ? Format::Csv : Format::Json;
    return action.formats.empty() ? Format::Text : action.formats.front();
}

int countOption(const QCommandLineParser& parser, const QString& name, int least, int most = largestCount)
{
    return parser.isSet(name) ? wholeNumberOf(name, parser.value(name), least, most) : 0;
}

/// `words` are in the order of the enum's values.
template <typename Enum>
std::optional<Enum> wordOption(const QCommandLineParser& parser, const QString& name, QStringView words)
{
    return parser.isSet(name)
               ? std::optional(static_cast<Enum>(choiceOf(name, parser.value(name), words.toString().split(u' '))))
               : std::nullopt;
}

LogOptions readLogOptions(const QCommandLineParser& parser)
{
    LogOptions log{.timeColumn = parser.value(u"time-column"_s),
                   .deviceColumn = parser.value(u"device-column"_s),
                   .powerColumns = parser.values(u"power-column"_s),
                   .energyColumns = parser.values(u"energy-column"_s)};
    QStringList eventFiles = parser.values(u"events"_s);
    eventFiles.removeDuplicates();
    for (const QString& path : std::as_const(eventFiles))
        log.eventFiles.push_back({path});
    if (parser.isSet(u"interval"_s))
        log.interval = intervalOf(parser.value(u"interval"_s));
    log.powerColumns.removeDuplicates();
    log.energyColumns.removeDuplicates();
    return log;
}

/// Each is ZONE or FILE=ZONE.
void readTimeZones(const QCommandLineParser& parser, LoadOptions& load)
{
    for (const QString& value : parser.values(u"time-zone"_s)) {
        const QString zone = timeZoneOf(value.section(u'=', -1));
        if (!value.contains(u'=')) {
            load.log.timeZone = zone;
            continue;
        }
        const QString file = value.section(u'=', 0, -2);
        if (file != standardInputPath && !QFileInfo::exists(file))
            throw UsageError(u"--time-zone names \"%1\", which does not exist; give the path of an input"_s.arg(file));
        load.zonesOfFiles.emplace_back(file, zone);
    }
}

void readInputOptions(const QCommandLineParser& parser, Options& options)
{
    options.inputs = localPaths(parser.positionalArguments());
    options.baselines = localPaths(parser.values(u"baseline"_s));
    options.viewConfig = parser.value(u"view-config"_s);
    options.customPlots = parser.value(u"custom-plots"_s);
    options.load = {parser.isSet(u"merge"_s), countOption(parser, u"ranks-per-node"_s, 1), parser.values(u"metric"_s),
                    parser.values(u"device"_s)};
    options.load.join = parser.isSet(u"join"_s);
    options.load.log = readLogOptions(parser);
    readTimeZones(parser, options.load);
    options.load.formulas = parser.values(u"derive"_s);
    options.load.formulas.removeDuplicates();
    parseFormulas(options.load.formulas);
    options.follows = parser.isSet(u"follow"_s);
    for (const QString& rank : parser.values(u"rank"_s))
        options.load.ranks.push_back(wholeNumberOf(u"rank"_s, rank, 0, largestCount));
    if (parser.isSet(u"align"_s)) {
        options.alignment = parseAlignment(parser.value(u"align"_s));
        if (!options.alignment)
            throw UsageError(
                u"--align cannot be \"%1\"; give start, clock or event:NAME"_s.arg(parser.value(u"align"_s)));
    }
}

void readExportOptions(const QCommandLineParser& parser, Options& options)
{
    constexpr int fewestPoints = 4;
    if (parser.isSet(u"title"_s))
        options.report.title = parser.value(u"title"_s);
    options.report.maxPoints = countOption(parser, u"max-points"_s, fewestPoints);
    options.isWide = parser.isSet(u"wide"_s);
    options.usesUnixTime = parser.isSet(u"unix-time"_s);
    options.plotFolder = parser.value(u"export-plots"_s);
    if (parser.isSet(u"size"_s))
        options.imageLook = imageOfSize(parser.value(u"size"_s));
    options.imageLook.fontSize = countOption(parser, u"font-size"_s, 3, 200);
    const QStringList figures{u"timeline"_s, u"phases"_s, u"energy-time"_s, u"trend"_s};
    for (const QString& figure : parser.values(u"figure"_s))
        options.figures << figures[qsizetype(choiceOf(u"figure"_s, figure, figures))];
    options.figures.removeDuplicates();
    if (!options.figures.isEmpty() && options.format == Format::Json)
        throw UsageError(u"--figure has no JSON; give --format csv, png, svg or pdf"_s);
    if (parser.isSet(u"range"_s))
        options.range = rangeOf(parser.value(u"range"_s));
    for (const QString& limit : parser.values(u"fail-above"_s))
        options.limits.push_back(limitOf(limit));
    options.report.limits = options.limits;
}

HeatmapOptions readHeatmapOptions(const QCommandLineParser& parser)
{
    HeatmapOptions options{parser.value(u"heatmap"_s), countOption(parser, u"xbins"_s, 1, maximumTimeBins),
                           countOption(parser, u"ybins"_s, 1)};
    options.rows = wordOption<HeatmapOptions::Rows>(parser, u"group-by"_s, HeatmapOptions::rowWords);
    options.cell =
        wordOption<HeatmapOptions::Cell>(parser, u"cell"_s, HeatmapOptions::cellWords).value_or(options.cell);
    options.layers = wordOption<HeatmapOptions::Layers>(parser, u"layer"_s, HeatmapOptions::layerWords);
    options.operations = wordOption<HeatmapOptions::Operations>(parser, u"ops"_s, HeatmapOptions::operationWords)
                             .value_or(options.operations);
    options.sortByDeviation = parser.isSet(u"sort-rows"_s);
    options.showValues = parser.isSet(u"values"_s);
    options.amplify = countOption(parser, u"amplify"_s, 0);
    if (parser.isSet(u"colormap"_s))
        options.colorMap = parser.value(u"colormap"_s);
    return options;
}

Questions readQuestions(const QCommandLineParser& parser)
{
    Questions questions{parser.value(u"idle"_s), parser.values(u"work"_s)};
    if (parser.isSet(u"idle"_s) && questions.idle.isEmpty())
        throw UsageError(u"--idle cannot be empty; give a phase, or FROM:TO in seconds"_s);
    for (const QString& work : std::as_const(questions.work)) {
        if (!parseWork(work))
            throw UsageError(
                u"--work cannot be \"%1\"; give [PHASE:]AMOUNT[:UNIT], such as solve:2e6:token"_s.arg(work));
    }
    if (parser.isSet(u"max-slowdown"_s))
        questions.maxSlowdown = slowdownOf(parser.value(u"max-slowdown"_s));
    return questions;
}

MatrixOptions readMatrixOptions(const QCommandLineParser& parser)
{
    MatrixOptions options{.extractFile = parser.value(u"extract"_s), .passSettings = parser.values(u"pass"_s)};
    for (const QString& category : parser.value(u"categories"_s).split(u',', Qt::SkipEmptyParts))
        options.categories.append(category.trimmed());
    if (parser.isSet(u"separator"_s))
        options.separator = parser.value(u"separator"_s);
    if (options.separator.isEmpty())
        throw UsageError(u"--separator cannot be empty; give the text between the parts of a file name"_s);
    return options;
}

/// The shell makes `--baseline before/* after/*` one baseline, and candidates of all the rest.
void refuseExpandedBaseline(const Options& options)
{
    const auto folderOf = [](const QString& path) { return QFileInfo(QDir::cleanPath(path)).absolutePath(); };
    for (const QString& baseline : options.baselines) {
        const auto beside = std::ranges::count(options.inputs, folderOf(baseline), folderOf);
        if (beside > 0 && beside < options.inputs.size())
            throw UsageError(
                u"--baseline takes one path, so %1 beside it would count as the candidate's; name the folder instead: --baseline %2/"_s
                    .arg(countText(beside, u"file"_s), QFileInfo(QDir::cleanPath(baseline)).path()));
    }
}

void refuseUnworkable(const Options& options)
{
    const QString program = programName(options.program);
    const auto page = std::ranges::find_if(
        options.inputs, [](const QString& input) { return input.endsWith(u".html", Qt::CaseInsensitive); });
    if (options.action == Action::ExportHtml && page != options.inputs.end())
        throw UsageError(
            u"\"%1\" would be read as a recording; name the report with -o: %2 --export-html run.yaml -o %1"_s.arg(
                *page, program));
    if (options.action == Action::ExportPlots &&
        (options.plotFolder.isEmpty() || QFileInfo(options.plotFolder).isFile()))
        throw UsageError(
            u"--export-plots takes the folder to write to first: %1 --export-plots plots/ run.yaml"_s.arg(program));
    if (options.action != Action::Window && options.inputs.isEmpty())
        throw UsageError(u"there is no input; name one or more recordings"_s);
    if ((options.inputs + options.baselines).count(standardInputPath) +
            std::ranges::count(options.load.log.eventFiles, standardInputPath, &EventFile::path) >
        1)
        throw UsageError(u"standard input can be read only once; give - once"_s);
    if (options.load.merge && options.load.join)
        throw UsageError(u"--merge makes ranks of the inputs, and --join parts of one node's run; give one of them"_s);
    if (options.image() && options.program == Program::Report)
        throw UsageError(
            u"hws-report cannot draw %1 images; run the same command with hws-viewer, which needs no display for it"_s
                .arg(formatName(options.format)));
}

QString folderOfProgram(const QString& command)
{
    return QFileInfo(command.contains(u'/') ? command : QStandardPaths::findExecutable(command)).canonicalPath();
}

} // namespace

std::optional<ImageOptions> Options::image() const
{
    ImageOptions image = imageLook;
    if (format == Format::Svg)
        image.format = ImageFormat::Svg;
    else if (format == Format::Pdf)
        image.format = ImageFormat::Pdf;
    else if (format != Format::Png)
        return std::nullopt;
    return image;
}

bool Options::cutsToRange() const
{
    return action != Action::Window && action != Action::ExportPlots && action != Action::Heatmap;
}

OpenRequest Options::request() const
{
    return {.inputs = inputs,
            .baselines = baselines,
            .load = load,
            .keepsFoldersApart = compares || heatmapDifference || action == Action::Trend,
            .isForPeople = format != Format::Json && format != Format::Csv,
            .startsFromEarliest = action == Action::Window || (action == Action::ExportHtml && !compares),
            .groupsFolders = action == Action::Window || (action == Action::ExportHtml && !compares),
            .keepsOnlyFigures = action == Action::Trend && !range,
            .follows = follows,
            .tab = compares && action != Action::Compare ? u"Comparison"_s : QString(),
            .alignment = alignment,
            .zoom = cutsToRange() ? std::nullopt : range,
            .measuresZoom = action == Action::Window,
            .questions = questions,
            .viewConfig = viewConfig,
            .programFolder = programFolder,
            .customPlots = customPlots,
            .matrix = matrix};
}

Options parseOptions(Program program, const QStringList& arguments)
{
    QCommandLineParser parser;
    declareOptions(parser);
    if (!parser.parse(arguments))
        throw UsageError(parser.errorText().chopped(1));
    if (parser.isSet(u"help"_s) || parser.isSet(u"version"_s))
        return {program, parser.isSet(u"help"_s) ? Action::Help : Action::Version};

    const ActionSpec* action = chosenAction(parser);
    Options options{program, program == Program::Viewer ? Action::Window : Action::ExportHtml};
    options.output = parser.value(u"output"_s);
    if (action) {
        options.action = action->action;
        options.format = chooseFormat(parser, *action, options);
    }
    options.compares =
        options.action == Action::Compare || parser.isSet(u"baseline"_s) || parser.isSet(u"fail-above"_s);
    if (options.action == Action::Compare && !parser.isSet(u"format"_s) &&
        options.output.endsWith(u".html", Qt::CaseInsensitive))
        options.action = Action::ExportHtml;
    refuseStrayOptions(parser, options.action);
    readInputOptions(parser, options);
    readExportOptions(parser, options);
    options.heatmap = readHeatmapOptions(parser);
    options.heatmapDifference = parser.isSet(u"difference"_s);
    options.matrix = readMatrixOptions(parser);
    options.questions = readQuestions(parser);
    if (options.action == Action::ExportHtml || options.action == Action::Window)
        options.programFolder = folderOfProgram(arguments.first());
    refuseUnworkable(options);
    refuseExpandedBaseline(options);
    return options;
}

} // namespace hws::cli
