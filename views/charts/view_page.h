#pragma once

#include "views/charts/chart_page.h"

namespace hws {

class ChartGrid;

/// The one page behind all the tabs of views.
class ViewPage : public ChartPage
{
    Q_OBJECT

public:
    ViewPage(Session& session, QWidget* parent);

    void setView(const View& view);
    ChartGrid& grid() const { return *m_grid; }

    SessionChart* currentChart() const override;
    std::vector<Catalog::CurveRef> curves() const override;

protected:
    void refresh(Changes changes) override;
    void showEvent(QShowEvent* event) override;

private:
    ChartGrid* m_grid;
};

} // namespace hws
