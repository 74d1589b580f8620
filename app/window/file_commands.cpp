#include "app/window/commands.h"
#include "app/window/file_opener.h"
#include "app/window/preferences.h"
#include "app/window/tab_area.h"
#include "app/window/workspace_exports.h"
#include "widgets/common/plain_text.h"

#include "app/window/follower.h"
#include "app/window/log_questions.h"
#include "core/workspace/charts/custom_plots.h"
#include "views/charts/session_chart.h"
#include "widgets/tracks/figure_painter.h"
#include <QDir>
#include <QMainWindow>
#include <QMenu>

namespace hws {
namespace {

std::optional<Exportable> exportableOf(const TabArea& tabs)
{
    return tabs.currentPage() ? tabs.currentPage()->currentExportable() : std::nullopt;
}

/// The custom plots on their tab, and otherwise the tab's charts from the current one on. The dialog chooses among
/// them.
Exportable chartsAsOneFigure(const Session& session, const TabArea& tabs)
{
    constexpr size_t mostOffered = 100;
    const Workspace& workspace = session.workspace();
    const Catalog& catalog = session.catalog();
    const Plot current = tabs.currentChart() ? tabs.currentChart()->plot() : Plot();
    std::vector<Plot> plots;
    if (current.shape == Plot::Shape::Custom) {
        for (const CustomPlot& plot : workspace.customPlots)
            plots.push_back(customPlot(workspace, catalog, plot, plots.size()));
        return figureExportable(chartsFigure(workspace, catalog, plots));
    }
    const std::vector<View> views = viewTabs(workspace.views);
    const auto named = std::ranges::find(views, workspace.currentTab, &View::name);
    View flat = named == views.end() ? View() : *named;
    flat.groupBy = {Grouping::Device};
    std::vector<Section> sections = layOutView(catalog, flat, session.visibility());
    std::ranges::rotate(sections, std::ranges::find_if(sections, [&](const Section& each) {
                            return each.device && catalog.devices[*each.device].key == current.device;
                        }));
    for (const Section& section : sections) {
        for (size_t chart = 0; chart < section.charts.size() && plots.size() < mostOffered; ++chart)
            plots.push_back(chartPlot(workspace, catalog, section.charts[chart]));
    }
    return figureExportable(chartsFigure(workspace, catalog, plots));
}

} // namespace

void Commands::addFileMenu(QMenu& menu)
{
    FileOpener& opener = m_parts.opener;
    Session& session = m_parts.session;
    add(menu, {u"open"_s, u"&Open…"_s, {QKeySequence::Open}, [&opener] { opener.askForRecordings(); }});
    add(menu, {u"openFolder"_s, u"Open &Folder…"_s, {u"Ctrl+Shift+O"_s}, [&opener] { opener.askForFolder(); }});
    add(menu, {u"openJob"_s, u"Open Folder as One &Job…"_s, {}, [&opener] { opener.askForFolderOfJob(); }});
    QMenu* recent = menu.addMenu(u"Open Recen&t"_s);
    recent->setObjectName(u"recent"_s);
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { fillRecentMenu(*recent); });
    add(menu, {u"openExample"_s, u"Open the E&xample"_s, {}, [&opener] { opener.openExample(); }});
    menu.addSeparator();
    add(menu, {u"reload"_s, u"Re&load"_s, {Qt::Key_F5, u"Ctrl+R"_s}, [&opener] { opener.reload(); }, m_hasRuns});
    addSwitch(menu,
              {u"follow"_s,
               u"Follo&w Growing Files"_s,
               {u"Ctrl+Shift+F"_s},
               [this] { m_parts.follower.toggle(); },
               m_hasRuns},
              [&session] { return session.workspace().follows; });
    add(menu, {u"ranksPerNode"_s,
               u"Ranks per &Node…"_s,
               {},
               [&opener] { opener.askForRanksPerNode(); },
               [&session] { return session.catalog().hasRanks; }});
    add(menu, {u"addEvents"_s, u"Add &Events…"_s, {}, [this] { m_parts.questions.askForEvents(); }, m_hasCharts});
    add(menu,
        {u"logColumns"_s, u"&How to Read a Log…"_s, {}, [this] { m_parts.questions.askAboutOpenLog(); }, m_hasCharts});
    menu.addSeparator();
    addExportCommands(menu);
    menu.addSeparator();
    add(menu, {u"closeAll"_s, u"Close &All Runs"_s, {u"Ctrl+W"_s}, [&session] { session.closeAllRuns(); }, m_hasRuns});
    add(menu, {u"quit"_s, u"&Quit"_s, {u"Ctrl+Q"_s}, [this] { m_parts.window.close(); }})
        ->setMenuRole(QAction::QuitRole);
}

void Commands::addExportCommands(QMenu& menu)
{
    Session& session = m_parts.session;
    add(menu, {u"save"_s,
               u"&Save Workspace…"_s,
               {QKeySequence::Save},
               [this] { askToSaveWorkspace(m_parts.session, &m_parts.window); },
               m_hasRuns});
    add(menu, {u"report"_s,
               u"Export &Report…"_s,
               {u"Ctrl+E"_s},
               [this] { askToExportReport(m_parts.session, m_parts.report); },
               m_hasRuns});
    QMenu* samples = menu.addMenu(u"Export All Sa&mples"_s);
    const auto addLayout = [&](const QString& name, const QString& text, SampleLayout layout) {
        add(*samples, {name, text, {}, [&session, layout] { askToExportSamples(session, layout); }, m_hasCharts});
    };
    addLayout(u"exportSamples"_s, u"&Long Table…"_s, SampleLayout::Long);
    addLayout(u"exportWide"_s, u"&Wide Table…"_s, SampleLayout::Wide);
    addLayout(u"exportTrace"_s, u"&Trace for Perfetto…"_s, SampleLayout::Trace);

    QMenu* chartMenu = menu.addMenu(u"Export &Chart"_s);
    QMenu* figureMenu = menu.addMenu(u"Export Charts as One Fi&gure"_s);
    figureMenu->setObjectName(u"oneFigure"_s);
    connect(figureMenu, &QMenu::aboutToShow, this, [this, figureMenu] {
        figureMenu->clear();
        m_parts.session.exporter().addActions(*figureMenu, chartsAsOneFigure(m_parts.session, m_parts.tabs));
    });
    connect(&menu, &QMenu::aboutToShow, this, [this, chartMenu, figureMenu] {
        figureMenu->setEnabled(m_hasCharts());
        const std::optional<Exportable> exportable = exportableOf(m_parts.tabs);
        chartMenu->clear();
        chartMenu->setEnabled(exportable.has_value());
        if (exportable)
            m_parts.session.exporter().addActions(*chartMenu, *exportable);
    });
    add(menu,
        {u"print"_s, u"&Print Chart…"_s, {QKeySequence::Print}, [this] { withPicture(&Exporter::print); }, m_hasTime});
}

void Commands::fillRecentMenu(QMenu& menu)
{
    menu.clear();
    const QStringList paths = preferences::recentFiles();
    for (const QString& path : paths)
        menu.addAction(withoutMnemonic(QDir::toNativeSeparators(path)), this,
                       [this, path] { m_parts.opener.open({path}); });
    menu.addSeparator();
    menu.addAction(u"&Clear the List"_s, this,
                   [this] {
                       preferences::clearRecentFiles();
                       emit recentFilesCleared();
                   })
        ->setDisabled(paths.isEmpty());
}

void Commands::withPicture(void (Exporter::*use)(const Picture&)) const
{
    if (const std::optional<Exportable> exportable = exportableOf(m_parts.tabs))
        (m_parts.session.exporter().*use)(exportable->picture);
    else
        emit m_parts.session.announced(u"This tab shows no chart"_s);
}

} // namespace hws
