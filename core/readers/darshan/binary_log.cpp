#include "core/readers/darshan/darshan_reader.h"
#include "core/readers/darshan/log_text.h"

#include <QFileInfo>
#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryFile>
#include <QtEndian>

namespace hws {
namespace {

constexpr QLatin1StringView counterParser("darshan-parser");
constexpr QLatin1StringView traceParser("darshan-dxt-parser");

/// For a person to paste into a shell.
QString conversionCommand(const QString& program, const QString& path)
{
    const auto quoted = [](QString word) {
        const auto isPlain = [](QChar character) {
            return character.isLetterOrNumber() || u"_-./+"_s.contains(character);
        };
        if (word.startsWith(u'-'))
            word.prepend(u"./");
        return std::ranges::all_of(word, isPlain) ? word : QString(u'\'' + word.replace(u'\'', u"'\\''"_s) + u'\'');
    };
    return u"%1 --show-incomplete %2 > %3"_s.arg(
        program, quoted(path),
        quoted(QFileInfo(path).completeBaseName() + (program == traceParser ? u".dxt.txt"_s : u".txt"_s)));
}

/// A log that came through a pipe or inside a workspace is first written to `copy`.
QString pathForConverter(Input& input, QTemporaryFile& copy)
{
    const QFileInfo file(input.path());
    if (file.isFile() && file.size() == input.sizeHint())
        return file.absoluteFilePath();
    const QByteArray contents = input.readAll();
    if (!copy.open() || copy.write(contents) != contents.size() || !copy.flush())
        throw Error(input.path(), 0, u"cannot be copied for Darshan's parser: "_s + copy.errorString());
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

/// Empty while it runs, and after it has succeeded. darshan-parser ends with 0 after a record that it cannot read.
QString converterFailure(QProcess& converter)
{
    if (converter.state() != QProcess::NotRunning)
        return {};
    const QString said = QString::fromUtf8(converter.readAllStandardError()).simplified();
    const bool hasCrashed = converter.exitStatus() == QProcess::CrashExit;
    if (!hasCrashed && converter.exitCode() == 0 && !said.contains(u"Error:"))
        return {};
    QString ending = u"failed"_s;
    if (hasCrashed)
        ending = u"crashed"_s;
    else if (converter.exitCode() != 0)
        ending = u"ended with status %1"_s.arg(converter.exitCode());
    return u"%1 %2%3"_s.arg(QFileInfo(converter.program()).fileName(), ending,
                            said.isEmpty() ? said : u" (%1)"_s.arg(said.left(300)));
}

DarshanLog convertOnce(const QString& program, const QStringList& arguments, const Input& input)
{
    QProcess converter;
    converter.setStandardInputFile(QProcess::nullDevice());
    converter.start(QStandardPaths::findExecutable(program), arguments);
    if (!converter.waitForStarted())
        throw Error(input.path(), 0, u"%1 cannot be started: %2"_s.arg(program, converter.errorString()));
    try {
        const ByteSource text = [&](char* buffer, size_t capacity) {
            return readConverted(converter, input.progress(), buffer, capacity);
        };
        DarshanLog log = std::move(parseDarshanText(input.path(), text, 0).front());
        // Line numbers refer to the converter's output, which the user never sees.
        for (Warning& warning : log.warnings)
            warning.line = 0;
        if (const QString failure = converterFailure(converter); !failure.isEmpty())
            log.warnings.push_back({WarningKind::Truncated, 0, failure + u", so data may be missing"_s});
        return log;
    } catch (const Error& error) {
        const QString failure = converterFailure(converter);
        converter.kill();
        converter.waitForFinished();
        throw Error(input.path(), 0,
                    u"%1; to see more, run: %2"_s.arg(failure.isEmpty() ? error.message() : failure,
                                                      conversionCommand(program, input.path())));
    }
}

DarshanLog convert(const QString& program, const QString& path, const Input& input)
{
    try {
        return convertOnce(program, {u"--show-incomplete"_s, path}, input);
    } catch (const Error&) {
        // Older parsers refuse the option.
        return convertOnce(program, {path}, input);
    }
}

bool isInstalled(const QString& program)
{
    return !QStandardPaths::findExecutable(program).isEmpty();
}

DarshanLog convertWithBothParsers(const QString& path, const Input& input)
{
    if (!isInstalled(counterParser) && !isInstalled(traceParser))
        throw Error(
            input.path(), 0,
            u"is a binary Darshan log, and %1 is not on the PATH; where darshan-util is installed, run: %2, or for a DXT trace: %3"_s
                .arg(counterParser, conversionCommand(counterParser, input.path()),
                     conversionCommand(traceParser, input.path())));
    if (!isInstalled(counterParser))
        return convert(traceParser, path, input);
    DarshanLog log = convert(counterParser, path, input);
    if (log.header.hasTrace() && isInstalled(traceParser))
        addTrace(log, convert(traceParser, path, input));
    return log;
}

/// Where the last region ends, by the table in the header; nothing where the table itself is not all there.
std::optional<quint64> promisedSize(const QByteArray& head)
{
    // From format 3.41 on, the flags before the table are wider, and it has room for more modules.
    const bool isWide = head.left(4) >= "3.41";
    const qsizetype first = isWide ? 32 : 24;
    const qsizetype end = first + qsizetype{16} * (isWide ? 65 : 17);
    if (head.size() < end)
        return std::nullopt;
    const auto numberAt = [&](qsizetype offset) {
        const char* bytes = head.constData() + offset;
        return head[8] == '\0' ? qFromBigEndian<quint64>(bytes) : qFromLittleEndian<quint64>(bytes);
    };
    quint64 size = 0;
    for (qsizetype region = first; region < end; region += 16)
        size = std::max(size, numberAt(region + 8) == 0 ? 0 : numberAt(region) + numberAt(region + 8));
    return size;
}

} // namespace

bool isDarshanLog(const QByteArray& head)
{
    const QByteArrayView magic = head.size() >= 16 ? QByteArrayView(head).sliced(8, 8) : QByteArrayView();
    return magic == QByteArrayView("75d\0\0\0\0\0", 8) || magic == QByteArrayView("\0\0\0\0\0d57", 8);
}

std::vector<Run> readDarshanLog(Input& input)
{
    QTemporaryFile copy;
    const QString path = pathForConverter(input, copy);
    const auto size = quint64(QFileInfo(path).size());
    const std::optional<quint64> promised = promisedSize(input.head());
    const QString cut = promised ? u"the log is cut: it has %1 of its %2"_s.arg(fixedNumber(double(size), 0),
                                                                                countText(qint64(*promised), u"byte"_s))
                                 : u"the log is cut within its header"_s;
    const Warning ofCut = warningWithAdvice(WarningKind::Truncated, 0, cut, u"copy it again"_s);
    std::vector<Run> runs;
    try {
        DarshanLog log = convertWithBothParsers(path, input);
        if (promised > size)
            log.warnings = {ofCut};
        runs.push_back(runOf(std::move(log)));
    } catch (const Error& error) {
        if (promised && *promised <= size)
            throw;
        throw Error(input.path(), 0, promised ? ofCut.message : u"%1 (%2)"_s.arg(ofCut.message, error.message()));
    }
    return runs;
}

} // namespace hws
