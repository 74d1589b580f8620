#include "views/custom/plot_editor.h"

#include "core/workspace/charts/custom_plots.h"
#include "widgets/common/failure.h"
#include "widgets/common/file_dialogs.h"

namespace hws {
namespace {

class SwapPlots : public QUndoCommand
{
public:
    SwapPlots(const QString& name, Session& session, std::vector<CustomPlot> plots)
        : QUndoCommand(name)
        , m_session(session)
        , m_plots(std::move(plots))
    {
    }

    void undo() override { redo(); }
    void redo() override
    {
        m_session.edit(Change::CustomPlots, [this](Workspace& workspace) {
            std::swap(workspace.customPlots, m_plots);
            // A run may have been removed since.
            for (CustomPlot& plot : workspace.customPlots)
                std::erase_if(plot.series, [&](const CustomSeries& series) { return !workspace.findRun(series.run); });
        });
    }

private:
    Session& m_session;
    std::vector<CustomPlot> m_plots;
};

} // namespace

PlotEditor::PlotEditor(Session& session)
    : m_session(session)
{
    connect(&session, &Session::replaced, &m_history, &QUndoStack::clear);
}

void PlotEditor::change(const QString& name, const std::function<void(std::vector<CustomPlot>&)>& edit)
{
    std::vector<CustomPlot> plots = m_session.workspace().customPlots;
    edit(plots);
    if (plots != m_session.workspace().customPlots)
        m_history.push(new SwapPlots(name, m_session, std::move(plots)));
}

void PlotEditor::changePlot(const QString& name, size_t position, const std::function<void(CustomPlot&)>& edit)
{
    if (position < m_session.workspace().customPlots.size())
        change(name, [&](std::vector<CustomPlot>& plots) { edit(plots[position]); });
}

void PlotEditor::addPlot()
{
    change(u"New Plot"_s, [](std::vector<CustomPlot>& plots) { plots.emplace_back(); });
}

void PlotEditor::deletePlot(size_t position)
{
    change(u"Delete Plot"_s, [position](std::vector<CustomPlot>& plots) {
        plots.erase(plots.begin() + static_cast<ptrdiff_t>(position));
    });
    emit m_session.announced(u"Deleted the plot. Undo brings it back."_s);
}

void PlotEditor::addSeries(size_t position, const std::vector<CustomSeries>& series)
{
    changePlot(u"Add Series"_s, position, [&series](CustomPlot& plot) { appendSeries(plot, series); });
}

void PlotEditor::importFile(const QString& path)
{
    ImportedPlots imported;
    if (const auto failure = failureOf([&] { imported = readCustomPlots(m_session.workspace(), path); })) {
        emit m_session.failed(*failure);
        return;
    }
    change(u"Import Plots"_s, [&imported](std::vector<CustomPlot>& plots) {
        plots.insert(plots.end(), imported.plots.begin(), imported.plots.end());
    });
    emit m_session.warned(imported.warnings);
    emit m_session.announced(u"Imported %1"_s.arg(countText(std::ssize(imported.plots), u"plot"_s)));
}

void PlotEditor::askToImport(QWidget* parent)
{
    askForFile(parent, u"Import Custom Plots"_s, u"JSON files (*.json);;All files (*)"_s,
               [this](const QString& path) { importFile(path); });
}

void PlotEditor::askToExport()
{
    m_session.exporter().save(u"Export Custom Plots"_s, u"custom_plots.json"_s,
                              [workspace = m_session.workspace()] { return customPlotsJson(workspace); });
}

void appendSeries(CustomPlot& plot, const std::vector<CustomSeries>& series)
{
    for (CustomSeries added : series) {
        added.color = nextSeriesColor(plot);
        plot.series.push_back(std::move(added));
    }
}

} // namespace hws
