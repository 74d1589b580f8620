#include "app/window/workspace_exports.h"

#include "core/workspace/output/output_file.h"
#include "core/workspace/saving/workspace_file.h"
#include "views/session/session.h"

#include "core/export/trace_data.h"
#include "core/export/wide_table.h"
#include <QCheckBox>
#include <QMessageBox>
#include <QPushButton>

namespace hws {
namespace {

QString suggestedStem(const Workspace& workspace)
{
    return safeFileStem(workspace.runs.front().label);
}

} // namespace

void askToSaveWorkspace(Session& session, QWidget* window)
{
    // A native file dialog has no room for a check box of ours, so the question comes first.
    auto* question = new QMessageBox(QMessageBox::NoIcon, u"Save Workspace"_s,
                                     u"A workspace reopens this screen: runs, labels, filters, views, zoom and custom "
                                     u"plots. With the recordings included, it is all that a colleague needs."_s,
                                     QMessageBox::Save | QMessageBox::Cancel, window);
    question->setAttribute(Qt::WA_DeleteOnClose);
    question->setCheckBox(new QCheckBox(u"&Include recordings"_s));
    QObject::connect(question->button(QMessageBox::Save), &QPushButton::clicked, &session, [&session, question] {
        const Workspace& workspace = session.workspace();
        if (workspace.runs.empty())
            return;
        session.exporter().saveWith(
            u"Save Workspace"_s, suggestedStem(workspace) + u'.' + workspaceSuffix,
            [workspace, includes = question->checkBox()->isChecked()](const QString& path, const QStringList&) {
                saveWorkspace(workspace, path, includes);
            });
    });
    question->open();
}

void askToExportReport(Session& session, const ReportOptions& options)
{
    const Workspace& workspace = session.workspace();
    const auto warnings = std::make_shared<std::vector<Warning>>();
    session.exporter().saveWith(
        u"Export Report"_s, suggestedStem(workspace) + u"_report.html"_s,
        [workspace, options, warnings](const QString& path, const QStringList& inputs) {
            Report report = renderReport(workspace, options);
            *warnings = std::move(report.warnings);
            writeFile(path, inputs, [&](QIODevice& output) { report.writeTo(output); });
        },
        [&session, warnings] { emit session.warned(*warnings); });
}

void askToExportSamples(Session& session, SampleLayout layout)
{
    const Workspace& workspace = session.workspace();
    const QStringList endings{u"_samples.csv"_s, u"_wide.csv"_s, u"_trace.json"_s};
    session.exporter().saveWith(
        u"Export All Samples"_s, suggestedStem(workspace) + endings[int(layout)],
        [workspace, layout, catalog = session.catalog()](const QString& path, const QStringList& inputs) {
            writeFile(path, inputs, [&](QIODevice& output) {
                const bool isOnWallClock = workspace.alignment.mode == Alignment::Mode::Clock;
                if (layout == SampleLayout::Trace)
                    writeChromeTrace(workspace, catalog, isOnWallClock ? TraceClock::Unix : TraceClock::SharedAxis,
                                     output);
                else
                    (layout == SampleLayout::Wide ? writeWideTable : writeSampleTable)(workspace, catalog, output);
            });
        });
}

} // namespace hws
