#pragma once

#include "widgets/common/background_work.h"

#include <QTimer>

#include <optional>

namespace hws {

class Session;

/// Notices that an open recording has changed. It polls, because the network file systems of clusters announce
/// nothing, and does so on another thread, because they can be slow to answer.
class ChangeWatcher : public QObject
{
    Q_OBJECT

public:
    explicit ChangeWatcher(const Session& session);

signals:
    /// Once, until the runs change.
    void filesChanged(const QStringList& names);

private:
    void look();

    const Session& m_session;
    QTimer m_timer;
    std::optional<BackgroundWork> m_look;
    /// The look that is under way began with other runs.
    bool m_isOutdated = false;
};

} // namespace hws
