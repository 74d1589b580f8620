#pragma once

#include "views/results/sheet_page.h"

namespace hws {

class MatrixControls;

class MatrixPage : public SheetPage
{
    Q_OBJECT

public:
    MatrixPage(Session& session, QWidget* parent);

protected:
    void refresh(Changes changes) override;

private:
    MatrixControls* m_controls;
};

} // namespace hws
