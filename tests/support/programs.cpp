#include "tests/support/programs.h"

#include <QJsonDocument>
#include <QProcess>

namespace hws::test {

QJsonObject Finished::json() const
{
    return QJsonDocument::fromJson(output).object();
}

Finished runInShell(const QString& script, const QString& program, const QStringList& arguments)
{
    QProcess process;
    process.setWorkingDirectory(dataPath(u"hws"_s));
    process.start(u"sh"_s, QStringList{u"-c"_s, script, program} + arguments);
    const bool exited = process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

Finished runProgram(const QString& program, const QStringList& arguments, const QString& prefix)
{
    return runInShell(prefix + u" \"$0\" \"$@\""_s, program, arguments);
}

QStringList foreignSettings(const Scratch& scratch)
{
    runProgram(u"localedef"_s, {u"-i"_s, u"de_DE"_s, u"-f"_s, u"UTF-8"_s, scratch.path(u"de_DE.UTF-8"_s)});
    const QString german = u"LOCPATH='%1' LC_ALL=de_DE.UTF-8 TZ=IST-5:30"_s.arg(scratch.path());
    if (runProgram(u"locale"_s, {u"decimal_point"_s}, german).output != ",\n")
        return {};
    return {german, u"LC_ALL=C LANG=C TZ=PST8PDT"_s};
}

} // namespace hws::test
