#include "app/cli/help.h"

#include "app/cli/action_table.h"
#include "core/workspace/settings/table.h"

#include <QMap>

namespace hws::cli {
namespace {

QString helpLine(const QString& option, const QString& valueName, const QString& help)
{
    constexpr qsizetype helpColumn = 29;
    const QString usage = u"  "_s + (option + u' ' + valueName).trimmed();
    // The man page tells the help from a value by the two spaces before it.
    if (usage.size() + 2 > helpColumn)
        return usage + u'\n' + QString(helpColumn, u' ') + help + u'\n';
    return usage.leftJustified(helpColumn) + help + u'\n';
}

QString helpLine(const ActionRow& row)
{
    return helpLine(u"--"_s + row.name, row.valueName, row.help);
}

QString helpLine(const SettingRow& row)
{
    QStringList remarks;
    if (!row.fallback.isEmpty())
        remarks << u"default "_s + row.fallback;
    if (row.isRepeatable)
        remarks << u"repeatable"_s;
    QString help = row.help;
    if (!remarks.isEmpty())
        help += u" (%1)"_s.arg(remarks.join(u"; "));
    QString option = u"--"_s + row.name;
    if (&row == &setting::output)
        option.prepend(u"-o, ");
    return helpLine(option, row.valueName.isEmpty() ? row.form.choices.join(u'|') : row.valueName, help);
}

QString helpIntroduction(Program program)
{
    return uR"(Usage: %1 [ACTION] [OPTIONS] FILE...

Reads hws recordings, logs of nvidia-smi and other tools, tables with a time column, and workspaces.
A folder stands for its recordings, and - for stdin. Without an action, it %2.

Examples:
  %1 --record run -- python train.py
  %1 before.yaml after.yaml
  %1 --summary gpu.csv --price 0.28:EUR
  %1 --compare --baseline old.yaml new.yaml --fail-above solve:energy=5
)"_s.arg(programName(program), program == Program::Viewer ? u"opens the window"_s : u"writes the HTML report"_s);
}

QString inOneSentence(QStringList names)
{
    QString last = names.takeLast();
    if (names.isEmpty())
        return last;
    return names.join(u", ") + u" and "_s + last;
}

QString headingOfSettings(const QList<Action>& actions)
{
    constexpr qsizetype mostExceptions = 3;
    if (actions.isEmpty())
        return u"For every action"_s;
    QList<Action> others{Action::Window};
    for (const ActionRow& row : actionRows())
        others << row.action;
    others.removeIf([&](Action action) { return actions.contains(action); });
    if (others.size() <= mostExceptions)
        return u"For all but "_s + inOneSentence(actionNames(others));
    return u"For "_s + inOneSentence(actionNames(actions));
}

QStringList formatChoices(Program program, const QStringList& words)
{
    QStringList names;
    for (const ActionRow& row : actionRows()) {
        if (!words.contains(u"--"_s + row.name))
            continue;
        for (const Format format : row.formats) {
            if (program == Program::Viewer || !Options{.format = format}.image())
                names << formatName(format);
        }
    }
    // The action may yet follow.
    if (names.isEmpty())
        return formatChoices(program, {u"--summary"_s});
    return names;
}

QStringList choicesAfter(Program program, const QStringList& words)
{
    QString previous = words.value(words.size() - 2);
    // bash splits --format=json at the equals sign.
    if (previous == u"=")
        previous = words.value(words.size() - 3);
    QMap<QString, QStringList> choicesOfOptions{{u"--help"_s, {}}, {u"--help-all"_s, {}}, {u"--version"_s, {}}};
    for (const ActionRow& row : actionRows())
        choicesOfOptions[u"--"_s + row.name] = row.choices;
    for (const SettingRow* row : settingRows())
        choicesOfOptions[u"--"_s + row->name] = row->form.choices;
    choicesOfOptions[u"--"_s + setting::format.name] = formatChoices(program, words);
    if (words.value(words.size() - 1).startsWith(u'-'))
        return choicesOfOptions.keys();
    return choicesOfOptions.value(previous);
}

} // namespace

QString shortHelp(Program program)
{
    QString text = helpIntroduction(program) + u"\nActions:\n"_s;
    for (const ActionRow& row : actionRows()) {
        if (row.isCommon)
            text += helpLine(row);
    }
    text += u"\nOptions:\n"_s;
    for (const SettingRow* row : settingRows()) {
        if (row->isCommon)
            text += helpLine(*row);
    }
    return text + helpLine(u"--help-all"_s, {}, u"print every action and option, and the exit codes"_s);
}

QString fullHelp(Program program)
{
    QString text = helpIntroduction(program) + uR"(  %1 --export-html run.yaml -o run.html
  %1 --heatmap power.power_usage --merge ranks/ --format csv
  %1 --analyze logs/ --categories compiler,flag,threads

Actions (none needs a display; png, svg and pdf need hws-viewer):
)"_s.arg(programName(program));
    for (const ActionRow& row : actionRows())
        text += helpLine(row);
    text += helpLine(u"--help"_s, {}, u"print the common cases"_s);
    text += helpLine(u"--help-all"_s, {}, u"print every action and option"_s);
    text += helpLine(u"--version"_s, {}, u"print the version"_s);

    QStringList headings;
    QHash<QString, QString> sections;
    for (const SettingRow* row : settingRows()) {
        headings << headingOfSettings(row->actions);
        sections[headings.last()] += helpLine(*row);
    }
    headings.removeDuplicates();
    for (const QString& heading : std::as_const(headings))
        text += u'\n' + heading + u":\n"_s + sections[heading];
    return text + u"\nExit codes: 0 done, 1 an input or output failed, 2 wrong usage, 3 a limit was exceeded,\n"
                  u"4 too noisy to tell. With --record it is that of the command.\n"_s;
}

QString completions(Program program, const QStringList& words)
{
    return choicesAfter(program, words).join(u'\n') + u'\n';
}

} // namespace hws::cli
