#pragma once

#include "views/charts/session_chart.h"
#include "views/custom/plot_editor.h"

class QComboBox;
class QLabel;
class QLineEdit;

namespace hws {

class SeriesChip;

/// Shows and edits the custom plot at one position.
class CustomCard : public QWidget
{
    Q_OBJECT

public:
    CustomCard(Session& session, PlotEditor& editor, size_t position, QWidget* parent);

    void refresh();
    SessionChart& chart() const { return *m_chart; }
    void pickSeries();

signals:
    void expandRequested();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    const CustomPlot& customPlot() const { return m_session.workspace().customPlots[m_position]; }
    QLayout* newTopRow();
    void refreshAgainst(const Plot& plot);
    void refreshChips(const Plot& plot);
    void addChip(size_t series, const QString& label);
    void pickColor(size_t series);
    void changeSeries(const QString& name, size_t series, const std::function<void(CustomSeries&)>& edit);

    Session& m_session;
    PlotEditor& m_editor;
    size_t m_position;
    QLineEdit* m_title;
    QLabel* m_unit;
    SessionChart* m_chart;
    QComboBox* m_against;
    /// In place of the chart, while the plot is against a series.
    QWidget* m_scatter = nullptr;
    QLayout* m_chipRow;
    std::vector<SeriesChip*> m_chips;
    QStringList m_chipLabels;
    QLabel* m_note;
    /// Those that need a series.
    QList<QWidget*> m_chartButtons;
};

} // namespace hws
