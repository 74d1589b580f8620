#pragma once

#include "views/results/sheet_page.h"

namespace hws {

class RunPicker;

/// The summary of one run, with a picker while several are selected.
class SummaryPage : public SheetPage
{
    Q_OBJECT

public:
    SummaryPage(Session& session, QWidget* parent);

    void pick(RunId run);

protected:
    void refresh(Changes changes) override;
    void showEvent(QShowEvent* event) override;

private:
    /// The one that was picked, or else that of the answer, the baseline or the first; null while none is selected.
    const OpenRun* shownRun() const;
    void rebuild();

    RunPicker* m_picker;
    std::optional<RunId> m_picked;
    bool m_isStale = false;
};

} // namespace hws
