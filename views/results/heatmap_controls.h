#pragma once

#include "core/workspace/heatmap/heatmap.h"
#include "views/results/control_bar.h"
#include "views/session/session.h"

class QCheckBox;
class QSpinBox;

namespace hws {

/// Edits Workspace::heatmap and the choice of runs. It shows only the controls that apply to the subject.
class HeatmapControls : public ControlBar
{
    Q_OBJECT

public:
    HeatmapControls(Session& session, QWidget* parent);

    /// Returns the subject that it shows as chosen: that of the options where the run has it, or else the run's first.
    QString refresh();

signals:
    void exportRequested(const QPoint& globalPosition);

private:
    void edit(const std::function<void(Workspace&)>& change);
    template <typename Value>
    QComboBox* addOption(const QString& name, const QString& label, const QString& tooltip,
                         Value HeatmapOptions::* option);
    QSpinBox* addCount(const QString& name, const QString& label, const QString& tooltip, const QString& zeroText,
                       int most, int HeatmapOptions::* option);
    QCheckBox* addSwitch(const QString& name, const QString& label, const QString& tooltip,
                         bool HeatmapOptions::* option);

    /// Returns whether a run is subtracted.
    bool offerRuns(const OpenRun& shown);
    void offerRows(const Run& run, bool isIo);
    void offerTraffic(const Run& run);
    void offerColors();

    Session& m_session;
    QComboBox* m_run;
    QComboBox* m_subtrahend;
    QComboBox* m_subject;
    QComboBox* m_cell;
    QComboBox* m_layers;
    QComboBox* m_operations;
    QComboBox* m_rows;
    QSpinBox* m_rowBins;
    QSpinBox* m_timeBins;
    QComboBox* m_colors;
    QSpinBox* m_amplify;
    QCheckBox* m_values;
    QCheckBox* m_sort;
};

} // namespace hws
