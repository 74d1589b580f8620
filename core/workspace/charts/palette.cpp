#include "core/workspace/charts/palette.h"

#include "core/model/text.h"
#include "core/readers/hws/vocabulary.h"

#include <array>
#include <cmath>
#include <numbers>

namespace hws {
namespace {

// After Okabe and Ito, with the blue lightened for dark backgrounds, the yellow darkened for light ones, and a violet
// and a brown in place of black and vermilion.
constexpr std::array<QStringView, 8> safeColors{u"#1f7fc4", u"#e69f00", u"#009e73", u"#cc79a7",
                                                u"#96613f", u"#56b4e9", u"#8a63d2", u"#a39b2e"};
constexpr int safeColorCount = static_cast<int>(safeColors.size());

/// Steps of the golden angle keep each hue far from those before it.
QString generatedColor(int index)
{
    // As far from the safe ones, and from each other, as is legible on light and dark.
    constexpr std::array<QStringView, 8> chosen{u"#1a6680", u"#c45ae0", u"#66d11e", u"#4545e6",
                                                u"#00d8c0", u"#8fd694", u"#9c3d8f", u"#47753a"};
    if (index < std::ssize(chosen))
        return chosen[size_t(index)].toString();
    // From yellow through green and blue to purple, which leaves the reds out.
    const double share = std::fmod(index / (std::numbers::phi * std::numbers::phi), 1.0);
    const double hue = (0.15 + (0.68 * share)) * 2 * std::numbers::pi;
    const double middle = 120 + 20 * (index % 3);
    QString color = u"#"_s;
    for (int channel = 0; channel < 3; ++channel) {
        const long level = std::lround(middle + 85 * std::cos(hue - channel * 2 * std::numbers::pi / 3));
        color += u"%1"_s.arg(level, 2, 16, QChar(u'0'));
    }
    return color;
}

/// From the calmest up.
enum class StateTone { Other, Resting, Capped, Slowed };

StateTone toneOfReason(const QString& reason)
{
    for (const QString& vendor : {u"NVIDIA"_s, u"Intel"_s}) {
        const MaskBits bits = throttleBits(vendor);
        if (const qsizetype place = bits.names.indexOf(reason); place >= 0) {
            const quint64 bit = quint64(1) << quint64(place);
            if ((bits.harmless & bit) != 0)
                return StateTone::Resting;
            return (bits.powerCap & bit) != 0 ? StateTone::Capped : StateTone::Slowed;
        }
    }
    return StateTone::Other;
}

StateTone toneOfState(const QString& state)
{
    StateTone tone = StateTone::Other;
    for (const QString& reason : state.split(u" + "_s))
        tone = std::max(tone, toneOfReason(reason));
    return tone;
}

/// The first that is free is taken.
QStringList colorsForState(const QString& state)
{
    const StateTone tone = toneOfState(state);
    if (tone == StateTone::Slowed)
        return {u"#d7301f"_s, u"#f58518"_s, u"#a3123a"_s, u"#fb6a5a"_s, u"#b85400"_s, u"#ffab5e"_s};
    if (tone == StateTone::Capped)
        return {u"#5b9bd5"_s, u"#2f6aa8"_s, u"#9cc7ec"_s, u"#7a7fd6"_s};
    if (tone == StateTone::Resting)
        return {u"#9aa5b4"_s, u"#66788f"_s, u"#7fb0b5"_s, u"#b5aecb"_s};
    QStringList calm{u"#1f7fc4"_s, u"#009e73"_s, u"#8a63d2"_s, u"#56b4e9"_s,
                     u"#a39b2e"_s, u"#1a6680"_s, u"#cc79a7"_s, u"#47753a"_s};
    // qHash is seeded anew in each process.
    std::ranges::rotate(calm, calm.begin() + (qChecksum(state.toUtf8()) % calm.size()));
    return calm;
}

} // namespace

QString seriesColor(int index)
{
    return index < safeColorCount ? safeColors[static_cast<size_t>(index)].toString()
                                  : generatedColor(index - safeColorCount);
}

int seriesDash(int index)
{
    return index / safeColorCount % 4;
}

QString neutralColor()
{
    return u"#8a919c"_s;
}

QString alarmColor()
{
    return u"#d55e00"_s;
}

QStringList stateColors(const QStringList& states)
{
    QStringList colors;
    int nextGenerated = 2 * safeColorCount;
    for (const QString& state : states) {
        QStringList choices = colorsForState(state);
        choices.removeIf([&colors](const QString& color) { return colors.contains(color); });
        if (state.compare(u"none", Qt::CaseInsensitive) == 0)
            colors << neutralColor();
        else if (!choices.isEmpty())
            colors << choices.first();
        else
            colors << (toneOfState(state) == StateTone::Slowed ? alarmColor() : seriesColor(nextGenerated++));
    }
    return colors;
}

} // namespace hws
