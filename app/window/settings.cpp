#include "app/window/settings.h"

#include "core/model/text.h"

#include "core/workspace/saving/choices_json.h"
#include <QFileInfo>
#include <QGuiApplication>
#include <QJsonDocument>
#include <QSettings>

namespace hws::settings {
namespace {

/// A key never changes its meaning within a version.
constexpr int settingsVersion = 1;
constexpr qsizetype mostRecentFiles = 10;

QStringList themeNames()
{
    return {u"system"_s, u"light"_s, u"dark"_s};
}

QJsonObject storedLogAnswers()
{
    return QJsonDocument::fromJson(QSettings().value(u"logs/answers"_s).toString().toUtf8()).object();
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
        recent << QFileInfo(path).absoluteFilePath();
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
    const QJsonObject stored = storedLogAnswers();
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
    QJsonObject stored = storedLogAnswers();
    if (answer == LogOptions())
        stored.remove(signature);
    else
        stored.insert(signature, logOptionsToJson(answer));
    QSettings().setValue(u"logs/answers"_s, QString::fromUtf8(QJsonDocument(stored).toJson(QJsonDocument::Compact)));
}

WindowLayout windowLayout()
{
    const QSettings stored;
    if (stored.value(u"version"_s).toInt() != settingsVersion)
        return {};
    return {stored.value(u"window/geometry"_s).toByteArray(), stored.value(u"window/docks"_s).toByteArray(),
            stored.value(u"window/closedDocks"_s).toStringList()};
}

void setWindowLayout(const WindowLayout& layout)
{
    QSettings stored;
    stored.setValue(u"version"_s, settingsVersion);
    stored.setValue(u"window/geometry"_s, layout.geometry);
    stored.setValue(u"window/docks"_s, layout.docks);
    stored.setValue(u"window/closedDocks"_s, layout.closedDocks);
}

} // namespace hws::settings
