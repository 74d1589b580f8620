#include "core/analysis/matrix/pass_settings.h"

namespace hws {
namespace {

const Pass& findPass(const QString& name)
{
    QStringList names;
    for (const Pass& pass : matrixPasses()) {
        if (pass.name == name)
            return pass;
        names << pass.name;
    }
    throw Error(u"there is no pass \"%1\"; choose one of %2"_s.arg(name, names.join(u", ")));
}

void addPassParameter(PassSetting& setting, const QString& item)
{
    const QString name = item.section(u'=', 0, 0);
    if (!setting.pass->defaults.contains(name)) {
        QStringList choices{u"on"_s, u"off"_s};
        for (const auto& [known, value] : setting.pass->defaults)
            choices << known + u"=NUMBER"_s;
        throw Error(
            u"the pass %1 has no setting \"%2\"; choose from %3"_s.arg(setting.pass->name, item, choices.join(u", ")));
    }
    bool isNumber = false;
    const double value = item.section(u'=', 1).toDouble(&isNumber);
    Range allowed{0, 1e6};
    if (name == u"degree")
        allowed = {1, 3};
    else if (name == u"peers")
        allowed.low = 3;
    if (!isNumber || !allowed.contains(value))
        throw Error(u"\"%1\" cannot be used; give %2 a number from %3 to %4"_s.arg(
            item, name, fixedNumber(allowed.low, 0), fixedNumber(allowed.high, 0)));
    setting.parameters[name] = value;
}

PassSetting parsePassSetting(const QString& text)
{
    const qsizetype colon = text.lastIndexOf(u':');
    if (colon < 0)
        throw Error(u"\"%1\" is no setting of a pass; write PASS[@CATEGORY]:off, :on or :NAME=NUMBER"_s.arg(text));
    const QString target = text.first(colon);
    PassSetting setting{.pass = &findPass(target.section(u'@', 0, 0)), .category = target.section(u'@', 1)};
    for (const QString& item : text.sliced(colon + 1).split(u',')) {
        if (item == u"on" || item == u"off")
            setting.isOn = item == u"on";
        else
            addPassParameter(setting, item);
    }
    return setting;
}

/// All that is said about one pass and one category, the later over the earlier.
PassSetting combinedSetting(const Pass& pass, const QString& category, const std::vector<PassSetting>& settings)
{
    PassSetting combined;
    for (const PassSetting& setting : settings) {
        if (setting.pass != &pass || setting.category != category)
            continue;
        combined.isOn = setting.isOn ? setting.isOn : combined.isOn;
        for (const auto& [name, value] : setting.parameters)
            combined.parameters[name] = value;
    }
    return combined;
}

void checkSettingCategory(const PassSetting& setting, const Campaign& campaign)
{
    QStringList names;
    for (const Category& category : campaign.categories) {
        if (setting.pass->direction == Pass::Direction::Across || category.isOrdered())
            names << category.name;
    }
    if (!setting.category.isEmpty() && !names.contains(setting.category))
        throw Error(u"the pass %1 has no category \"%2\" to work on; it has: %3"_s.arg(
            setting.pass->name, setting.category, names.isEmpty() ? u"none"_s : names.join(u", ")));
}

} // namespace

std::vector<PassSetting> parsePassSettings(const QStringList& texts)
{
    std::vector<PassSetting> settings;
    for (const QString& text : texts)
        settings.push_back(parsePassSetting(text));
    return settings;
}

std::vector<PassScope> passScopes(const Pass& pass, const std::vector<PassSetting>& settings, const Campaign& campaign)
{
    for (const PassSetting& setting : settings)
        checkSettingCategory(setting, campaign);
    PassSetting general = combinedSetting(pass, {}, settings);
    general.parameters.insert(pass.defaults.begin(), pass.defaults.end());
    const bool isOn = general.isOn.value_or(true);
    const bool isAlong = pass.direction == Pass::Direction::Along;

    std::vector<PassScope> scopes;
    PassScope together{.parameters = general.parameters};
    for (size_t index = 0; index < campaign.categories.size(); ++index) {
        const Category& category = campaign.categories[index];
        PassSetting own = combinedSetting(pass, category.name, settings);
        const bool isTuned = !own.parameters.empty();
        if (!own.isOn.value_or(isTuned || (isOn && category.isOrdered() == isAlong)))
            continue;
        own.parameters.insert(general.parameters.begin(), general.parameters.end());
        if (isAlong || isTuned)
            scopes.push_back({{index}, own.parameters, isTuned || own.isOn.has_value()});
        else
            together.varied.push_back(index);
    }
    // With nothing varied, the peers are the runs that were appended to one file.
    if (!isAlong && (isOn || !together.varied.empty()))
        scopes.insert(scopes.begin(), together);
    return scopes;
}

} // namespace hws
