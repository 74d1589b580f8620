#pragma once

class QWidget;

namespace hws {

class Session;

/// Shows a field for each setting that a workspace keeps. It returns at once.
void askForSettings(Session& session, QWidget* parent);

} // namespace hws
