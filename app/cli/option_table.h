#pragma once

#include "app/cli/options.h"

namespace hws::cli {

struct ActionSpec {
    Action action;
    QString name;
    /// Empty where it takes no value.
    QString valueName;
    QString help;
    /// The first is its default. Empty where it has no --format.
    std::vector<Format> formats;
};

/// Where --help lists an option that belongs to many actions.
enum class OptionTopic { General, Logs, Questions };

struct OptionSpec {
    QString name;
    /// Empty for a switch.
    QString valueName;
    QString help;
    /// The actions that it belongs to; empty for all.
    std::vector<Action> actions;
    OptionTopic topic = OptionTopic::General;
};

/// Parsing, the check that an option fits its action, and --help all work from these.
const std::vector<ActionSpec>& actionSpecs();
const std::vector<OptionSpec>& optionSpecs();

QString programName(Program program);
QString formatName(Format format);

} // namespace hws::cli
