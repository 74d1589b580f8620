#include "views/custom/custom_card.h"

#include "core/workspace/charts/custom_plots.h"
#include "views/charts/chart_source.h"
#include "views/custom/series_chip.h"
#include "views/custom/series_picker.h"
#include "views/session/color_question.h"
#include "widgets/common/buttons.h"
#include "widgets/common/card_frame.h"
#include "widgets/common/plain_text.h"
#include "widgets/common/wrapping_layout.h"

#include "core/sheets/figure_boxes.h"
#include "widgets/sheet/box_card.h"
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPainter>

namespace hws {
namespace {

constexpr size_t mostChips = 48;

} // namespace

CustomCard::CustomCard(Session& session, PlotEditor& editor, size_t position, QWidget* parent)
    : QWidget(parent)
    , m_session(session)
    , m_editor(editor)
    , m_position(position)
    , m_title(new QLineEdit(this))
    , m_unit(plainLabel({}, this))
    , m_chart(new SessionChart(session, PlotStyle::Card, this))
    , m_against(new QComboBox(this))
    , m_chipRow(new WrappingLayout)
    , m_note(plainLabel({}, this))
{
    QFont bold = font();
    bold.setBold(true);
    m_title->setFont(bold);
    m_title->setFrame(false);
    m_title->setAccessibleName(u"Title"_s);
    m_title->setToolTip(u"Click to edit the title"_s);
    m_title->setPlaceholderText(u"Custom Plot %1"_s.arg(position + 1));
    connect(m_title, &QLineEdit::editingFinished, this, [this] {
        if (!m_title->isModified())
            return;
        m_title->setModified(false);
        m_editor.changePlot(u"Rename Plot"_s, m_position, [this](CustomPlot& plot) { plot.title = m_title->text(); });
    });
    connect(&session, &Session::replaced, this, [this] { m_title->setModified(false); });
    m_chart->setFixedHeight(320);
    m_against->setObjectName(u"against"_s);
    m_against->setToolTip(u"What the series are plotted against"_s);
    m_against->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_against->setMaximumWidth(260);
    connect(m_against, &QComboBox::activated, this, [this] {
        m_editor.changePlot(u"Change the X Axis"_s, m_position,
                            [name = m_against->currentData().toString()](CustomPlot& plot) { plot.against = name; });
    });
    m_note->setForegroundRole(QPalette::PlaceholderText);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 6, 6, 6);
    layout->addLayout(newTopRow());
    layout->addLayout(m_chipRow);
    layout->addWidget(m_note);
    layout->addWidget(m_chart);
}

void CustomCard::refresh()
{
    const Workspace& workspace = m_session.workspace();
    const ChartSource source = customPlotSource(workspace, m_position);
    Plot plot = *source.plot(workspace, m_session.catalog());
    // A reload must not wipe out what is being typed.
    if (!m_title->isModified())
        m_title->setText(customPlot().title);
    setShortenedText(*m_unit,
                     plot.unit.isEmpty() ? QString() : u"[%1]"_s.arg(unitsOf(workspace, customPlot()).join(u", "_s)));
    refreshChips(plot);

    const size_t withoutChip = customPlot().series.size() - m_chips.size();
    m_note->setText(withoutChip > 0 ? u"and %1 more series"_s.arg(withoutChip) : u"This plot has no series yet."_s);
    m_note->setVisible(withoutChip > 0 || m_chips.empty());
    refreshAgainst(plot);
    m_chart->setHidden(plot.curves.empty() || m_scatter);
    for (QWidget* button : m_chartButtons)
        button->setDisabled(plot.curves.empty() || m_scatter);
    m_chart->showPlot(std::move(plot), source.key);
}

void CustomCard::pickSeries()
{
    auto* picker = new SeriesPicker(m_session, customPlot(), window());
    picker->setAttribute(Qt::WA_DeleteOnClose);
    connect(picker, &QDialog::accepted, this,
            [this, picker] { m_editor.addSeries(m_position, picker->chosenSeries()); });
    picker->open();
}

void CustomCard::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    paintCardFrame(painter, *this, false);
}

QLayout* CustomCard::newTopRow()
{
    QToolButton* add = iconButton(u"add"_s, u"Add Series"_s, this);
    add->setObjectName(u"addSeries"_s);
    add->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    QToolButton* exportButton = m_chart->newExportButton(this);
    QToolButton* expand = iconButton(u"expand"_s, u"Expand"_s, this);
    expand->setObjectName(u"expand"_s);
    QToolButton* remove = iconButton(u"delete"_s, u"Delete this plot"_s, this);
    remove->setObjectName(u"deletePlot"_s);
    m_chartButtons = {exportButton, expand};
    connect(add, &QToolButton::clicked, this, &CustomCard::pickSeries);
    connect(expand, &QToolButton::clicked, this, &CustomCard::expandRequested);
    connect(remove, &QToolButton::clicked, this, [this] {
        // Finishes a title that is being typed, which would otherwise go to the plot that moves up.
        m_title->clearFocus();
        m_editor.deletePlot(m_position);
    });

    auto* row = new QHBoxLayout;
    row->addWidget(m_title, 1);
    for (QWidget* widget : QList<QWidget*>{m_unit, m_against, add, exportButton, expand, remove})
        row->addWidget(widget);
    return row;
}

void CustomCard::refreshAgainst(const Plot& plot)
{
    m_against->clear();
    m_against->addItem(u"against the time"_s, QString());
    for (const Series* series : seriesToPlotAgainst(m_session.workspace(), customPlot()))
        m_against->addItem(u"against "_s + printable(series->title.isEmpty() ? series->metric : series->title),
                           series->name());
    m_against->setCurrentIndex(std::max(0, m_against->findData(customPlot().against)));
    m_against->setHidden(plot.curves.empty());
    delete std::exchange(m_scatter, nullptr);
    if (m_against->currentIndex() == 0)
        return;
    Box box = seriesAgainstSeries(plot, customPlot().against, m_session.catalog().timeRange);
    box.title = u"%1, %2"_s.arg(plot.axisTitle, m_against->currentText());
    m_scatter = new BoxCard(std::move(box), m_session.exporter(), this);
    layout()->addWidget(m_scatter);
}

void CustomCard::refreshChips(const Plot& plot)
{
    const std::vector<CustomSeries>& series = customPlot().series;
    QStringList labels;
    for (size_t index = 0, curve = 0; index < std::min(series.size(), mostChips); ++index) {
        const bool isDrawn =
            curve < plot.curves.size() && plot.curves[curve].series == findSeries(m_session.workspace(), series[index]);
        labels << (isDrawn ? plot.curves[curve++].label : series[index].metric + u" (no longer recorded)"_s);
    }
    // Chips that stay keep the keyboard focus.
    if (labels != m_chipLabels) {
        for (SeriesChip* chip : std::exchange(m_chips, {})) {
            m_chipRow->removeWidget(chip);
            chip->hide();
            chip->deleteLater();
        }
        for (const QString& label : labels)
            addChip(m_chips.size(), label);
        m_chipLabels = labels;
    }
    for (size_t index = 0; index < m_chips.size(); ++index) {
        const Sampler* sampler = findSampler(m_session.workspace(), series[index]);
        m_chips[index]->setSeries(series[index], sampler && !sampler->events.empty());
    }
}

void CustomCard::addChip(size_t series, const QString& label)
{
    auto* chip = new SeriesChip(label, this);
    connect(chip, &SeriesChip::colorRequested, this, [this, series] { pickColor(series); });
    connect(chip, &SeriesChip::eventsToggled, this, [this, series](bool shown) {
        changeSeries(u"Switch Events"_s, series, [shown](CustomSeries& each) { each.showEvents = shown; });
    });
    connect(chip, &SeriesChip::removeRequested, this, [this, series] {
        m_editor.changePlot(u"Remove Series"_s, m_position, [this, series](CustomPlot& plot) {
            plot.series.erase(plot.series.begin() + static_cast<ptrdiff_t>(series));
            dropLostAgainst(m_session.workspace(), plot);
        });
    });
    m_chipRow->addWidget(chip);
    chip->show();
    m_chips.push_back(chip);
}

void CustomCard::pickColor(size_t series)
{
    askForColor(m_session, this, customPlot().series[series].color, [this, series](const QString& color) {
        changeSeries(u"Change Colour"_s, series, [&color](CustomSeries& each) { each.color = color; });
    });
}

void CustomCard::changeSeries(const QString& name, size_t series, const std::function<void(CustomSeries&)>& edit)
{
    m_editor.changePlot(name, m_position, [&](CustomPlot& plot) {
        if (series < plot.series.size())
            edit(plot.series[series]);
    });
}

} // namespace hws
