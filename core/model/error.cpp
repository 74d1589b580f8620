#include "core/model/error.h"

#include "core/model/text.h"

namespace hws {

QString locatedMessage(const QString& file, qint64 line, const QString& message)
{
    if (file.isEmpty())
        return printable(message);
    const QString place = line > 0 ? file + u':' + QString::number(line) : file;
    return printable(place + u": "_s + message);
}

Error::Error(const QString& file, qint64 line, const QString& message)
    : std::runtime_error(locatedMessage(file, line, message).toStdString())
    , m_file(file)
    , m_line(line)
    , m_message(message)
{
}

Error::Error(const QString& message)
    : Error({}, 0, message)
{
}

void requireUtf8Path(const QString& path)
{
    if (path.contains(QChar::ReplacementCharacter))
        throw Error(path, 0, u"the path is not spelled in UTF-8; rename the file or its folder"_s);
}

} // namespace hws
