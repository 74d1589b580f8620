#include "tests/support/files.h"

#include <QDir>
#include <QFile>

namespace hws::test {

QString dataPath(const QString& relativePath)
{
    return QStringLiteral(HWS_SOURCE_DIR "/tests/data/") + relativePath;
}

QString externalSamplePath(const QString& relativePath)
{
    return QDir::cleanPath(QStringLiteral(HWS_SOURCE_DIR "/../shared/samples/") + relativePath);
}

QByteArray fileContents(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        qFatal("Cannot read %s", qPrintable(path));
    return file.readAll();
}

QString Scratch::path(const QString& name) const
{
    return name.isEmpty() ? m_folder.path() : m_folder.filePath(name);
}

QString Scratch::write(const QString& name, const QByteArray& contents) const
{
    QFile file(path(name));
    QDir().mkpath(QFileInfo(file).path());
    if (!file.open(QIODevice::WriteOnly) || file.write(contents) != contents.size())
        qFatal("Cannot write %s", qPrintable(file.fileName()));
    return file.fileName();
}

} // namespace hws::test
