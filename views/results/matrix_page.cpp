#include "views/results/matrix_page.h"

#include "core/sheets/matrix_sheet.h"
#include "views/results/matrix_controls.h"

namespace hws {

MatrixPage::MatrixPage(Session& session, QWidget* parent)
    : SheetPage(session, parent)
    , m_controls(new MatrixControls(session, this))
{
    setControls(m_controls);
}

void MatrixPage::refresh(Changes changes)
{
    if (!(changes & (runChanges | Change::Matrix)))
        return;
    m_controls->refresh();
    showSheet(
        [this] { return matrixSheet(session().workspace(), session().catalog()); },
        session().workspace().selectedRuns().size() < session().workspace().runs.size()
            ? u"Tick more runs in the list of runs."_s
            : u"The file names do not set these runs in relation. Name the categories, or change the separator."_s);
}

} // namespace hws
