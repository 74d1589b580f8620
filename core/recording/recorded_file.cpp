#include "core/recording/recorded_file.h"

#include "core/model/text.h"

#include <QFile>

#include <cerrno>
#include <fcntl.h>

namespace hws {

RecordedFile::RecordedFile(QString path, Tell tell, Readers readers)
    : m_path(std::move(path))
    , m_tell(std::move(tell))
    , m_readers(readers)
{
}

int RecordedFile::create()
{
    const QByteArray path = QFile::encodeName(m_path);
    const mode_t mode = m_readers == Readers::Anyone ? 0666 : 0600;
    m_file = Descriptor(open(path.constData(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
    return m_file ? 0 : errno;
}

void RecordedFile::append(QByteArrayView bytes)
{
    if (m_error != 0 || bytes.isEmpty())
        return;
    m_error = m_file ? 0 : create();
    if (m_error == 0)
        m_error = writeAll(m_file.get(), bytes);
    m_size += bytes.size();
    if (m_error != 0)
        m_tell(u"%1 cannot be written: %2; the job goes on"_s.arg(m_path, qt_error_string(m_error)));
}

} // namespace hws
