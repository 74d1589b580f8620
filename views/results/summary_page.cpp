#include "views/results/summary_page.h"

#include "core/sheets/tab_plan.h"
#include "core/sheets/tabs.h"
#include "views/results/control_bar.h"

namespace hws {

class RunPicker : public ControlBar
{
public:
    explicit RunPicker(SummaryPage* page)
        : ControlBar(page)
        , m_runs(addChoice(u"run"_s, u"Run"_s, u"The run that is summarised"_s,
                           [page](const QVariant& run) { page->pick(run.toInt()); }))
    {
    }

    void offer(const std::vector<const OpenRun*>& runs, const OpenRun* current)
    {
        QList<Choice> choices;
        for (const OpenRun* run : runs)
            choices.append({run->label, run->id, run->color});
        setChoices(*m_runs, choices, current ? QVariant(current->id) : QVariant());
    }

private:
    QComboBox* m_runs;
};

SummaryPage::SummaryPage(Session& session, QWidget* parent)
    : SheetPage(session, parent)
    , m_picker(new RunPicker(this))
{
    setControls(m_picker);
    connect(&session, &Session::replaced, this, [this] { m_picked.reset(); });
}

void SummaryPage::pick(RunId run)
{
    m_picked = run;
    m_isStale = true;
    if (isVisible())
        rebuild();
}

void SummaryPage::refresh(Changes changes)
{
    if (changes & (runChanges | Change::Notes | Change::Settings))
        rebuild();
}

void SummaryPage::showEvent(QShowEvent* event)
{
    SheetPage::showEvent(event);
    if (m_isStale)
        rebuild();
}

const OpenRun* SummaryPage::shownRun() const
{
    const Workspace& workspace = session().workspace();
    for (const RunId id : {m_picked ? *m_picked : answerOf(workspace).run, workspace.baseline}) {
        if (const OpenRun* run = workspace.findRun(id); run && run->selected)
            return run;
    }
    const std::vector<const OpenRun*> selected = workspace.selectedRuns();
    return selected.empty() ? nullptr : selected.front();
}

void SummaryPage::rebuild()
{
    const Workspace& workspace = session().workspace();
    const OpenRun* run = shownRun();
    m_isStale = false;
    m_picker->setVisible(run && workspace.runs.size() > 1);
    m_picker->offer(workspace.selectedRuns(), run);
    showSheet([&] { return run ? summarySheet(workspace, session().catalog(), *run) : Sheet(); },
              u"No run is selected. Tick one in the list of runs."_s);
}

} // namespace hws
