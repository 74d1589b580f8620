#pragma once

#include "views/results/sheet_page.h"

namespace hws {

/// A sheet about all selected runs that has no controls, such as the Trend.
class PlainSheetPage : public SheetPage
{
    Q_OBJECT

public:
    using Build = std::function<Sheet(const Workspace&)>;

    PlainSheetPage(Session& session, Build build, QWidget* parent);

protected:
    void refresh(Changes changes) override;

private:
    Build m_build;
};

} // namespace hws
