#include "views/panels/warnings_panel.h"

#include <QSet>

namespace hws {

WarningsPanel::WarningsPanel(Session& session, QWidget* parent)
    : QPlainTextEdit(parent)
    , m_session(session)
{
    setReadOnly(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setAccessibleName(u"Warnings"_s);
    setPlaceholderText(u"No warnings."_s);
    setMinimumHeight(fontMetrics().height() * 2);
    connect(&session, &Session::warned, this, [this](const std::vector<Warning>& warnings) {
        m_notices.insert(m_notices.end(), warnings.begin(), warnings.end());
        collect();
    });
    connect(&session, &Session::replaced, this, [this] { m_notices.clear(); });
    connect(&session, &Session::changed, this, [this](Changes changes) {
        if (m_session.workspace().runs.empty())
            m_notices.clear();
        if (changes & Change::Runs)
            collect();
    });
}

QSize WarningsPanel::sizeHint() const
{
    return {600, fontMetrics().height() * 4};
}

void WarningsPanel::collect()
{
    QStringList lines;
    const auto add = [&lines](const std::vector<Warning>& warnings, const QString& owner) {
        for (const Warning& warning : warnings)
            lines << printable(warning.file.isEmpty() ? locatedMessage(owner, warning.line, warning.message)
                                                      : warning.text());
    };
    add(m_notices, {});
    for (const OpenRun& run : m_session.workspace().runs)
        add(run.summary->warnings, run.run->label);
    add(m_session.catalog().warnings, {});
    lines.removeDuplicates();
    if (lines == m_lines)
        return;

    const QSet<QString> known(m_lines.cbegin(), m_lines.cend());
    m_lines = lines;
    setPlainText(lines.isEmpty() ? QString() : u"• "_s + lines.join(u"\n• "_s));
    emit warningsChanged(std::ranges::any_of(lines, [&known](const QString& line) { return !known.contains(line); }));
}

} // namespace hws
