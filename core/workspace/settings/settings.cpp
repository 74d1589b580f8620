#include "core/workspace/settings/settings.h"

// Whoever links settingRows() must get the rows too.
#include "core/workspace/settings/table.h"

namespace hws {
namespace {

std::vector<const SettingRow*>& declaredRows()
{
    static std::vector<const SettingRow*> rows;
    return rows;
}

} // namespace

void refuseValue(const QString& name, const QString& text, const QString& expected)
{
    if (text.isEmpty())
        throw UsageError(u"--%1 cannot be empty; give %2"_s.arg(name, expected));
    throw UsageError(u"--%1 cannot be \"%2\"; give %3"_s.arg(name, text, expected));
}

SettingRow::SettingRow(const QString& usage, ValueForm valueForm, QString helpLine, SettingDetails details)
    : SettingDetails(std::move(details))
    , name(usage.section(u' ', 0, 0))
    , valueName(usage.section(u' ', 1))
    , help(std::move(helpLine))
    , form(std::move(valueForm))
{
    declaredRows().push_back(this);
}

QString SettingRow::key() const
{
    return QString(name).replace(u'-', u'_');
}

const std::vector<const SettingRow*>& settingRows()
{
    return declaredRows();
}

QStringList Settings::texts(const SettingRow& row) const
{
    if (!has(row))
        return {};
    return m_texts.at(&row);
}

QStringList Settings::paths() const
{
    QStringList found;
    for (const auto& [row, texts] : m_texts) {
        for (const QString& text : texts) {
            if (row->namesFile(text))
                found << text;
        }
    }
    return found;
}

Settings Settings::lasting(Kept kept) const
{
    Settings chosen = *this;
    std::erase_if(chosen.m_texts, [kept](const auto& entry) { return entry.first->kept < kept; });
    return chosen;
}

void Settings::set(const SettingRow& row, QStringList texts)
{
    if (texts.isEmpty()) {
        m_texts.erase(&row);
        return;
    }
    if (!row.isRepeatable)
        texts = texts.last(1);
    for (const QString& text : std::as_const(texts)) {
        if (!row.accepts(text))
            refuseValue(row.name, text, row.form.expected);
    }
    m_texts[&row] = std::move(texts);
}

void Settings::overrideWith(const Settings& other)
{
    for (const auto& [row, texts] : other.m_texts)
        m_texts[row] = texts;
}

} // namespace hws
