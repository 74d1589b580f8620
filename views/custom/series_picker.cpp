#include "views/custom/series_picker.h"

#include "core/workspace/charts/custom_plots.h"
#include "views/custom/plot_editor.h"
#include "widgets/chart/time_chart.h"
#include "widgets/common/plain_text.h"
#include "widgets/common/search.h"

#include <QDialogButtonBox>
#include <QEvent>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

namespace hws {
namespace {

constexpr int choiceRole = Qt::UserRole;
constexpr size_t mostPreviewedSeries = 16;

QLabel* listTitle(const QString& text, QWidget* list)
{
    auto* label = new QLabel(text);
    label->setBuddy(list);
    return label;
}

QListWidgetItem* unitHeading(const QString& unit, QFont font)
{
    auto* item = new QListWidgetItem(unit.isEmpty() ? u"No unit"_s : printable(unit));
    font.setBold(true);
    item->setFont(font);
    item->setFlags(Qt::NoItemFlags);
    return item;
}

} // namespace

SeriesPicker::SeriesPicker(const Session& session, CustomPlot plot, QWidget* parent)
    : QDialog(parent)
    , m_session(session)
    , m_plot(std::move(plot))
    , m_search(searchField(u"Search metrics, devices and runs"_s, this))
    , m_metrics(new QListWidget(this))
    , m_curveModel(new CurveListModel(session, this))
    , m_curves(new QListView(this))
    , m_preview(new TimeChart(PlotStyle::Card, this))
    , m_hint(plainLabel({}, this))
    , m_add(new QPushButton(this))
{
    setWindowTitle(u"Add Series"_s);
    m_metrics->setObjectName(u"metrics"_s);
    m_metrics->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_curves->setObjectName(u"curves"_s);
    m_curves->setModel(m_curveModel);
    m_curves->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_curves->setUniformItemSizes(true);
    m_curves->setMouseTracking(true);
    m_curves->viewport()->installEventFilter(this);
    arrange();

    connect(m_search, &QLineEdit::textChanged, this, &SeriesPicker::offerMetrics);
    connect(m_metrics, &QListWidget::itemSelectionChanged, this, &SeriesPicker::offerCurves);
    connect(m_curves, &QListView::entered, this, &SeriesPicker::preview);
    connect(m_curves, &QListView::doubleClicked, this, &QDialog::accept);
    connect(m_curves->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] { preview({}); });
    connect(&session, &Session::replaced, this, &QDialog::reject);
    connect(&session, &Session::changed, this, [this](Changes changes) {
        if (changes & (Change::Runs | Change::Filters | Change::Selection))
            offerMetrics();
    });
    offerMetrics();
}

std::vector<CustomSeries> SeriesPicker::chosenSeries() const
{
    QModelIndexList rows = m_curves->selectionModel()->selectedIndexes();
    std::sort(rows.begin(), rows.end());
    std::vector<CustomSeries> series;
    series.reserve(rows.size());
    for (const QModelIndex& row : rows)
        series.push_back(m_curveModel->seriesAt(row));
    return series;
}

bool SeriesPicker::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::Leave)
        preview({});
    return QDialog::eventFilter(watched, event);
}

void SeriesPicker::arrange()
{
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel, this);
    buttons->addButton(m_add, QDialogButtonBox::AcceptRole);
    m_add->setObjectName(u"add"_s);
    m_add->setDefault(true);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    m_preview->setMinimumHeight(220);
    m_hint->setWordWrap(true);

    auto* grid = new QGridLayout(this);
    grid->addWidget(m_search, 0, 0, 1, 2);
    grid->addWidget(listTitle(u"&Metrics"_s, m_metrics), 1, 0);
    grid->addWidget(listTitle(u"&Series (Ctrl or Shift selects several)"_s, m_curves), 1, 1);
    grid->addWidget(m_metrics, 2, 0, 2, 1);
    grid->addWidget(m_curves, 2, 1);
    grid->addWidget(m_preview, 3, 1);
    auto* bottom = new QHBoxLayout;
    bottom->addWidget(m_hint, 1);
    bottom->addWidget(buttons);
    grid->addLayout(bottom, 4, 0, 1, 2);
    grid->setColumnStretch(0, 2);
    grid->setColumnStretch(1, 3);
    grid->setRowStretch(2, 2);
    grid->setRowStretch(3, 3);
    resize(940, 580);
}

void SeriesPicker::offerMetrics()
{
    const QStringList units = unitsOf(m_session.workspace(), m_plot);
    m_metrics->clear();
    m_choices = metricChoices(m_session, m_search->text(), units.value(0, u"W"_s));
    for (size_t index = 0; index < m_choices.size(); ++index) {
        const MetricChoice& choice = m_choices[index];
        if (index == 0 || choice.unit != m_choices[index - 1].unit)
            m_metrics->addItem(unitHeading(choice.unit, font()));
        auto* item = new QListWidgetItem(u"   "_s + printable(choice.label), m_metrics);
        item->setData(choiceRole, static_cast<int>(index));
        if (units.size() == mostPlotUnits && !units.contains(choice.unit))
            item->setFlags(Qt::NoItemFlags);
        else if (index == 0)
            m_metrics->setCurrentItem(item);
    }
    if (m_choices.empty())
        m_hint->setText(u"No series matches the search and the filters."_s);
    else if (units.size() == mostPlotUnits)
        m_hint->setText(u"A plot has two units at most, here %1."_s.arg(printable(units.join(u" and "_s))));
    else
        m_hint->setText(
            u"The first series gives the left axis its unit, and one in another unit gets the right axis."_s);
    offerCurves();
}

void SeriesPicker::offerCurves()
{
    const auto choiceOf = [this](const QListWidgetItem* item) -> const MetricChoice& {
        return m_choices[item->data(choiceRole).toUInt()];
    };
    const QList<QListWidgetItem*> selected = m_metrics->selectedItems();
    std::vector<Catalog::CurveRef> curves;
    for (QListWidgetItem* item : selected) {
        // The metric that was selected last decides the unit.
        if (choiceOf(item).unit == choiceOf(selected.last()).unit) {
            curves.insert(curves.end(), choiceOf(item).curves.begin(), choiceOf(item).curves.end());
        } else {
            const QSignalBlocker blocker(m_metrics);
            item->setSelected(false);
        }
    }
    m_curveModel->setCurves(std::move(curves));
    if (m_curveModel->rowCount() == 1)
        m_curves->selectAll();
    preview({});
}

void SeriesPicker::preview(const QModelIndex& hovered)
{
    std::vector<CustomSeries> series = chosenSeries();
    m_add->setEnabled(!series.empty());
    m_add->setText(series.size() > 1 ? u"&Add %1 Series"_s.arg(series.size()) : u"&Add"_s);

    series.resize(std::min(series.size(), mostPreviewedSeries));
    if (hovered.isValid() && std::ranges::count(series, m_curveModel->seriesAt(hovered)) == 0)
        series.push_back(m_curveModel->seriesAt(hovered));
    CustomPlot plot = m_plot;
    appendSeries(plot, series);
    m_preview->setPlot(customPlot(m_session.workspace(), m_session.catalog(), plot, 0));
    m_preview->setZoom({}, widened(m_session.catalog().timeRange));
}

} // namespace hws
