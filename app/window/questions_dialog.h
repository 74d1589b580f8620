#pragma once

class QWidget;

namespace hws {

class Session;

/// Asks for the idle stretch, the work done and the slowdown that is allowed. It returns at once.
void askQuestions(Session& session, QWidget* parent);

} // namespace hws
