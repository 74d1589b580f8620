#include "app/cli/options.h"

#include "app/cli/action_table.h"
#include "app/cli/help.h"
#include "core/readers/formulas/derived_series.h"
#include "core/workspace/settings/table.h"

#include <QCommandLineParser>
#include <QDir>
#include <QFileInfo>
#include <QStandardPaths>
#include <QUrl>

namespace hws::cli {
namespace {

void declareOptions(QCommandLineParser& parser)
{
    parser.addOption(QCommandLineOption(QStringList{u"h"_s, u"help"_s}));
    parser.addOption(QCommandLineOption(u"help-all"_s));
    parser.addOption(QCommandLineOption(QStringList{u"v"_s, u"version"_s}));
    for (const ActionRow& action : actionRows())
        parser.addOption({action.name, QString(), action.valueName});
    for (const SettingRow* row : settingRows()) {
        QStringList names{row->name};
        if (row == &setting::output)
            names << u"o"_s;
        parser.addOption({names, QString(), row->form.isSwitch ? QString() : u"VALUE"_s});
    }
}

QString replyTo(const QCommandLineParser& parser, Program program)
{
    if (parser.isSet(u"help-all"_s))
        return fullHelp(program);
    if (parser.isSet(u"help"_s))
        return shortHelp(program);
    if (parser.isSet(u"version"_s))
        return programName(program) + QLatin1StringView(" " HWS_VERSION "\n");
    return {};
}

/// Null where the command line names none.
const ActionRow* chosenAction(const QCommandLineParser& parser)
{
    const ActionRow* chosen = nullptr;
    for (const ActionRow& action : actionRows()) {
        if (!parser.isSet(action.name))
            continue;
        if (chosen)
            throw UsageError(u"--%1 and --%2 are two actions; give one at a time"_s.arg(chosen->name, action.name));
        chosen = &action;
    }
    return chosen;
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

Settings givenSettings(const QCommandLineParser& parser)
{
    Settings settings;
    for (const SettingRow* row : settingRows()) {
        if (!parser.isSet(row->name))
            continue;
        if (row->form.isSwitch)
            settings.set(*row, {u"on"_s});
        else if (row->form.isPath)
            settings.set(*row, localPaths(parser.values(row->name)));
        else
            settings.set(*row, parser.values(row->name));
    }
    return settings;
}

void refuseStraySettings(const Options& options)
{
    for (const SettingRow* row : settingRows()) {
        if (options.settings.has(*row) && !row->actions.isEmpty() && !row->actions.contains(options.action))
            throw UsageError(
                u"--%1 has no effect here; it goes with %2"_s.arg(row->name, actionNames(row->actions).join(u", "_s)));
    }
}

Format chooseFormat(const ActionRow& action, const Options& options)
{
    if (action.formats.empty())
        return Format::Text;
    QStringList names;
    for (const Format format : action.formats)
        names.append(formatName(format));
    if (const std::optional<QString> given = options.settings.given(setting::format)) {
        if (!names.contains(given->toLower()))
            refuseValue(setting::format.name, *given, u"one of "_s + names.join(u", "_s));
        return action.formats[names.indexOf(given->toLower())];
    }
    const QString suffix = QFileInfo(options.settings.value(setting::output)).suffix().toLower();
    if (action.action == Action::Heatmap && names.contains(suffix))
        return action.formats[names.indexOf(suffix)];
    if (action.action == Action::ExportPlots && options.program == Program::Report)
        return options.settings.has(setting::figure) ? Format::Csv : Format::Json;
    return action.formats.front();
}

LoadOptions loadOptionsOf(const Settings& settings)
{
    const auto eachOnce = [&](const SettingRow& row) {
        QStringList texts = settings.texts(row);
        texts.removeDuplicates();
        return texts;
    };
    LoadOptions load{.merge = settings.has(setting::merge),
                     .ranksPerNode = settings.value(setting::ranksPerNode),
                     .metrics = settings.texts(setting::metric),
                     .devices = settings.texts(setting::device),
                     .ranks = settings.values(setting::rank),
                     .join = settings.has(setting::join),
                     .log = LogOptions{.interval = settings.given(setting::interval),
                                       .timeColumn = settings.value(setting::timeColumn),
                                       .deviceColumn = settings.value(setting::deviceColumn),
                                       .powerColumns = eachOnce(setting::powerColumn),
                                       .energyColumns = eachOnce(setting::energyColumn),
                                       .phaseRules = eachOnce(setting::phase),
                                       .runLabel = settings.value(setting::runLabel)},
                     .formulas = eachOnce(setting::derive)};
    for (const QString& path : eachOnce(setting::events))
        load.log.eventFiles.push_back({path});
    for (const auto& [file, zone] : settings.values(setting::timeZone)) {
        if (!file)
            load.log.timeZone = zone;
        else if (*file == standardInputPath || QFileInfo::exists(*file))
            load.zonesOfFiles.emplace_back(*file, zone);
        else
            throw UsageError(u"--time-zone names \"%1\", which does not exist; give the path of an input"_s.arg(*file));
    }
    // A mistake in a formula should show before a long read.
    parseFormulas(load.formulas);
    return load;
}

/// The shell makes `--baseline before/* after/*` one baseline, and candidates of all the rest.
void refuseExpandedBaseline(const Options& options)
{
    const auto folderOf = [](const QString& path) { return QFileInfo(QDir::cleanPath(path)).absolutePath(); };
    for (const QString& baseline : options.settings.texts(setting::baseline)) {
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
        (options.actionValue.isEmpty() || QFileInfo(options.actionValue).isFile()))
        throw UsageError(
            u"--export-plots takes the folder to write to first: %1 --export-plots plots/ run.yaml"_s.arg(program));
    if (options.action != Action::Window && options.inputs.isEmpty())
        throw UsageError(u"there is no input; name one or more recordings"_s);
    if ((options.inputs + options.settings.paths()).count(standardInputPath) > 1)
        throw UsageError(u"standard input can be read only once; give - once"_s);
    if (options.load.merge && options.load.join)
        throw UsageError(u"--merge makes ranks of the inputs, and --join parts of one node's run; give one of them"_s);
    if (options.settings.has(setting::figure) && options.format == Format::Json)
        throw UsageError(u"--figure has no JSON; give --format csv, png, svg or pdf"_s);
    if (options.image() && options.program == Program::Report)
        throw UsageError(
            u"hws-report cannot draw %1 images; run the same command with hws-viewer, which needs no display for it"_s
                .arg(formatName(options.format)));
}

/// Without the dashes, the command's options would be taken for ours.
void takeCommand(Options& options, const QStringList& arguments)
{
    const qsizetype dashes = arguments.indexOf(u"--"_s);
    const QStringList words = dashes < 0 ? QStringList() : arguments.mid(dashes + 1);
    if (words.isEmpty() || words.size() != options.inputs.size() || options.actionValue.isEmpty() ||
        options.actionValue == u"--")
        throw UsageError(u"--record takes a folder, two dashes and a command: %1 --record run -- python train.py"_s.arg(
            programName(options.program)));
    for (const QString& word : words)
        options.command << word.toLocal8Bit();
    options.inputs = QStringList{options.actionValue};
}

QString folderOfProgram(const QString& command)
{
    return QFileInfo(command.contains(u'/') ? command : QStandardPaths::findExecutable(command)).canonicalPath();
}

} // namespace

std::optional<ImageOptions> Options::image() const
{
    ImageOptions image = settings.value(setting::imageSize);
    image.fontSize = settings.value(setting::fontSize);
    if (format == Format::Svg)
        image.format = ImageFormat::Svg;
    else if (format == Format::Pdf)
        image.format = ImageFormat::Pdf;
    else if (format != Format::Png)
        return std::nullopt;
    return image;
}

ReportOptions Options::report() const
{
    return {.title = settings.given(setting::title),
            .maxPoints = settings.value(setting::maxPoints),
            .limits = settings.values(setting::failAbove)};
}

bool Options::cutsToRange() const
{
    return action != Action::Window && action != Action::ExportPlots && action != Action::Heatmap;
}

OpenRequest Options::request() const
{
    const bool isForBrowsing = action == Action::Window || (action == Action::ExportHtml && !compares);
    const bool needsSamples = settings.has(setting::range) || !settings.value(setting::carbon).file.isEmpty();
    const bool takesManyRuns = action == Action::Trend || action == Action::Ledger;
    OpenRequest request{.inputs = inputs,
                        .baselines = settings.texts(setting::baseline),
                        .load = load,
                        .keepsFoldersApart = compares || settings.has(setting::difference) || takesManyRuns,
                        .isForPeople = format != Format::Json && format != Format::Csv,
                        .startsFromEarliest = isForBrowsing,
                        .groupsFolders = isForBrowsing,
                        .keepsOnlyFigures = takesManyRuns && !needsSamples,
                        .keepsOnlyLedgers = action == Action::Ledger,
                        .follows = settings.has(setting::follow),
                        .measuresZoom = action == Action::Window,
                        .programFolder = programFolder,
                        .settings = settings};
    if (compares && action != Action::Compare)
        request.tab = u"Comparison"_s;
    if (!cutsToRange())
        request.zoom = settings.given(setting::range);
    return request;
}

Options parseOptions(Program program, const QStringList& arguments)
{
    // The shell's completion asks with a command line that is not finished, which the parser would refuse.
    if (arguments.value(1) == u"--complete")
        return {program, completions(program, arguments.mid(2))};
    QCommandLineParser parser;
    declareOptions(parser);
    if (!parser.parse(arguments))
        throw UsageError(parser.errorText().chopped(1));
    Options options{program, replyTo(parser, program)};
    if (!options.reply.isEmpty())
        return options;

    const ActionRow* action = chosenAction(parser);
    options.action = program == Program::Viewer ? Action::Window : Action::ExportHtml;
    options.inputs = localPaths(parser.positionalArguments());
    options.settings = givenSettings(parser);
    if (action) {
        options.action = action->action;
        options.format = chooseFormat(*action, options);
        if (!action->valueName.isEmpty())
            options.actionValue = parser.value(action->name);
    }
    if (options.action == Action::Record)
        takeCommand(options, arguments);
    const Settings& settings = options.settings;
    options.compares =
        options.action == Action::Compare || settings.has(setting::baseline) || settings.has(setting::failAbove);
    if (options.action == Action::Compare && !settings.has(setting::format) &&
        settings.value(setting::output).endsWith(u".html", Qt::CaseInsensitive))
        options.action = Action::ExportHtml;
    refuseStraySettings(options);
    options.load = loadOptionsOf(settings);
    if (options.action == Action::ExportHtml || options.action == Action::Window)
        options.programFolder = folderOfProgram(arguments.first());
    refuseUnworkable(options);
    refuseExpandedBaseline(options);
    return options;
}

} // namespace hws::cli
