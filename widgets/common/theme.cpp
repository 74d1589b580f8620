#include "widgets/common/theme.h"

#include "core/model/text.h"
#include "widgets/common/viewer_style.h"

#include <QApplication>
#include <QPalette>
#include <QToolTip>

#include <utility>

namespace hws {
namespace {

struct Shades {
    QColor window;
    QColor base;
    QColor button;
    QColor text;
    QColor highlight;
    QColor link;
};

QPalette paletteOf(const Shades& shades)
{
    QPalette palette(shades.button, shades.window);
    palette.setColor(QPalette::Base, shades.base);
    palette.setColor(QPalette::AlternateBase, mixed(shades.base, shades.text, 0.04F));
    palette.setColor(QPalette::ToolTipBase, shades.base);
    palette.setColor(QPalette::Highlight, shades.highlight);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, shades.link);
    palette.setColor(QPalette::PlaceholderText, mixed(shades.base, shades.text, 0.55F));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, shades.text);
        palette.setColor(QPalette::Disabled, role, mixed(shades.window, shades.text, 0.4F));
    }
    // Fusion embosses disabled text with this colour, which blurs it on a dark window.
    palette.setColor(QPalette::Disabled, QPalette::Light, shades.window);
    return palette;
}

ChartColors colorsOn(const QColor& background, const QColor& text, const QColor& accent)
{
    const bool isDark = background.lightness() < text.lightness();
    return {.background = background,
            .text = text,
            .mutedText = mixed(background, text, 0.7F),
            .grid = mixed(background, text, 0.1F),
            .axis = mixed(background, text, 0.4F),
            .accent = accent,
            .good = QColor(isDark ? 0x4cc9a0 : 0x00724f),
            .bad = QColor(isDark ? 0xff8a70 : 0xb93815),
            .doubt = QColor(isDark ? 0xf0bf4c : 0x8f6000)};
}

} // namespace

void applyTheme(Theme theme)
{
    static const QString systemStyle = QApplication::style()->name();
    // Native styles ignore much of a palette.
    const QString style = theme == Theme::System ? systemStyle : u"fusion"_s;
    static QString styleInForce;
    if (std::exchange(styleInForce, style) != style)
        QApplication::setStyle(new ViewerStyle(style));

    if (theme == Theme::Light)
        QApplication::setPalette(paletteOf({0xf0f1f3, 0xffffff, 0xf4f5f7, 0x1c2027, 0x2a6fc9, 0x1a5fb8}));
    else if (theme == Theme::Dark)
        QApplication::setPalette(paletteOf({0x2c3038, 0x1d2026, 0x3a3f49, 0xe4e7ec, 0x3574c7, 0x7db4f7}));
    else
        QApplication::setPalette(QPalette());
    QToolTip::setPalette(QApplication::palette());
}

ChartColors ChartColors::of(const QPalette& palette)
{
    const auto color = [&](QPalette::ColorRole role) { return palette.color(QPalette::Active, role); };
    return colorsOn(color(QPalette::Base), color(QPalette::Text), color(QPalette::Highlight));
}

ChartColors ChartColors::paper()
{
    return colorsOn(Qt::white, Qt::black, QColor(0x2a6fc9));
}

QColor mixed(const QColor& from, const QColor& to, float share)
{
    const auto blend = [share](float first, float second) { return first + ((second - first) * share); };
    return QColor::fromRgbF(blend(from.redF(), to.redF()), blend(from.greenF(), to.greenF()),
                            blend(from.blueF(), to.blueF()));
}

QColor withAlpha(QColor color, int alpha)
{
    color.setAlpha(alpha);
    return color;
}

QColor textColorOn(const QColor& background)
{
    const float luma = (0.299F * background.redF()) + (0.587F * background.greenF()) + (0.114F * background.blueF());
    return luma > 0.55F ? Qt::black : Qt::white;
}

} // namespace hws
