#pragma once

#include "views/charts/chart_source.h"
#include "views/session/session_page.h"

namespace hws {

class SessionChart;

/// A page of time charts, one of which the menus and the keyboard act on.
class ChartPage : public SessionPage
{
    Q_OBJECT

public:
    using SessionPage::SessionPage;

    /// Null where none is on screen.
    virtual SessionChart* currentChart() const = 0;
    /// The series that the page shows, on screen or scrolled away.
    virtual std::vector<Catalog::CurveRef> curves() const = 0;

    std::optional<Exportable> currentExportable() const override;

signals:
    void expandRequested(const hws::ChartSource& source);
};

/// The catalog's names for the curves of a plot.
std::vector<Catalog::CurveRef> curveRefs(const Workspace& workspace, const Plot& plot);

} // namespace hws
