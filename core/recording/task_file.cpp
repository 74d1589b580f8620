#include "core/recording/task_file.h"

#include "core/model/error.h"
#include "core/readers/timestamp.h"

#include <QRegularExpression>

#include <array>
#include <chrono>
#include <ctime>

namespace hws {
namespace {

constexpr QLatin1StringView taskFormat("hws-record");
constexpr QLatin1StringView taskVersion("1");

int taskNumberOf(const QString& text)
{
    bool isNumber = false;
    const int number = text.toInt(&isNumber);
    if (!isNumber || number < 0)
        throw Error(u"\"%1\" is no whole number"_s.arg(text.left(40)));
    return number;
}

qint64 taskTimeOf(const QString& text)
{
    const std::optional<qint64> time = parseTimestamp(text);
    if (!time || *time < 0)
        throw Error(u"\"%1\" is no time"_s.arg(text.left(40)));
    return *time;
}

TaskLog taskLogOf(const QStringList& words)
{
    TaskLog log{words.value(0), taskNumberOf(words.value(1))};
    if (words.value(2) == u"all")
        return log;
    log.gpus.emplace();
    for (const QString& gpu : words.mid(2))
        log.gpus->push_back({taskNumberOf(gpu.section(u'=', 0, 0)), gpu.section(u'=', 1)});
    return log;
}

QString taskLogText(const TaskLog& log)
{
    QString text = log.logger + u' ' + QString::number(log.writer);
    if (!log.gpus)
        return text + u" all"_s;
    for (const TaskGpu& gpu : *log.gpus)
        text += u' ' + QString::number(gpu.index) + u'=' + gpu.key;
    return text;
}

/// A key that is unknown comes from a later program that writes the same version.
void readTaskLine(Task& task, const QString& key, const QString& value)
{
    const QStringList words = value.split(u' ', Qt::SkipEmptyParts);
    if (key == u"task") {
        task.number = taskNumberOf(words.value(0));
        task.count = taskNumberOf(words.value(2));
    } else if (key == u"host") {
        task.host = value;
    } else if (key == u"program") {
        task.program = value;
    } else if (key == u"log") {
        task.logs.push_back(taskLogOf(words));
    } else if (key == u"note") {
        task.notes << value;
    } else if (key == u"doubt") {
        task.doubts << value;
    } else if (key == u"start") {
        task.start = taskTimeOf(value);
    } else if (key == u"end") {
        task.end = taskTimeOf(words.value(0));
        (words.value(1) == u"signal" ? task.signal : task.exitCode) = taskNumberOf(words.value(2));
    } else if (key == u"closed") {
        task.isClosed = true;
    }
}

} // namespace

std::optional<RecordedName> RecordedName::of(const QString& path)
{
    static const QRegularExpression name(
        uR"(^(.+)\.task(\d{1,9})\.(?|(hwsjob)|(output)\.log|([a-z]+-smi)\.csv|(turbostat)\.tsv)(\.(gz|zst|xz|bz2))?$)"_s);
    const QRegularExpressionMatch match = name.match(path);
    if (!match.hasMatch())
        return std::nullopt;
    return RecordedName{match.captured(1), match.captured(2).toInt(), match.captured(3)};
}

QString RecordedName::path() const
{
    QString name = recording + u".task"_s + QString::number(task) + u'.' + part;
    if (part == taskPart)
        return name;
    if (part == outputPart)
        return name + u".log"_s;
    return name + (part == u"turbostat" ? u".tsv"_s : u".csv"_s);
}

QByteArray taskText(const Task& task)
{
    QByteArray text;
    const auto add = [&](const QString& key, const QString& value) {
        text += (key + u' ' + value).simplified().toUtf8() + '\n';
    };
    add(taskFormat, taskVersion);
    add(u"task"_s, u"%1 of %2"_s.arg(task.number).arg(task.count));
    add(u"host"_s, task.host);
    add(u"program"_s, task.program);
    for (const TaskLog& log : task.logs)
        add(u"log"_s, taskLogText(log));
    for (const QString& note : task.notes)
        add(u"note"_s, note);
    for (const QString& doubt : task.doubts)
        add(u"doubt"_s, doubt);
    if (task.start)
        add(u"start"_s, QString::fromLatin1(utcStamp(*task.start)));
    if (task.end) {
        const QString how = task.signal != 0 ? u" signal %1"_s.arg(task.signal) : u" exit %1"_s.arg(task.exitCode);
        add(u"end"_s, QString::fromLatin1(utcStamp(*task.end)) + how);
    }
    if (task.isClosed)
        add(u"closed"_s, {});
    return text;
}

Task parseTask(const QByteArray& text, const QString& path)
{
    Task task;
    const QStringList lines = QString::fromUtf8(text).split(u'\n');
    for (qsizetype index = 0; index + 1 < lines.size(); ++index) {
        const QString line = lines[index].simplified();
        const QString key = line.section(u' ', 0, 0);
        const QString value = line.section(u' ', 1);
        if (index == 0 && key != taskFormat)
            throw Error(path, 1, u"--record has not written this file; remove it from the folder"_s);
        if (index == 0 && value != taskVersion)
            throw Error(path, 1, u"version \"%1\" is not one that this program knows; update it"_s.arg(value.left(40)));
        try {
            readTaskLine(task, key, value);
        } catch (const Error& error) {
            throw Error(path, index + 1, error.message() + u"; the file is damaged, so open the logs themselves"_s);
        }
    }
    return task;
}

QByteArray utcStamp(qint64 nanoseconds)
{
    const std::time_t seconds = nanoseconds / 1'000'000'000;
    std::tm parts{};
    std::array<char, 32> text{};
    const size_t size = std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%S.", gmtime_r(&seconds, &parts));
    return QByteArray(text.data(), qsizetype(size)) +
           QByteArray::number(nanoseconds / 1000 % 1'000'000).rightJustified(6, '0') + 'Z';
}

qint64 wallClockNow()
{
    using namespace std::chrono;
    return duration_cast<microseconds>(system_clock::now().time_since_epoch()).count() * 1000;
}

} // namespace hws
