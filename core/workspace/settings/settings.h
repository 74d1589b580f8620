#pragma once

#include "core/model/error.h"
#include "core/model/text.h"

#include <functional>
#include <map>
#include <vector>

namespace hws {

/// What the program was asked to do.
enum class Action {
    Window,
    ExportHtml,
    ExportPlots,
    ExportData,
    ExportTrace,
    Summary,
    Ledger,
    Compare,
    Heatmap,
    Analyze,
    Trend,
    Record
};

/// The user has asked for something that makes no sense, whatever the inputs hold.
class UsageError : public Error
{
public:
    using Error::Error;
};

/// Throws the UsageError for a wrong value of the option `name`.
[[noreturn]] void refuseValue(const QString& name, const QString& text, const QString& expected);

/// What help, completion and workspace files need to know about a type of value.
struct ValueForm {
    /// Ends the message for a wrong value, after "give".
    QString expected;
    /// The words that the shell offers.
    QStringList choices;
    bool isSwitch = false;
    bool isNumber = false;
    /// Null for a type that never names a file.
    bool (*isPath)(const QString&) = nullptr;
};

template <typename Value>
struct ValueType {
    /// Gives nothing for a wrong text, or throws a UsageError that says more than `form` can.
    std::function<std::optional<Value>(const QString&)> parse;
    ValueForm form;
};

/// How long a setting lasts once it is given.
enum class Kept { ForTheCommand, InTheWorkspace, BetweenLaunchesToo };

/// The columns of the table that a row may leave out.
struct SettingDetails {
    /// Empty for all of them.
    QList<Action> actions;
    /// The default, spelled as on the command line.
    QString fallback;
    bool isRepeatable = false;
    /// The short help lists it.
    bool isCommon = false;
    Kept kept = Kept::ForTheCommand;
    /// Of its field in the window. Each setting that is kept has one.
    QString label;
};

/// A row of the table, for code that treats all rows alike.
class SettingRow : public SettingDetails
{
public:
    Q_DISABLE_COPY_MOVE(SettingRow)

    /// Its name in Python and in a workspace file.
    QString key() const;
    bool namesFile(const QString& text) const { return form.isPath && form.isPath(text); }
    virtual bool accepts(const QString& text) const = 0;

    /// The option, without its dashes.
    QString name;
    /// Empty for a switch, and where the choices say it best.
    QString valueName;
    QString help;
    ValueForm form;

protected:
    /// Adds the row to settingRows(), so that a setting is written down only once. `usage` is "NAME" or "NAME VALUE".
    SettingRow(const QString& usage, ValueForm valueForm, QString helpLine, SettingDetails details);
    ~SettingRow() = default;
};

/// In the order of table.h.
const std::vector<const SettingRow*>& settingRows();

template <typename Value>
class Setting final : public SettingRow
{
public:
    Setting(const QString& usage, ValueType<Value> type, QString helpLine, SettingDetails details = {})
        : SettingRow(usage, std::move(type.form), std::move(helpLine), std::move(details))
        , parse(std::move(type.parse))
    {
    }

    bool accepts(const QString& text) const override { return parse(text).has_value(); }

    std::function<std::optional<Value>(const QString&)> parse;
};

/// The settings that were given, in the user's own words. One that was given its default value counts as given.
class Settings
{
public:
    bool has(const SettingRow& row) const { return m_texts.contains(&row); }
    QStringList texts(const SettingRow& row) const;

    template <typename Value>
    std::optional<Value> given(const Setting<Value>& row) const
    {
        if (!has(row))
            return std::nullopt;
        return row.parse(texts(row).last());
    }

    /// What was given, or else the row's default, or else an empty value.
    template <typename Value>
    Value value(const Setting<Value>& row) const
    {
        std::optional<Value> found = given(row);
        if (!found && !row.fallback.isEmpty())
            found = row.parse(row.fallback);
        return found.value_or(Value());
    }

    /// Of a repeatable setting.
    template <typename Value>
    std::vector<Value> values(const Setting<Value>& row) const
    {
        std::vector<Value> all;
        for (const QString& text : texts(row))
            all.push_back(row.parse(text).value());
        return all;
    }

    /// The files that the settings name.
    QStringList paths() const;
    /// Those that last at least this long.
    Settings lasting(Kept kept) const;

    /// With no texts, it is no longer given. Of several, the last counts unless it is repeatable. Throws UsageError.
    void set(const SettingRow& row, QStringList texts);
    /// What `other` gives takes the place of what is here.
    void overrideWith(const Settings& other);

    bool operator==(const Settings&) const = default;

private:
    std::map<const SettingRow*, QStringList> m_texts;
};

} // namespace hws
