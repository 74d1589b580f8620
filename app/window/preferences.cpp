#include "app/window/preferences.h"

#include "core/model/text.h"
#include "core/workspace/saving/choices_json.h"
#include "core/workspace/settings/settings_json.h"

#include <QFileInfo>
#include <QGuiApplication>
#include <QJsonDocument>
#include <QSettings>

namespace hws::preferences {
namespace {

/// A key never changes its meaning within a version.
constexpr int settingsVersion = 1;
constexpr qsizetype mostRecentFiles = 10;

QStringList themeNames()
{
    return {u"system"_s, u"light"_s, u"dark"_s};
}

QJsonObject storedJson(const QString& key)
{
    return QJsonDocument::fromJson(QSettings().value(key).toString().toUtf8()).object();
}

void storeJson(const QString& key, const QJsonObject& json)
{
    QSettings().setValue(key, QString::fromUtf8(QJsonDocument(json).toJson(QJsonDocument::Compact)));
}

/// The next launch may start in another folder.
QString lastingPath(const QString& path)
{
    return QFileInfo(path).absoluteFilePath();
}

} // namespace

void initialise()
{
    const QString name = u"hws-viewer"_s;
    QCoreApplication::setOrganizationName(name);
    QCoreApplication::setApplicationName(name);
    QCoreApplication::setApplicationVersion(QStringLiteral(HWS_VERSION));
    QGuiApplication::setDesktopFileName(name);
}

Theme theme()
{
    return static_cast<Theme>(std::max<qsizetype>(0, themeNames().indexOf(QSettings().value(u"theme"_s).toString())));
}

void setTheme(Theme theme)
{
    QSettings().setValue(u"theme"_s, themeNames().at(static_cast<int>(theme)));
}

QStringList recentFiles()
{
    return QSettings().value(u"files/recent"_s).toStringList();
}

void addRecentFiles(const QStringList& paths)
{
    QStringList recent;
    for (const QString& path : paths.mid(0, mostRecentFiles))
        recent << lastingPath(path);
    recent += recentFiles();
    recent.removeDuplicates();
    QSettings().setValue(u"files/recent"_s, recent.mid(0, mostRecentFiles));
}

void clearRecentFiles()
{
    QSettings().remove(u"files/recent"_s);
}

QHash<QString, LogOptions> logAnswers()
{
    QHash<QString, LogOptions> answers;
    const QJsonObject stored = storedJson(u"logs/answers"_s);
    for (auto entry = stored.begin(); entry != stored.end(); ++entry)
        answers.insert(entry.key(), logOptionsFromJson(entry->toObject()));
    return answers;
}

void setLogAnswer(const QString& signature, LogOptions answer)
{
    // These belong to one run, and not to the way in which its log was written.
    answer.timeZone.clear();
    answer.isZoneCertain = false;
    answer.eventFiles.clear();
    answer.phaseRules.clear();
    QJsonObject stored = storedJson(u"logs/answers"_s);
    if (answer == LogOptions())
        stored.remove(signature);
    else
        stored.insert(signature, logOptionsToJson(answer));
    storeJson(u"logs/answers"_s, stored);
}

Settings rememberedSettings()
{
    return settingsFromJson(storedJson(u"settings"_s), lastingPath);
}

void setRememberedSettings(const Settings& settings)
{
    QJsonObject json;
    addSettingsToJson(json, settings.lasting(Kept::BetweenLaunchesToo), lastingPath);
    storeJson(u"settings"_s, json);
}

WindowLayout windowLayout()
{
    const QSettings stored;
    if (stored.value(u"version"_s).toInt() != settingsVersion)
        return {};
    return {stored.value(u"window/geometry"_s).toByteArray(), stored.value(u"window/docks"_s).toByteArray(),
            stored.value(u"window/closedDocks"_s).toStringList(), stored.value(u"window/areDocksSized"_s).toBool()};
}

void setWindowLayout(const WindowLayout& layout)
{
    QSettings stored;
    stored.setValue(u"version"_s, settingsVersion);
    stored.setValue(u"window/geometry"_s, layout.geometry);
    stored.setValue(u"window/docks"_s, layout.docks);
    stored.setValue(u"window/closedDocks"_s, layout.closedDocks);
    stored.setValue(u"window/areDocksSized"_s, layout.areDocksSized);
}

} // namespace hws::preferences
