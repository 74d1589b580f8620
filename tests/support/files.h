#pragma once

#include "core/model/text.h"

#include <QTemporaryDir>

namespace hws::test {

/// A file under tests/data, such as "hws/before.yaml".
QString dataPath(const QString& relativePath);

/// A file of the sample collection that may lie beside the checkout. Tests skip when it does not exist.
QString externalSamplePath(const QString& relativePath);

QByteArray fileContents(const QString& path);

/// A folder that lasts as long as a test.
class Scratch
{
public:
    QString path(const QString& name = {}) const;
    /// Returns the file's path.
    QString write(const QString& name, const QByteArray& contents) const;

private:
    QTemporaryDir m_folder;
};

} // namespace hws::test
