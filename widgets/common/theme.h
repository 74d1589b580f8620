#pragma once

#include <QColor>

class QPalette;

namespace hws {

enum class Theme { System, Light, Dark };

/// Sets the application's palette. Every widget then gets a QEvent::PaletteChange and repaints.
void applyTheme(Theme theme);

/// The colours of everything that we paint ourselves.
struct ChartColors {
    QColor background;
    QColor text;
    QColor mutedText;
    QColor grid;
    QColor axis;
    QColor accent;
    QColor good;
    QColor bad;
    QColor doubt;

    static ChartColors of(const QPalette& palette);
    /// Black on white, for exported images.
    static ChartColors paper();

    bool operator==(const ChartColors&) const = default;
};

/// `share` of `to` and the rest of `from`.
QColor mixed(const QColor& from, const QColor& to, float share);

QColor withAlpha(QColor color, int alpha);

/// Black or white, whichever reads better on `background`.
QColor textColorOn(const QColor& background);

} // namespace hws
