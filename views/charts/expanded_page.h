#pragma once

#include "views/charts/chart_page.h"

class QLabel;

namespace hws {

/// One chart that fills the window.
class ExpandedPage : public ChartPage
{
    Q_OBJECT

public:
    ExpandedPage(Session& session, QWidget* parent);

    void setSource(const ChartSource& source);

    SessionChart* currentChart() const override { return m_chart; }
    std::vector<Catalog::CurveRef> curves() const override;

signals:
    /// By the user, or because the chart is gone.
    void closed();

protected:
    void refresh(Changes changes) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    ChartSource m_source;
    QLabel* m_title;
    SessionChart* m_chart;
};

} // namespace hws
