#pragma once

#include <QString>

namespace hws {

/// "#rrggbb", legible on light and dark. The first eight are safe for colour-blind readers, and none is red.
QString seriesColor(int index);

/// 0 solid, 1 dashed, 2 dash-dotted, 3 dash-dot-dotted. Past eight curves, colour alone no longer tells them apart.
int seriesDash(int index);

/// For the events of a lone run, and for a state that means "nothing is happening".
QString neutralColor();

/// For what needs action.
QString alarmColor();

/// Heat and other slowdowns that nobody chose are red or orange, and all other states are calm. The same name has the
/// same colour in every strip, as far as `states` leaves that colour free.
QStringList stateColors(const QStringList& states);

} // namespace hws
