#pragma once

#include "views/results/sheet_page.h"

namespace hws {

class TrendPage : public SheetPage
{
    Q_OBJECT

public:
    TrendPage(Session& session, QWidget* parent);

protected:
    void refresh(Changes changes) override;
};

} // namespace hws
