#include "core/export/report/input_words.h"

#include "core/workspace/presentation.h"
#include "core/workspace/repeats.h"
#include "core/workspace/sides.h"

#include <QDir>
#include <QRegularExpression>

namespace hws {
namespace {

/// Empty for a name with a control character, which a terminal would act on when it is pasted.
QString shellWord(QString path)
{
    static const QRegularExpression plain(uR"(\A[\w./+,:-]*\z)"_s);
    static const QRegularExpression control(uR"([\p{Cc}\p{Cf}\p{Zl}\p{Zp}])"_s);
    // Inside quotes, fish reads a backslash in another way than sh.
    static const QRegularExpression unquotable(uR"((['\\]))"_s);
    if (path.contains(control))
        return {};
    if (path.startsWith(u'-'))
        path.prepend(u"./"_s);
    return path.contains(plain) ? path : u'\'' + path.replace(unquotable, uR"('\\1')"_s) + u'\'';
}

QString pathOfRun(const Run& run, const QStringList& shownNames)
{
    if (run.sources.empty())
        return {};
    const QFileInfo file(run.sources.front().path);
    const bool isFolder = folderAround(run) != file.absolutePath();
    if (!isFolder && run.sources.size() > 1)
        return {};
    QStringList folders = QDir::cleanPath(file.absolutePath()).split(u'/', Qt::SkipEmptyParts);
    QString path = isFolder ? folders.takeLast() + u'/' : file.fileName();
    while (!folders.isEmpty() && shownNames.contains(folders.last()))
        path.prepend(folders.takeLast() + u'/');
    return path;
}

} // namespace

QStringList inputWords(const Workspace& workspace)
{
    QStringList names = namesFromPaths(workspace);
    const Sides sides = sidesOf(workspace);
    for (size_t side = 0; side < sides.sides.size(); ++side) {
        for (const OpenRun* open : sides.groups[side])
            names[open - workspace.runs.data()] += u"/%1/%2"_s.arg(sides.sides[side].groupName, open->setting);
    }
    QStringList words;
    for (const OpenRun& open : workspace.runs)
        words << shellWord(pathOfRun(*open.run, names[words.size()].split(u'/')));
    return words;
}

} // namespace hws
