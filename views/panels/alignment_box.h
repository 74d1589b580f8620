#pragma once

#include "views/session/session.h"

#include <QComboBox>

namespace hws {

/// Chooses time zero: each device's start, the wall clock, or a named event.
class AlignmentBox : public QComboBox
{
    Q_OBJECT

public:
    explicit AlignmentBox(Session& session, QWidget* parent = nullptr);

    /// Not for devices that all began together and have no events.
    bool offersChoice() const { return m_offersChoice; }

private:
    void fill();

    Session& m_session;
    bool m_offersChoice = false;
};

} // namespace hws
