#include "views/results/heatmap_controls.h"

#include "core/workspace/heatmap/color_map.h"
#include "core/workspace/heatmap/grid.h"
#include "core/workspace/heatmap/labels.h"
#include "widgets/common/buttons.h"

#include "core/workspace/heatmap/subjects.h"
#include <QCheckBox>
#include <QSpinBox>

namespace hws {
namespace {

/// Each has the value of an enumerator, in order.
QList<ControlBar::Choice> enumChoices(const QStringList& labels)
{
    QList<ControlBar::Choice> choices;
    for (const QString& label : labels)
        choices.append({label, static_cast<int>(choices.size())});
    return choices;
}

} // namespace

template <typename Value>
QComboBox* HeatmapControls::addOption(const QString& name, const QString& label, const QString& tooltip,
                                      Value HeatmapOptions::* option)
{
    return addChoice(name, label, tooltip, [this, option](const QVariant& value) {
        edit([&](Workspace& workspace) { workspace.heatmap.*option = value.value<Value>(); });
    });
}

HeatmapControls::HeatmapControls(Session& session, QWidget* parent)
    : ControlBar(parent)
    , m_session(session)
{
    m_run = addChoice(u"run"_s, u"Run"_s, u"The run that is shown"_s, [this](const QVariant& run) {
        edit([&](Workspace& workspace) { workspace.heatmapRun = run.toInt(); });
    });
    m_subtrahend = addChoice(
        u"minus"_s, u"minus"_s, u"Shows the difference of two runs, row by row"_s, [this](const QVariant& run) {
            edit([&](Workspace& workspace) {
                workspace.heatmapSubtrahend = run.toInt() < 0 ? std::nullopt : std::optional(run.toInt());
            });
        });
    m_subject = addOption(u"subject"_s, u"Show"_s, u"What the colours stand for"_s, &HeatmapOptions::what);
    m_cell = addOption(u"cell"_s, u"Cell"_s, u"What a cell shows of its samples"_s, &HeatmapOptions::cell);
    m_layers =
        addChoice(u"layers"_s, u"Layer"_s, u"MPI-IO is carried out through POSIX"_s, [this](const QVariant& layers) {
            edit([&](Workspace& workspace) { workspace.heatmap.layers = layers.value<HeatmapOptions::Layers>(); });
        });
    m_operations = addOption(u"operations"_s, {}, u"Which operations count"_s, &HeatmapOptions::operations);
    m_operations->setAccessibleName(u"Operations"_s);
    m_rows = addChoice(u"rows"_s, u"Rows"_s, u"What a row stands for"_s, [this](const QVariant& rows) {
        edit([&](Workspace& workspace) { workspace.heatmap.rows = rows.value<HeatmapOptions::Rows>(); });
    });
    m_rowBins = addCount(u"rowBins"_s, u"Row bins"_s, u"Neighbouring ranks or devices share a row"_s, u"each"_s,
                         static_cast<int>(maximumHeatmapRows), &HeatmapOptions::rankBins);
    m_timeBins = addCount(u"timeBins"_s, u"Time bins"_s, u"The number of columns; 0 fits the width"_s, u"fit"_s,
                          maximumTimeBins, &HeatmapOptions::timeBins);
    m_colors = addOption(u"colors"_s, u"Colours"_s, u"The colour map"_s, &HeatmapOptions::colorMap);
    m_amplify = addCount(u"amplify"_s, u"Thicken odd rows"_s,
                         u"Paints a striking cell over this many rows above and below it. No number changes."_s,
                         u"off"_s, 9999, &HeatmapOptions::amplify);
    m_values = addSwitch(u"values"_s, u"Values"_s, u"Writes each value in its cell"_s, &HeatmapOptions::showValues);
    m_sort = addSwitch(u"sort"_s, u"Sort by deviation"_s, u"The rows farthest from the median come first"_s,
                       &HeatmapOptions::sortByDeviation);

    QToolButton* button = iconButton(u"export"_s, u"Export"_s, this);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    add(u"export"_s, {}, {}, button);
    connect(button, &QToolButton::clicked, this,
            [this, button] { emit exportRequested(button->mapToGlobal(button->rect().bottomLeft())); });
}

QString HeatmapControls::refresh()
{
    const HeatmapOptions& options = m_session.workspace().heatmap;
    const OpenRun* run = heatmapRun(m_session.workspace());
    if (!run)
        return {};
    const std::vector<HeatmapSubject> subjects = heatmapSubjects(*run->run);
    const auto asked = std::ranges::find(subjects, options.what, &HeatmapSubject::what);
    const HeatmapSubject& subject = asked == subjects.end() ? subjects.front() : *asked;
    QList<Choice> choices;
    for (const HeatmapSubject& each : subjects)
        choices.append({each.label, each.what});
    setChoices(*m_subject, choices, subject.what);

    // A difference has a colour map of its own.
    setShown(*m_colors, !offerRuns(*run));
    offerColors();
    offerRows(*run->run, subject.isIo);
    if (subject.isIo)
        offerTraffic(*run->run);
    setChoices(*m_cell, enumChoices({u"mean"_s, u"maximum"_s, u"minimum"_s, u"sum"_s}), static_cast<int>(options.cell));
    setShown(*m_cell, !subject.isIo);
    setShown(*m_layers, subject.isIo);
    setShown(*m_operations, subject.isIo);

    const QSignalBlocker rowBins(m_rowBins);
    const QSignalBlocker timeBins(m_timeBins);
    const QSignalBlocker amplify(m_amplify);
    m_rowBins->setValue(options.rankBins);
    m_timeBins->setValue(options.timeBins);
    m_amplify->setValue(options.amplify);
    m_values->setChecked(options.showValues);
    m_sort->setChecked(options.sortByDeviation);
    return subject.what;
}

void HeatmapControls::edit(const std::function<void(Workspace&)>& change)
{
    m_session.edit(Change::Heatmap, change);
}

QSpinBox* HeatmapControls::addCount(const QString& name, const QString& label, const QString& tooltip,
                                    const QString& zeroText, int most, int HeatmapOptions::* option)
{
    auto* box = new QSpinBox(this);
    box->setRange(0, most);
    box->setSpecialValueText(zeroText);
    box->setKeyboardTracking(false);
    connect(box, &QSpinBox::valueChanged, this,
            [this, option](int count) { edit([&](Workspace& workspace) { workspace.heatmap.*option = count; }); });
    add(name, label, tooltip, box);
    return box;
}

QCheckBox* HeatmapControls::addSwitch(const QString& name, const QString& label, const QString& tooltip,
                                      bool HeatmapOptions::* option)
{
    auto* box = new QCheckBox(label, this);
    connect(box, &QCheckBox::clicked, this,
            [this, option](bool isOn) { edit([&](Workspace& workspace) { workspace.heatmap.*option = isOn; }); });
    add(name, {}, tooltip, box);
    return box;
}

bool HeatmapControls::offerRuns(const OpenRun& shown)
{
    const Workspace& workspace = m_session.workspace();
    QList<Choice> runs;
    QList<Choice> others{{u"nothing"_s, -1}};
    RunId subtracted = -1;
    for (const OpenRun& run : workspace.runs) {
        if (&run != &shown && heatmapSubjects(*run.run).empty())
            continue;
        runs.append({run.label, run.id, run.color});
        if (&run == &shown)
            continue;
        others.append(runs.last());
        if (run.id == workspace.heatmapSubtrahend)
            subtracted = run.id;
    }
    setChoices(*m_run, runs, shown.id);
    setChoices(*m_subtrahend, others, subtracted);
    setShown(*m_run, runs.size() > 1);
    setShown(*m_subtrahend, runs.size() > 1);
    return subtracted >= 0;
}

void HeatmapControls::offerRows(const Run& run, bool isIo)
{
    using Rows = HeatmapOptions::Rows;
    const bool hasRanks = isIo || std::ranges::any_of(run.samplers, [](const Sampler& sampler) {
                              return sampler.device.rank.has_value();
                          });
    const Rows lacking = isIo ? Rows::Devices : Rows::Ranks;
    const Rows usual = hasRanks ? Rows::Ranks : Rows::Devices;
    Rows current = m_session.workspace().heatmap.rows.value_or(usual);
    QList<Choice> choices = enumChoices({u"ranks"_s, u"devices"_s, u"hosts"_s});
    if (isIo || !hasRanks) {
        choices.removeAt(static_cast<int>(lacking));
        current = current == lacking ? usual : current;
    }
    if (isIo && run.io && run.io->hosts.isEmpty()) {
        choices.removeLast();
        current = usual;
    }
    setChoices(*m_rows, choices, static_cast<int>(current));
    m_rowBins->setEnabled(current != Rows::Hosts);
}

void HeatmapControls::offerTraffic(const Run& run)
{
    const HeatmapOptions& options = m_session.workspace().heatmap;
    const HeatmapOptions::Layers current = shownLayers(m_session.workspace());
    std::vector<HeatmapOptions::Layers> present = layersOf(run);
    if (std::ranges::count(present, current) == 0)
        present.push_back(current);
    QList<Choice> layers;
    for (const HeatmapOptions::Layers layer : present)
        layers.append({layersText(layer), static_cast<int>(layer)});
    setChoices(*m_layers, layers, static_cast<int>(current));
    using enum HeatmapOptions::Operations;
    setChoices(*m_operations, enumChoices({operationsText(Reads), operationsText(Writes), operationsText(Both)}),
               static_cast<int>(options.operations));
}

void HeatmapControls::offerColors()
{
    QList<Choice> choices;
    for (const QString& suffix : {QString(), u"_r"_s}) {
        for (const QString& name : colorMapNames())
            choices.append({name + suffix, QString(name + suffix)});
    }
    setChoices(*m_colors, choices, m_session.workspace().heatmap.colorMap.toLower());
}

} // namespace hws
