#pragma once

#include "widgets/common/theme.h"

#include <QFont>
#include <QStringList>

class QFontMetricsF;
class QPainter;
class QPointF;
class QRectF;

namespace hws {

QFont scaledFont(QFont font, double factor);
/// Subpixel antialiasing is made for level text on a screen, and blurs labels that are turned.
QFont withoutColorFringes(QFont font);

/// A title at the top of `target`, and small print at its bottom. Returns the room between them.
QRectF paintCaptions(QPainter& painter, const QRectF& target, const QString& title, const QString& note,
                     const ChartColors& colors);

// `middle` is that of the baseline. A long title shrinks, and then loses its middle, so that the unit at its end stays.
void paintAxisTitle(QPainter& painter, QPointF middle, double room, const QString& title);
void paintUprightAxisTitle(QPainter& painter, QPointF middle, double room, const QString& title);

/// About the width of the widest text. Measuring thousands is slow, so only the longest few are.
double widestText(QStringList texts, const QFontMetricsF& metrics);

} // namespace hws
