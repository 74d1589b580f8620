#pragma once

#include <QString>

#include <stdexcept>

namespace hws {

/// "file:line: message" on one line, without the parts that are empty or 0.
QString locatedMessage(const QString& file, qint64 line, const QString& message);

/// An input or an output failed. The message reads "what is wrong; what to do".
class Error : public std::runtime_error
{
public:
    Error(const QString& file, qint64 line, const QString& message);
    explicit Error(const QString& message);

    /// May be empty.
    const QString& file() const { return m_file; }
    qint64 line() const { return m_line; }
    const QString& message() const { return m_message; }
    /// The message with its file and line.
    QString text() const { return QString::fromUtf8(what()); }

private:
    QString m_file;
    qint64 m_line = 0;
    QString m_message;
};

/// No reader knows the file. Within a folder that is no failure.
class ForeignFile : public Error
{
public:
    using Error::Error;
};

/// Calls `work`, and names `file` in an Error that names none.
template <typename Work>
auto locatingErrors(const QString& file, Work work)
{
    try {
        return work();
    } catch (Error& error) {
        if (error.file().isEmpty())
            error = Error(file, error.line(), error.message());
        throw;
    }
}

/// Throws Error where bytes of the path were no UTF-8. Qt has replaced them, so the path now names another file.
void requireUtf8Path(const QString& path);

/// The user pressed Stop.
struct Cancelled : std::exception {
};

} // namespace hws
