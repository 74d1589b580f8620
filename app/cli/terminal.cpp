#include "app/cli/terminal.h"

#include "core/sheets/sheet_text.h"
#include "core/workspace/output/output_file.h"
#include "core/workspace/settings/table.h"

#include <QFile>
#include <QStringDecoder>

#include <cerrno>
#include <cstdio>
#include <unistd.h>

namespace hws::cli {
namespace {

/// Passes text on to a terminal, which would obey the control characters of a name from a file.
class EscapingDevice : public QIODevice
{
public:
    EscapingDevice(QIODevice& terminal, bool isJson)
        : m_terminal(terminal)
        , m_isJson(isJson)
    {
        QIODevice::open(WriteOnly | Unbuffered);
    }

protected:
    qint64 readData(char* /*data*/, qint64 /*capacity*/) override { return -1; }

    qint64 writeData(const char* data, qint64 size) override
    {
        const QString text = m_decoder(QByteArrayView(data, size));
        QString shown;
        for (const QChar character : text)
            shown += escaped(character);
        return m_terminal.write(shown.toUtf8()) < 0 ? -1 : size;
    }

private:
    QString escaped(QChar character) const
    {
        QString plain(character);
        if (character == u'\n' || printable(plain) == plain)
            return plain;
        return m_isJson ? u"\\u%1"_s.arg(int(character.unicode()), 4, 16, QChar(u'0')) : printable(plain);
    }

    QIODevice& m_terminal;
    bool m_isJson;
    /// A write may end within a character.
    QStringDecoder m_decoder{QStringDecoder::Utf8};
};

bool isTerminal(const QIODevice& output)
{
    const auto* file = qobject_cast<const QFileDevice*>(&output);
    return file && isatty(file->handle()) != 0;
}

void writeToStdout(const std::function<void(QIODevice&)>& write)
{
    QFile output;
    if (output.open(stdout, QIODevice::WriteOnly)) {
        write(output);
        // Whoever closes the pipe, such as head, has seen enough. The write may have failed on another thread, so errno
        // does not tell.
        if ((output.error() == QFileDevice::NoError && output.flush()) ||
            output.errorString() == qt_error_string(EPIPE))
            return;
    }
    throw Error(u"standard output"_s, 0, u"cannot be written: "_s + output.errorString());
}

} // namespace

void printMessage(const QString& message)
{
    const QByteArray line = message.toUtf8() + '\n';
    // There is nowhere left to report a failure of stderr.
    static_cast<void>(std::fwrite(line.constData(), 1, static_cast<size_t>(line.size()), stderr));
}

void printWarnings(const std::vector<Warning>& warnings)
{
    for (const Warning& warning : foldedAcrossFiles(warnings))
        printMessage(warning.text());
}

void printOutput(const QByteArray& text)
{
    writeToStdout([&](QIODevice& output) { output.write(text); });
}

QByteArray sheetInFormat(Format format, const QString& heading, const Sheet& sheet)
{
    return (format == Format::Markdown ? sheetAsMarkdown(heading, sheet) : sheetAsText(heading, sheet)).toUtf8();
}

QStringList inputPaths(const Options& options, const Workspace& workspace)
{
    return workspace.sourcePaths() + options.inputs + options.settings.paths();
}

bool isStdoutTerminal()
{
    QFile output;
    return output.open(stdout, QIODevice::WriteOnly) && isTerminal(output);
}

bool writesToStdout(const Options& options)
{
    const QString path = options.settings.value(setting::output);
    return path.isEmpty() || path == u"-" || path == u"/dev/stdout";
}

void writeResult(const Options& options, const Workspace& workspace, const std::function<void(QIODevice&)>& write)
{
    const auto writeSafely = [&](QIODevice& output) {
        EscapingDevice escaping(output, options.format == Format::Json || options.action == Action::ExportTrace);
        write(isTerminal(output) ? escaping : output);
    };
    if (writesToStdout(options))
        writeToStdout(writeSafely);
    else
        writeFile(options.settings.value(setting::output), inputPaths(options, workspace), writeSafely);
}

void writeResult(const Options& options, const Workspace& workspace, const QByteArray& contents)
{
    writeResult(options, workspace, [&](QIODevice& output) { output.write(contents); });
}

} // namespace hws::cli
