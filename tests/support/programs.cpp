#include "tests/support/programs.h"

#include <QJsonDocument>

#include <cstdlib>
#include <sys/wait.h>

namespace hws::test {

QJsonObject Finished::json() const
{
    return QJsonDocument::fromJson(output).object();
}

// QProcess starts its child in a way that makes TSan abort.
Finished runInShell(const QString& script, const QString& program, const QStringList& arguments)
{
    const auto quoted = [](QString word) { return QString(u'\'' + word.replace(u'\'', u"'\\''"_s) + u'\''); };
    const Scratch scratch;
    const QString output = scratch.path(u"output"_s);
    const QString errors = scratch.path(u"errors"_s);
    QString command = u"cd %1 && exec sh -c"_s.arg(quoted(dataPath(u"hws"_s)));
    for (const QString& word : QStringList{script, program} + arguments)
        command += u' ' + quoted(word);
    command += u" </dev/null >%1 2>%2"_s.arg(quoted(output), quoted(errors));
    const int status = std::system(QFile::encodeName(command).constData());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, fileContents(output), fileContents(errors)};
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
