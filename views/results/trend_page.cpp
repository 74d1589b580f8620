#include "views/results/trend_page.h"

#include "core/sheets/trend_sheet.h"

namespace hws {

TrendPage::TrendPage(Session& session, QWidget* parent)
    : SheetPage(session, parent)
{
}

void TrendPage::refresh(Changes changes)
{
    if (changes & (runChanges | Change::Settings))
        showSheet([this] { return trendSheet(trendOf(session().workspace())); }, QString());
}

} // namespace hws
