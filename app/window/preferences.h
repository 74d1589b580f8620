#pragma once

#include "core/model/log_options.h"
#include "core/workspace/settings/settings.h"
#include "widgets/common/theme.h"

#include <QHash>
#include <QStringList>

namespace hws::preferences {

// What is remembered from one start to the next.

/// Names the application to QSettings and to the desktop.
void initialise();

Theme theme();
void setTheme(Theme theme);

/// The latest first.
QStringList recentFiles();
void addRecentFiles(const QStringList& paths);
void clearRecentFiles();

/// The columns and the interval that the user has chosen for logs, by Header::signature().
QHash<QString, LogOptions> logAnswers();
/// One that chooses nothing is forgotten.
void setLogAnswer(const QString& signature, LogOptions answer);

/// Those that are kept between launches, as the user last typed them.
Settings rememberedSettings();
void setRememberedSettings(const Settings& settings);

struct WindowLayout {
    QByteArray geometry;
    QByteArray docks;
    /// The names of the docks that the user closed.
    QStringList closedDocks;
    /// Until the user has dragged the edge of a dock, each takes the room that its content needs.
    bool areDocksSized = false;
};

WindowLayout windowLayout();
void setWindowLayout(const WindowLayout& layout);

} // namespace hws::preferences
