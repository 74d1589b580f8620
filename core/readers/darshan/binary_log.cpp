#include "core/readers/darshan/darshan_reader.h"
#include "core/readers/darshan/dxt_text.h"

#include <QFileInfo>
#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryFile>

namespace hws {
namespace {

constexpr QLatin1StringView converterName("darshan-dxt-parser");

/// For a person to paste into a shell.
QString conversionCommand(const QString& path)
{
    const auto quoted = [](QString word) {
        const auto isPlain = [](QChar character) {
            return character.isLetterOrNumber() || u"_-./+"_s.contains(character);
        };
        if (word.startsWith(u'-'))
            word.prepend(u"./");
        return std::ranges::all_of(word, isPlain) ? word : QString(u'\'' + word.replace(u'\'', u"'\\''"_s) + u'\'');
    };
    return u"%1 %2 > %3"_s.arg(converterName, quoted(path), quoted(QFileInfo(path).completeBaseName() + u".dxt.txt"_s));
}

/// A log that came through a pipe or inside a workspace is first written to `copy`.
QString pathForConverter(Input& input, QTemporaryFile& copy)
{
    const QFileInfo file(input.path());
    if (file.isFile() && file.size() == input.sizeHint())
        return file.absoluteFilePath();
    const QByteArray contents = input.readAll();
    if (!copy.open() || copy.write(contents) != contents.size() || !copy.flush())
        throw Error(input.path(), 0, u"cannot be copied for %1: %2"_s.arg(converterName, copy.errorString()));
    return copy.fileName();
}

size_t readConverted(QProcess& converter, const LoadProgress* progress, char* buffer, size_t capacity)
{
    constexpr int pollMilliseconds = 100;
    do {
        if (progress && progress->stopRequested) {
            converter.kill();
            converter.waitForFinished();
            throw Cancelled();
        }
    } while (converter.bytesAvailable() == 0 && !converter.waitForReadyRead(pollMilliseconds) &&
             converter.state() != QProcess::NotRunning);
    return size_t(std::max<qint64>(converter.read(buffer, qint64(capacity)), 0));
}

/// Empty while it runs, and after it has succeeded.
QString converterFailure(QProcess& converter)
{
    if (converter.state() != QProcess::NotRunning ||
        (converter.exitStatus() == QProcess::NormalExit && converter.exitCode() == 0))
        return {};
    const QString said = QString::fromUtf8(converter.readAllStandardError()).simplified().left(300);
    const QString ending = converter.exitStatus() == QProcess::CrashExit
                               ? u"crashed"_s
                               : u"ended with status %1"_s.arg(converter.exitCode());
    return u"%1 %2%3"_s.arg(converterName, ending, said.isEmpty() ? said : u" (%1)"_s.arg(said));
}

} // namespace

bool isDarshanLog(const QByteArray& head)
{
    const QByteArrayView magic = head.size() >= 16 ? QByteArrayView(head).sliced(8, 8) : QByteArrayView();
    return magic == QByteArrayView("75d\0\0\0\0\0", 8) || magic == QByteArrayView("\0\0\0\0\0d57", 8);
}

std::vector<Run> readDarshanLog(Input& input)
{
    const QString program = QStandardPaths::findExecutable(converterName);
    if (program.isEmpty())
        throw Error(
            input.path(), 0,
            u"is a binary Darshan log, and %1 is not on the PATH; where darshan-util is installed, run: %2"_s.arg(
                converterName, conversionCommand(input.path())));

    QTemporaryFile copy;
    QProcess converter;
    converter.setStandardInputFile(QProcess::nullDevice());
    converter.start(program, {pathForConverter(input, copy)});
    if (!converter.waitForStarted())
        throw Error(input.path(), 0, u"%1 cannot be started: %2"_s.arg(program, converter.errorString()));

    std::vector<Run> runs;
    try {
        runs = parseDxtText(
            input.path(),
            [&](char* buffer, size_t capacity) { return readConverted(converter, input.progress(), buffer, capacity); },
            0);
    } catch (const Error& error) {
        const QString failure = converterFailure(converter);
        converter.kill();
        converter.waitForFinished();
        throw Error(input.path(), 0,
                    u"%1; to see more, run: %2"_s.arg(failure.isEmpty() ? error.message() : failure,
                                                      conversionCommand(input.path())));
    }
    for (Run& run : runs) {
        // The lines are those of a text that nobody has.
        for (Warning& warning : run.warnings)
            warning.line = 0;
    }
    if (const QString failure = converterFailure(converter); !failure.isEmpty())
        runs.back().warnings.push_back({WarningKind::Truncated, 0, failure + u", so operations may be missing"_s});
    return runs;
}

} // namespace hws
