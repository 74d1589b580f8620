#include "core/workspace/settings/settings_json.h"

#include <QJsonArray>

namespace hws {
namespace {

QJsonValue storedValue(const SettingRow& row, const QString& text, const PathChange& storedPath)
{
    if (row.namesFile(text)) {
        // A file that is called "400" must not come back as a number.
        const QString path = storedPath(text);
        return row.namesFile(path) ? path : u"./"_s + path;
    }
    bool isNumber = false;
    const double number = text.toDouble(&isNumber);
    if (row.form.isNumber && isNumber)
        return number;
    return text;
}

QStringList storedTexts(const SettingRow& row, const QJsonValue& stored, const PathChange& usablePath)
{
    QStringList texts;
    for (const QJsonValue each : stored.toArray(QJsonArray{stored})) {
        QString text = each.isDouble() ? exactNumber(each.toDouble()) : each.toString();
        if (row.namesFile(text))
            text = usablePath(text);
        if (!text.isEmpty() && row.accepts(text))
            texts << text;
    }
    return texts;
}

} // namespace

void addSettingsToJson(QJsonObject& json, const Settings& settings, const PathChange& storedPath)
{
    for (const SettingRow* row : settingRows()) {
        if (!settings.has(*row))
            continue;
        QJsonArray values;
        for (const QString& text : settings.texts(*row))
            values.append(storedValue(*row, text, storedPath));
        json.insert(row->key(), row->isRepeatable ? QJsonValue(values) : values.first());
    }
}

Settings settingsFromJson(const QJsonObject& json, const PathChange& usablePath)
{
    Settings settings;
    for (const SettingRow* row : settingRows()) {
        if (row->kept != Kept::ForTheCommand)
            settings.set(*row, storedTexts(*row, json[row->key()], usablePath));
    }
    return settings;
}

} // namespace hws
