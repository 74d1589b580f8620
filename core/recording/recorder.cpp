#include "core/recording/recorder.h"

#include "core/model/error.h"
#include "core/recording/job_output.h"
#include "core/recording/job_signals.h"
#include "core/recording/launch.h"
#include "core/recording/shared_logger.h"

#include <QDir>
#include <QStandardPaths>
#include <QSysInfo>

#include <cerrno>
#include <fcntl.h>
#include <filesystem>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace hws {
namespace {

/// Returns the signals that were blocked, which the job is to find so again.
sigset_t prepareProcess()
{
    // A file of ours must not take the number of a stream that is closed.
    for (int stream = 0; stream <= STDERR_FILENO; ++stream) {
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDWR);
    }
    static_cast<void>(std::signal(SIGCHLD, SIG_DFL));
    // With these blocked, a write fails and does not kill us.
    const sigset_t ofWrites = signalSetOf({SIGPIPE, SIGXFSZ});
    sigset_t before{};
    pthread_sigmask(SIG_BLOCK, &ofWrites, &before);
    return before;
}

bool isOnPath(const QString& program)
{
    return !QStandardPaths::findExecutable(program).isEmpty();
}

class Recorder
{
public:
    Recorder(const QString& folder, const QByteArrayList& command, const Tell& tell)
        : m_folder(folder)
        , m_command(command)
        , m_tell(tell)
        , m_blockedAtStart(prepareProcess())
        , m_launch(launchOf(QProcessEnvironment::systemEnvironment()))
        , m_task{.number = m_launch.task,
                 .count = m_launch.taskCount,
                 .host = QSysInfo::machineHostName(),
                 .program = QFileInfo(QFile::decodeName(command.first())).fileName()}
    {
    }

    RecordedJob run()
    {
        const int error = claimName();
        if (error == ENOSPC || error == EDQUOT) {
            m_tell(u"%1 cannot be written: %2; the job runs unrecorded"_s.arg(m_folder, qt_error_string(error)));
            JobSignals jobSignals;
            noteEnd(jobSignals.waitFor(startJob({.blocked = m_blockedAtStart}), [] {}));
            return {m_task.exitCode, m_task.signal};
        }
        if (error != 0)
            throw Error(m_folder, 0, u"the folder cannot be written: "_s + qt_error_string(error));
        startLoggers();
        runJob();
        m_task.isClosed = true;
        m_file->extendTo(taskText(m_task));
        m_file.reset();
        return {m_task.exitCode, m_task.signal, isLastTask() ? taskPath(m_task.number) : QString()};
    }

private:
    RecordedName nameOf(QStringView part) const { return {m_recording, m_task.number, part.toString()}; }
    QString taskPath(int task) const
    {
        return RecordedName{m_recording, task, RecordedName::taskPart.toString()}.path();
    }

    /// The first number that this task has not used. Each task of a launch counts to the same. Returns errno, or 0.
    int claimName()
    {
        std::error_code failure;
        m_hasMadeFolder = std::filesystem::create_directories(QDir(m_folder).filesystemPath(), failure);
        if (failure)
            return failure.value();
        // The user may have removed or compressed some files of an earlier recording.
        QSet<QString> used;
        const QString own = u"%1*.task%2.*"_s.arg(m_launch.name).arg(m_task.number);
        for (const QString& file : QDir(m_folder).entryList({own}, QDir::Files, QDir::Unsorted))
            used.insert(file.section(u".task"_s, 0, 0));
        for (int number = 1;; ++number) {
            const QString name = m_launch.name + QString::number(number);
            m_recording = QDir(m_folder).filePath(name);
            const int error = used.contains(name) ? EEXIST : m_file.emplace(taskPath(m_task.number), m_tell).create();
            if (error != EEXIST)
                return error;
        }
    }

    void startLoggers()
    {
        QStringList programs;
        QStringList failures;
        for (const Logger& logger : knownLoggers()) {
            programs << logger.program;
            if (isOnPath(logger.program))
                m_loggers.emplace_back(logger, nameOf(logger.program), m_tell);
            else if (!logger.visibleGpus)
                m_task.notes << u"The %1 are not measured: %2 is not on the PATH."_s.arg(logger.devices,
                                                                                         logger.program);
        }
        for (SharedLogger& each : m_loggers) {
            const SharedLogger::Started started = each.started();
            if (!started.doubt.isEmpty())
                m_task.doubts << started.doubt;
            if (started.log) {
                m_task.logs.push_back(*started.log);
            } else {
                failures << started.failure;
                m_task.notes << u"The %1 are not measured: %2."_s.arg(each.logger().devices, started.failure);
            }
        }
        if (m_task.logs.empty())
            refuse(failures.isEmpty() ? u"none of %1 is on the PATH"_s.arg(listText(programs))
                                      : failures.join(u"; "_s));
        if (QStringList{u"srun"_s, u"mpirun"_s, u"mpiexec"_s}.contains(m_task.program))
            m_task.notes << u"Other nodes are not measured: for that, %1 must start --record."_s.arg(m_task.program);
        for (const QString& note : m_task.number == 0 ? m_task.notes : QStringList())
            m_tell(note);
    }

    [[noreturn]] void refuse(const QString& why)
    {
        m_loggers.clear();
        // Among several tasks the file stays, so that all go on counting alike.
        if (m_task.count == 1 && QFile::remove(taskPath(m_task.number)) && m_hasMadeFolder)
            QDir().rmdir(m_folder);
        throw Error(u"nothing can be measured, so the job was not started: "_s + why);
    }

    pid_t startJob(const ChildSetup& setup) const
    {
        const pid_t job = startChild(m_command, setup);
        if (job < 0)
            throw Error(u"the job cannot be started: "_s + qt_error_string(errno));
        return job;
    }

    void noteEnd(int status)
    {
        m_task.end = wallClockNow();
        m_task.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
        m_task.exitCode = WIFSIGNALED(status) ? 128 + m_task.signal : WEXITSTATUS(status);
    }

    void runJob()
    {
        JobSignals jobSignals;
        JobOutput output(
            RecordedFile(nameOf(RecordedName::outputPart).path(), m_tell, RecordedFile::Readers::OnlyTheUser));
        ChildSetup setup{.streams = output.streams(), .blocked = m_blockedAtStart};
        // Python holds back what it prints into a pipe, and the stamps would then come minutes late.
        if (isatty(STDOUT_FILENO) == 0 && !qEnvironmentVariableIsSet("PYTHONUNBUFFERED"))
            setup.variables << "PYTHONUNBUFFERED=1";
        m_task.start = wallClockNow();
        const pid_t job = startJob(setup);
        output.jobHasStarted();
        m_file->extendTo(taskText(m_task));
        noteEnd(jobSignals.waitFor(job, [&] { output.copyWindowSize(); }));
        m_file->extendTo(taskText(m_task));
        // The others may be waiting for a task that has failed, until its launcher sees it end.
        for (SharedLogger& logger : m_loggers)
            logger.jobHasEnded(m_task.exitCode == 0);
        output.finish(*m_task.end);
        while (!std::ranges::all_of(m_loggers, &SharedLogger::hasStopped) && !jobSignals.areAskedToEnd()) {
        }
        m_loggers.clear();
    }

    bool isLastTask() const
    {
        for (int task = 0; task < m_task.count && m_task.count > 1; ++task) {
            QFile file(taskPath(task));
            if (!file.open(QIODevice::ReadOnly) || !file.readAll().endsWith("\nclosed\n"))
                return false;
        }
        // Several may have ended at once.
        const QString mark = QDir(m_folder).filePath(u".%1.answered"_s.arg(QFileInfo(m_recording).fileName()));
        return m_task.count == 1 || RecordedFile(mark, m_tell).create() == 0;
    }

    QString m_folder;
    QByteArrayList m_command;
    Tell m_tell;
    sigset_t m_blockedAtStart;
    Launch m_launch;
    Task m_task;
    bool m_hasMadeFolder = false;
    /// The folder, and the start of the files' names.
    QString m_recording;
    std::optional<RecordedFile> m_file;
    std::list<SharedLogger> m_loggers;
};

} // namespace

RecordedJob recordJob(const QString& folder, const QByteArrayList& command, const Tell& tell)
{
    requireUtf8Path(folder);
    const QString program = QFile::decodeName(command.first());
    if (program.contains(u'/') ? access(command.first().constData(), F_OK) != 0 : !isOnPath(program)) {
        tell(u"%1: command not found"_s.arg(program));
        return {127};
    }
    return Recorder(folder, command, tell).run();
}

void endLikeJob(const RecordedJob& job)
{
    if (job.signal == 0)
        return;
    // A core of ours would take the place of the job's.
    const rlimit noCore{};
    setrlimit(RLIMIT_CORE, &noCore);
    static_cast<void>(std::signal(job.signal, SIG_DFL));
    const sigset_t only = signalSetOf({job.signal});
    pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
    static_cast<void>(raise(job.signal));
}

} // namespace hws
