#pragma once

#include "views/results/sheet_page.h"

namespace hws {

class ComparisonPage : public SheetPage
{
    Q_OBJECT

public:
    ComparisonPage(Session& session, QWidget* parent);

protected:
    void refresh(Changes changes) override;
};

} // namespace hws
