#pragma once

#include "views/session/session.h"

#include <QUndoStack>

namespace hws {

/// Every change to the custom plots goes through here, so that it can be undone.
class PlotEditor : public QObject
{
    Q_OBJECT

public:
    explicit PlotEditor(Session& session);

    QUndoStack& history() { return m_history; }

    /// `name` completes "Undo". Does nothing where the plot is gone.
    void changePlot(const QString& name, size_t position, const std::function<void(CustomPlot&)>& edit);
    void addPlot();
    void deletePlot(size_t position);
    /// Gives each a colour of its own.
    void addSeries(size_t position, const std::vector<CustomSeries>& series);

    /// Appends the file's plots.
    void askToImport(QWidget* parent);
    void askToExport();

private:
    void change(const QString& name, const std::function<void(std::vector<CustomPlot>&)>& edit);
    void importFile(const QString& path);

    Session& m_session;
    QUndoStack m_history;
};

/// Appends the series, each in a colour that the plot does not use yet.
void appendSeries(CustomPlot& plot, const std::vector<CustomSeries>& series);

} // namespace hws
