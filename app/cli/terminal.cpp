#include "app/cli/terminal.h"

#include "core/sheets/sheet_text.h"
#include "core/workspace/output/output_file.h"

#include <QFile>

#include <cerrno>
#include <cstdio>

namespace hws::cli {
namespace {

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
    return workspace.sourcePaths() + options.inputs + options.baselines +
           QStringList{options.viewConfig, options.customPlots, options.matrix.extractFile};
}

bool writesToStdout(const Options& options)
{
    return options.output.isEmpty() || options.output == u"-" || options.output == u"/dev/stdout";
}

void writeResult(const Options& options, const Workspace& workspace, const std::function<void(QIODevice&)>& write)
{
    if (writesToStdout(options))
        writeToStdout(write);
    else
        writeFile(options.output, inputPaths(options, workspace), write);
}

void writeResult(const Options& options, const Workspace& workspace, const QByteArray& contents)
{
    writeResult(options, workspace, [&](QIODevice& output) { output.write(contents); });
}

} // namespace hws::cli
