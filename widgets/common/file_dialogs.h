#pragma once

#include <QStringList>

#include <functional>

class QWidget;

namespace hws {

// Each returns at once, and calls back only when the user accepts. With no nested event loop, nothing can be deleted
// under a caller's feet. They start in the folder that was last used.

/// The suffix of `suggestedName` is added to a name that has none.
void askWhereToSave(QWidget* parent, const QString& title, const QString& suggestedName,
                    const std::function<void(const QString&)>& chosen);

void askForFile(QWidget* parent, const QString& title, const QString& filter,
                const std::function<void(const QString&)>& chosen);
void askForFiles(QWidget* parent, const QString& title, const QString& filter,
                 const std::function<void(const QStringList&)>& chosen);
void askForFolder(QWidget* parent, const QString& title, const std::function<void(const QString&)>& chosen);

/// Makes the folder of this file the one that the next dialog starts in.
void rememberFolderOf(const QString& path);

} // namespace hws
