#pragma once

#include "core/model/log_options.h"

#include <string>
#include <vector>

namespace hws {

/// One column of a log.
struct Field {
    enum class Use {
        /// Numbers, or states where no cell is a number.
        Value,
        /// Text, whatever it looks like.
        Text,
        /// Tells devices apart.
        Key,
        Time,
        /// Beside a Time that has none.
        Date,
        Skipped,
    };

    /// As written: "power.draw [W]".
    QString heading;
    /// Without a unit in brackets: "power.draw".
    QString name;
    /// From the heading, a row of units, or the cells.
    QString unit;
    Use use = Use::Value;
    /// What follows the digits in its cells.
    std::string suffix;
    /// Most of its first cells are numbers.
    bool holdsNumbers = false;

    static Field named(const QString& heading);
    /// Whatever the letter case.
    bool is(QStringView other) const { return name.compare(other, Qt::CaseInsensitive) == 0; }
};

/// An option's "NAME[:UNIT]" or a column's number, resolved.
struct NamedField {
    size_t index = 0;
    /// Empty where the option gives none.
    QString unit;
};

std::optional<NamedField> findNamedField(const std::vector<Field>& fields, const QString& option);

/// The field's own, or else one that stands among the words of its name, as in "power_mw".
QString unitOfField(const Field& field);

std::optional<int> numberAtEnd(const QString& text);

/// The words of a name in lower case: "gpu0", "power" and "w" for "GPU0_Power [W]".
QStringList wordsOf(const QString& name);

bool isNamedAsTime(const Field& field);
/// As in "power_cap": a setting, whatever its unit.
bool isNamedAsLimit(const Field& field);
/// By its name or its unit.
bool isAboutPower(const Field& field);

/// Those that the energy may come from, in any format: by the options, or else by their names.
std::vector<size_t> possibleMeters(const std::vector<Field>& fields, const LogOptions& options);

} // namespace hws
