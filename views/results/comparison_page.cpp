#include "views/results/comparison_page.h"

#include "core/sheets/tabs.h"

namespace hws {

ComparisonPage::ComparisonPage(Session& session, QWidget* parent)
    : SheetPage(session, parent)
{
}

void ComparisonPage::refresh(Changes changes)
{
    if (changes & (runChanges | Change::Settings))
        showSheet([this] { return comparisonSheet(session().workspace(), session().catalog()); },
                  u"Tick two or more runs to compare them."_s);
}

} // namespace hws
