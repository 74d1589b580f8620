#pragma once

#include "views/custom/series_choices.h"

#include <QDialog>

class QLabel;
class QLineEdit;
class QListView;
class QListWidget;

namespace hws {

class TimeChart;

/// Chooses series to add to a custom plot, and previews the plot with them.
class SeriesPicker : public QDialog
{
    Q_OBJECT

public:
    SeriesPicker(const Session& session, CustomPlot plot, QWidget* parent);

    std::vector<CustomSeries> chosenSeries() const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void arrange();
    void offerMetrics();
    void offerCurves();
    void preview(const QModelIndex& hovered);

    const Session& m_session;
    CustomPlot m_plot;
    std::vector<MetricChoice> m_choices;
    QLineEdit* m_search;
    QListWidget* m_metrics;
    CurveListModel* m_curveModel;
    QListView* m_curves;
    TimeChart* m_preview;
    QLabel* m_hint;
    QPushButton* m_add;
};

} // namespace hws
