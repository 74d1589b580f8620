#include "core/workspace/charts/palette.h"

#include "core/model/text.h"

#include <QSet>

#include <array>
#include <cmath>
#include <numbers>

namespace hws {
namespace {

// After Okabe and Ito, with the blue lightened for dark backgrounds, the yellow darkened for light ones, and a violet
// in place of black.
constexpr std::array<QStringView, 8> safeColors{u"#1f7fc4", u"#e69f00", u"#009e73", u"#cc79a7",
                                                u"#d55e00", u"#56b4e9", u"#8a63d2", u"#a39b2e"};
constexpr int safeColorCount = static_cast<int>(safeColors.size());

/// Steps of the golden angle keep each hue far from those before it.
QString generatedColor(int index)
{
    // As far from the safe ones, and from each other, as is legible on light and dark.
    constexpr std::array<QStringView, 8> chosen{u"#8c510a", u"#e0218a", u"#66d11e", u"#4545e6",
                                                u"#00d8c0", u"#ffa896", u"#b8102c", u"#47753a"};
    if (index < std::ssize(chosen))
        return chosen[size_t(index)].toString();
    const double hue = index * 2 * std::numbers::pi / (std::numbers::phi * std::numbers::phi);
    const double middle = 120 + 20 * (index % 3);
    QString color = u"#"_s;
    for (int channel = 0; channel < 3; ++channel) {
        const long level = std::lround(middle + 85 * std::cos(hue - channel * 2 * std::numbers::pi / 3));
        color += u"%1"_s.arg(level, 2, 16, QChar(u'0'));
    }
    return color;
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

QStringList stateColors(const QStringList& states)
{
    QStringList colors;
    QSet<int> used;
    int nextGenerated = safeColorCount;
    for (const QString& state : states) {
        if (state.compare(u"none", Qt::CaseInsensitive) == 0) {
            colors.append(neutralColor());
            continue;
        }
        // qHash is seeded anew in each process.
        int index = qChecksum(state.toUtf8()) % safeColorCount;
        while (used.contains(index) && used.size() < safeColorCount)
            index = (index + 1) % safeColorCount;
        colors.append(seriesColor(used.contains(index) ? nextGenerated++ : index));
        used.insert(index);
    }
    return colors;
}

} // namespace hws
