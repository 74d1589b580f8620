#include "core/recording/shared_logger.h"

#include "core/recording/logger_process.h"
#include "core/recording/node_seat.h"

#include <QDir>
#include <QFileInfo>
#include <QSysInfo>

namespace hws {

SharedLogger::SharedLogger(const Logger& logger, RecordedName file, Tell tell)
    : m_logger(logger)
    , m_file(std::move(file))
    , m_tell(std::move(tell))
    , m_thread(threadWithoutSignals([this] {
        run();
        m_hasStopped = true;
    }))
{
}

SharedLogger::~SharedLogger()
{
    m_waitsForOthers = false;
    m_stopTime = Clock::now();
    m_thread.join();
}

void SharedLogger::jobHasEnded(bool waitsForOthers)
{
    m_waitsForOthers = waitsForOthers;
    m_stopTime = Clock::now() + m_logger.afterEnd;
}

void SharedLogger::run()
{
    const auto ask = [&](const QString& arguments) {
        return LoggerProcess(m_logger.program, arguments).readUntil([](const QString&) { return false; });
    };
    const VisibleGpus visible =
        m_logger.visibleGpus ? m_logger.visibleGpus(ask, QProcessEnvironment::systemEnvironment()) : VisibleGpus();
    const QFileInfo recording(m_file.recording);
    const QString where = recording.dir().canonicalPath() + recording.fileName() + QSysInfo::machineHostName();
    NodeSeat seat(u"hws-record %1 %2 %3"_s.arg(m_logger.program, shortKeyOf(where), shortKeyOf(visible.view)).toUtf8());
    std::optional<LoggerProcess> process;
    RecordedFile file(m_file.path(), m_tell);
    const QByteArray answer = seat.answer() ? *seat.answer() : start(process, file);
    announce(answer, visible);
    sample(process, file, seat, answer);
}

/// Returns the answer for the other tasks: our number, or "!" and why the logger does not run.
QByteArray SharedLogger::start(std::optional<LoggerProcess>& process, RecordedFile& file) const
{
    const auto hasRow = [&](const QString& text) { return text.contains(m_logger.firstRow); };
    QString text;
    bool hangs = false;
    for (qsizetype attempt = 0; attempt < m_logger.attempts.size() && !hangs; ++attempt) {
        // Three rows under a header without a power show that none will come.
        static const QRegularExpression rows(uR"((?:^\d[^\n]*\n){3})"_s, QRegularExpression::MultilineOption);
        text = process.emplace(m_logger.program, m_logger.attempts[attempt]).readUntil([&](const QString& lines) {
            return hasRow(lines) || lines.contains(rows);
        });
        if (hasRow(text)) {
            file.append(text.toUtf8());
            return QByteArray::number(m_file.task);
        }
        hangs = !process->hasEnded();
    }
    process.reset();
    const QString complaint = text.trimmed().section(u'\n', 0, 0).simplified().left(160);
    if (hangs || complaint.isEmpty())
        return "!gives no power";
    return u"!says \"%1\""_s.arg(complaint).toUtf8();
}

void SharedLogger::announce(const QByteArray& answer, const VisibleGpus& visible)
{
    Started started;
    if (!answer.startsWith('!')) {
        started.log = TaskLog{m_logger.program, answer.toInt(), visible.gpus};
        started.doubt = visible.doubt;
    } else {
        started.failure = m_logger.program + u' ' + QString::fromUtf8(answer.mid(1));
        if (visible.gpus && !visible.gpus->empty())
            started.doubt = u"the job could use %1 that were not measured"_s.arg(m_logger.devices);
    }
    m_started.set_value(std::move(started));
}

void SharedLogger::sample(std::optional<LoggerProcess>& process, RecordedFile& file, NodeSeat& seat,
                          const QByteArray& answer)
{
    for (bool isNeeded = true; isNeeded;) {
        // Waking for each row would cost the job more than all else that we do.
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
        if (process)
            file.append(process->readLines(0));
        if (process && process->hasEnded()) {
            process.reset();
            m_tell(u"%1 has ended, so the %2 are no longer measured; the job goes on"_s.arg(m_logger.program,
                                                                                            m_logger.devices));
        }
        const bool hasGuests = !seat.answer() && seat.attend(answer);
        isNeeded = Clock::now() < m_stopTime.load() || (process && hasGuests && m_waitsForOthers);
    }
}

} // namespace hws
