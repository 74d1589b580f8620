#pragma once

#include "views/session/session_page.h"

#include <QTimer>

namespace hws {

class HeatmapControls;
class HeatmapView;

class HeatmapPage : public SessionPage
{
    Q_OBJECT

public:
    HeatmapPage(Session& session, QWidget* parent);

    std::optional<Exportable> currentExportable() const override;

protected:
    void refresh(Changes changes) override;

private:
    int fittingBins() const;
    void rebin();
    void showMenu(const QPoint& globalPosition, bool offersZoom);

    HeatmapControls* m_controls;
    HeatmapView* m_view;
    QString m_subject;
    int m_fittedBins = 0;
    /// Folds a burst of changes, such as the notches of a wheel, into one rebin().
    QTimer m_rebinning;
};

} // namespace hws
