#pragma once

#include <QIODevice>
#include <QStringList>

#include <functional>

namespace hws {

/// Writes `path` atomically: after any failure the old file is whole. Throws Error when writing fails, and when
/// `path` is one of `inputs` or the file behind standard input, under whatever name.
void writeFile(const QString& path, const QStringList& inputs, const std::function<void(QIODevice&)>& write);
void writeFile(const QString& path, const QStringList& inputs, const QByteArray& contents);

/// Many files under the same rules, with one wait for the disk instead of one for each.
class FileBatch
{
public:
    explicit FileBatch(QStringList inputs);
    /// Removes what was not committed.
    ~FileBatch();
    Q_DISABLE_COPY_MOVE(FileBatch)

    /// All files of a batch lie in one folder.
    void write(const QString& path, const std::function<void(QIODevice&)>& write);
    void commit();

private:
    QStringList m_inputs;
    QStringList m_unfinished;
};

} // namespace hws
