#pragma once

#include "app/cli/options.h"

namespace hws::cli {

struct ActionRow {
    Action action;
    QString name;
    /// Empty where it takes no value.
    QString valueName;
    QString help;
    /// The first is its default. Empty where it has no --format.
    std::vector<Format> formats;
    /// The short help lists it.
    bool isCommon = false;
    /// The values that the shell offers.
    QStringList choices;
};

/// Every action but the window, which has no option.
const std::vector<ActionRow>& actionRows();

/// As options, with "the window" last.
QStringList actionNames(const QList<Action>& actions);

QString programName(Program program);
QString formatName(Format format);

} // namespace hws::cli
