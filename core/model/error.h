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

    qint64 line() const { return m_line; }
    const QString& message() const { return m_message; }
    /// The message with its file and line.
    QString text() const { return QString::fromUtf8(what()); }

private:
    qint64 m_line = 0;
    QString m_message;
};

/// Throws Error where bytes of the path were no UTF-8. Qt has replaced them, so the path now names another file.
void requireUtf8Path(const QString& path);

/// The user pressed Stop.
struct Cancelled : std::exception {
};

/// A recoverable problem, kept beside the data that did load.
struct Warning {
    /// A stable word for scripts. See docs/command-line.md for the list.
    QString kind;
    /// 0 where no line is at fault.
    qint64 line = 0;
    QString message;
    QString file;

    QString text() const { return locatedMessage(file, line, message); }
    /// Part of the file was lost, so totals may be too low.
    bool losesData() const;

    bool operator==(const Warning&) const = default;
};

} // namespace hws
