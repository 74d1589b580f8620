#pragma once

#include "core/recording/process.h"

#include <QString>

namespace hws {

/// Tells the user something in one line. Any thread may call it.
using Tell = std::function<void(const QString&)>;

/// A new file that only grows. A failure is told once and ends the writing, since it must not stop the job.
class RecordedFile
{
public:
    enum class Readers { Anyone, OnlyTheUser };

    RecordedFile(QString path, Tell tell, Readers readers = Readers::Anyone);

    /// Returns errno, or 0. It never takes a file that is there.
    int create();
    /// Creates the file where that is still to do.
    void append(QByteArrayView bytes);
    /// Appends what the file lacks of this text.
    void extendTo(const QByteArray& text) { append(text.mid(m_size)); }

private:
    QString m_path;
    Tell m_tell;
    Readers m_readers;
    Descriptor m_file;
    qsizetype m_size = 0;
    int m_error = 0;
};

} // namespace hws
