#pragma once

#include "core/analysis/matrix/pass.h"

namespace hws {

/// PASS[@CATEGORY]:off, :on or :NAME=NUMBER,...
struct PassSetting {
    const Pass* pass = nullptr;
    /// Empty for every category.
    QString category;
    std::optional<bool> isOn;
    PassParameters parameters;
};

/// Throws an Error that lists the choices.
std::vector<PassSetting> parsePassSettings(const QStringList& texts);

/// The calls of `pass` that the settings leave. Throws an Error for a category that the campaign lacks.
std::vector<PassScope> passScopes(const Pass& pass, const std::vector<PassSetting>& settings, const Campaign& campaign);

} // namespace hws
