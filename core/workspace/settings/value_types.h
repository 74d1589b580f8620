#pragma once

#include "core/analysis/comparison/comparison_limit.h"
#include "core/workspace/output/image_options.h"
#include "core/workspace/range_choice.h"
#include "core/workspace/settings/settings.h"

namespace hws {

struct Alignment;

struct Price {
    double perKwh = 0;
    /// Any text of the user's, or empty.
    QString currency;
};

/// Grams of CO₂e for a kWh.
struct CarbonIntensity {
    /// Counts only where there is no file.
    double grams = 0;
    /// A table of time and intensity. Nothing has opened it yet, so it may be missing.
    QString file;
};

struct ZoneOfInput {
    /// Empty for all inputs.
    std::optional<QString> file;
    QString zone;
};

/// [PHASE:]AMOUNT[:UNIT], where the amount is a number above 0; or [PHASE:]NAME.
std::optional<Work> parseWork(const QString& text);

/// FROM:TO in seconds, the lower first. An empty end is infinite.
std::optional<Range> parseTimeRange(const QString& text);

/// The types that the rows of table.h choose from.
namespace takes {

ValueType<bool> nothing();
ValueType<QString> anyText();
ValueType<QString> someText(const QString& expected);
ValueType<QString> path();
ValueType<int> wholeNumber(int least, int most = 100'000'000);
/// The unit may follow the number.
ValueType<double> numberFrom(double least, const QString& expected, const QString& unit = {});
/// In any letter case. `words` are separated by spaces.
ValueType<QString> word(QStringView words);

/// `words` are in the order of the enum's values.
template <typename Enum>
ValueType<Enum> wordOfEnum(QStringView words)
{
    const ValueForm form = word(words).form;
    const auto parse = [choices = form.choices](const QString& text) -> std::optional<Enum> {
        const qsizetype index = choices.indexOf(text.toLower());
        if (index < 0)
            return std::nullopt;
        return static_cast<Enum>(index);
    };
    return {parse, form};
}

ValueType<Alignment> alignment();
ValueType<CarbonIntensity> carbonIntensity();
ValueType<QStringList> categories();
ValueType<QString> colorMap();
ValueType<ImageOptions> imageSize();
ValueType<double> interval();
ValueType<Quantity> quantity();
ValueType<ComparisonLimit> limit();
ValueType<QString> passSetting();
ValueType<Price> price();
ValueType<QString> phaseRule();
ValueType<RangeChoice> timeRange();
ValueType<ZoneOfInput> timeZone();
ValueType<Work> work();

} // namespace takes
} // namespace hws
