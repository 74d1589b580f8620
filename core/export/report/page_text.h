#pragma once

#include "core/workspace/output/json_writer.h"
#include "core/workspace/workspace.h"

#include <QHash>

namespace hws {

/// Writes what core has put into words so that it is fit to be mailed, and follows a run that is renamed in the page.
class PageText
{
public:
    explicit PageText(const Workspace& workspace);

    /// The workspace with a placeholder for each run's label. Texts for write() are built from it.
    const Workspace& workspace() const { return m_workspace; }

    /// A string; or, where it names runs, an array of strings and run indices. Inputs lose their folders.
    void write(JsonWriter& json, const QString& text) const;
    void write(JsonWriter& json, QAnyStringView key, const QString& text) const;
    void write(JsonWriter& json, QAnyStringView key, const QStringList& texts) const;

private:
    QString withoutFolders(QString text) const;

    Workspace m_workspace;
    /// Stands on both sides of a run's index. It is random, so no file can hold it, and it is never written.
    QString m_mark;
    /// The names of the inputs in each folder, which ends with its slash.
    QHash<QString, QStringList> m_namesByFolder;
};

} // namespace hws
