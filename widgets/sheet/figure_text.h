#pragma once

#include "widgets/common/theme.h"

#include <QStringList>

class QFontMetricsF;
class QPainter;
class QRectF;

namespace hws {

/// A title at the top of `target`, and small print at its bottom. Returns the room between them.
QRectF paintCaptions(QPainter& painter, const QRectF& target, const QString& title, const QString& note,
                     const ChartColors& colors);

/// About the width of the widest text. Measuring thousands is slow, so only the longest few are.
double widestText(QStringList texts, const QFontMetricsF& metrics);

} // namespace hws
