#include "views/results/plain_sheet_page.h"

namespace hws {

PlainSheetPage::PlainSheetPage(Session& session, Build build, QWidget* parent)
    : SheetPage(session, parent)
    , m_build(std::move(build))
{
}

void PlainSheetPage::refresh(Changes changes)
{
    if (changes & (runChanges | Change::Settings))
        showSheet([this] { return m_build(session().workspace()); }, u"Tick more runs in the list of runs."_s);
}

} // namespace hws
