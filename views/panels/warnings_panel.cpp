#include "views/panels/warnings_panel.h"

#include <QSet>

#include <array>

namespace hws {
namespace {

/// Data was lost, or something that the user asked for was not done. The Summary names the doubts about its figures.
bool needsAction(const Warning& warning)
{
    using enum WarningKind;
    constexpr std::array kinds{MissingRecording, NotAligned, ViewConfig, CustomPlots, Figure, LargeReport};
    return warning.losesData() || std::ranges::count(kinds, warning.kind) > 0;
}

} // namespace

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
    return {600, fontMetrics().height() * int(std::min<qsizetype>(m_lines.size() + 2, 5))};
}

void WarningsPanel::collect()
{
    QStringList lines;
    const QSet<QString> known(m_lines.cbegin(), m_lines.cend());
    bool isUrgent = false;
    const auto add = [&](const std::vector<Warning>& warnings, const QString& owner) {
        for (const Warning& warning : warnings) {
            lines << printable(warning.file.isEmpty() ? locatedMessage(owner, warning.line, warning.message)
                                                      : warning.text());
            isUrgent |= needsAction(warning) && !known.contains(lines.last());
        }
    };
    add(m_notices, {});
    for (const OpenRun& run : m_session.workspace().runs)
        add(run.summary->warnings, run.run->label);
    add(m_session.catalog().warnings, {});
    lines.removeDuplicates();
    if (lines == m_lines)
        return;

    m_lines = lines;
    setPlainText(lines.isEmpty() ? QString() : u"• "_s + lines.join(u"\n• "_s));
    emit warningsChanged(isUrgent);
}

} // namespace hws
