#pragma once

#include "views/session/session.h"

#include <QComboBox>

namespace hws {

/// Chooses time zero: each sampler's start, the wall clock, or a named event.
class AlignmentBox : public QComboBox
{
    Q_OBJECT

public:
    explicit AlignmentBox(Session& session, QWidget* parent = nullptr);

private:
    void fill();

    Session& m_session;
};

} // namespace hws
