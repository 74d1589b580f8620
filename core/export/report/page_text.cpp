#include "core/export/report/page_text.h"

#include <QUuid>

namespace hws {

PageText::PageText(const Workspace& workspace)
    : m_workspace(workspace)
    , m_mark(QUuid::createUuid().toString())
{
    // With equally many digits, placeholders sort in the order of the runs.
    const auto digits = static_cast<int>(QString::number(workspace.runs.size()).size());
    for (size_t run = 0; run < m_workspace.runs.size(); ++run)
        m_workspace.runs[run].label = m_mark + QString::number(run).rightJustified(digits, u'0') + m_mark;

    const QStringList paths = workspace.sourcePaths() + QStringList{workspace.matrix.extractFile};
    for (const QString& path : paths) {
        if (const qsizetype nameBegin = path.lastIndexOf(u'/') + 1; nameBegin > 0)
            m_namesByFolder[path.first(nameBegin)].append(path.sliced(nameBegin));
    }
}

void PageText::write(JsonWriter& json, const QString& text) const
{
    const QString mailable = withoutFolders(text);
    if (!mailable.contains(m_mark)) {
        json.value(mailable);
        return;
    }
    json.beginArray();
    bool isRun = false;
    for (const QString& part : mailable.split(m_mark)) {
        if (isRun)
            json.value(part.toInt());
        else if (!part.isEmpty())
            json.value(part);
        isRun = !isRun;
    }
    json.endArray();
}

void PageText::write(JsonWriter& json, QAnyStringView key, const QString& text) const
{
    write(json.key(key), text);
}

void PageText::write(JsonWriter& json, QAnyStringView key, const QStringList& texts) const
{
    json.key(key).beginArray();
    for (const QString& text : texts)
        write(json, text);
    json.endArray();
}

QString PageText::withoutFolders(QString text) const
{
    for (qsizetype slash = text.lastIndexOf(u'/'); slash >= 0; slash = text.first(slash).lastIndexOf(u'/')) {
        const QStringView before = QStringView(text).first(slash + 1);
        const QStringView after = QStringView(text).sliced(slash + 1);
        const auto beginsAfter = [&](const QString& name) { return after.startsWith(name); };
        // One folder may be the end of another, so the longest wins.
        qsizetype longest = 0;
        for (const auto& [folder, names] : m_namesByFolder.asKeyValueRange()) {
            if (folder.size() > longest && before.endsWith(folder) && std::ranges::any_of(names, beginsAfter))
                longest = folder.size();
        }
        if (longest > 0) {
            slash -= longest - 1;
            text.remove(slash, longest);
        }
    }
    return text;
}

} // namespace hws
