#pragma once

#include "views/session/session.h"

namespace hws {

/// Returns at once, and calls back with "#rrggbb" when the user accepts. The dialog closes when the runs change, since
/// what it was opened for may be gone.
void askForColor(const Session& session, QWidget* parent, const QString& current,
                 const std::function<void(const QString&)>& chosen);

} // namespace hws
