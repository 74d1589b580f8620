#include "views/panels/filter_panel.h"

#include "core/workspace/charts/run_colors.h"
#include "widgets/common/icons.h"
#include "widgets/common/tree_size.h"
#include "widgets/filter/filter_tree.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QStyledItemDelegate>
#include <QToolButton>
#include <QTreeView>

namespace hws {
namespace {

template <typename Key>
void setHiddenKey(std::set<Key>& hidden, const Key& key, bool isHidden)
{
    if (isHidden)
        hidden.insert(key);
    else
        hidden.erase(key);
}

/// Gives each device its dot, while the curves have the colours of devices and not of runs.
class DeviceDots : public QStyledItemDelegate
{
public:
    DeviceDots(const Session& session, FilterModel& model)
        : QStyledItemDelegate(&model)
        , m_session(session)
        , m_model(model)
    {
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        if (m_model.hasChildren(index) || !colorsTellDevices(m_session.workspace()))
            return;
        // While its dock is hidden, the model is behind the catalog.
        const std::vector<Catalog::Device>& devices = m_session.catalog().devices;
        if (const size_t device = m_model.leavesAt(index).front(); device < devices.size()) {
            option->features |= QStyleOptionViewItem::HasDecoration;
            option->icon = colorIcon(QColor(devices[device].color));
            option->decorationSize = QSize(1, 1) * (option->fontMetrics.height() - 2);
        }
    }

private:
    const Session& m_session;
    const FilterModel& m_model;
};

} // namespace

FilterPanel::FilterPanel(Session& session, Subject subject, QWidget* parent)
    : SessionPage(session, parent)
    , m_subject(subject)
    , m_tree(new FilterTree(subject == Subject::Devices ? u"Search devices"_s : u"Search metrics"_s, this))
    , m_rows(m_tree->findChild<QTreeView*>())
    , m_search(m_tree->findChild<QLineEdit*>())
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_tree);
    m_rows->setMinimumHeight(fontMetrics().height());
    if (subject == Subject::Devices)
        m_rows->setItemDelegate(new DeviceDots(session, m_tree->model()));
    connect(m_rows, &QTreeView::expanded, this, &FilterPanel::sizeHintChanged);
    connect(m_rows, &QTreeView::collapsed, this, &FilterPanel::sizeHintChanged);
    connect(&m_tree->model(), &QAbstractItemModel::modelReset, this, &FilterPanel::unfoldIfShort);
    connect(&m_tree->model(), &FilterModel::checkRequested, this, &FilterPanel::apply);
}

void FilterPanel::focusSearch()
{
    showSearch(true);
    setFocus();
    emit sizeHintChanged();
}

QSize FilterPanel::sizeHint() const
{
    const QLayout& inner = *m_tree->layout();
    const int search = m_search->isHidden() ? 0 : inner.itemAt(0)->sizeHint().height() + inner.spacing();
    return sizeOfRows(*m_rows).grownBy(inner.contentsMargins()) + QSize(0, search);
}

void FilterPanel::refresh(Changes changes)
{
    constexpr size_t mostWithoutSearch = 8;
    const Catalog& catalog = session().catalog();
    const bool isOfDevices = m_subject == Subject::Devices;
    const std::vector<bool>& checked = isOfDevices ? session().visibility().devices : session().visibility().metrics;
    if (changes & Change::Runs) {
        QStringList labels;
        QStringList otherNames;
        for (size_t leaf = 0; leaf < checked.size(); ++leaf) {
            labels << (isOfDevices ? catalog.devices[leaf].name : catalog.metrics[leaf].title);
            otherNames << (isOfDevices
                               ? catalog.devices[leaf].key.label()
                               : (QStringList{catalog.metrics[leaf].name()} + catalog.metrics[leaf].recordedNames)
                                     .join(u", "_s));
        }
        m_tree->model().setTree(isOfDevices ? deviceTree(catalog) : metricTree(catalog), labels, otherNames, checked);
        showSearch(checked.size() > mostWithoutSearch || !m_search->text().isEmpty());
    } else if (changes & Change::Filters) {
        m_tree->model().setChecked(checked);
    }
    if (changes & (Change::Selection | Change::Labels))
        m_rows->viewport()->update();
}

void FilterPanel::apply(const std::vector<bool>& checked)
{
    const Catalog& catalog = session().catalog();
    const std::vector<bool> before = m_tree->model().checked();
    session().edit(Change::Filters, [&](Workspace& workspace) {
        for (size_t leaf = 0; leaf < checked.size(); ++leaf) {
            if (checked[leaf] == before[leaf])
                continue;
            if (m_subject == Subject::Devices)
                setHiddenKey(workspace.filters.hiddenDevices, catalog.devices[leaf].key, !checked[leaf]);
            else
                setHiddenKey(workspace.filters.hiddenMetrics, catalog.metrics[leaf].name(), !checked[leaf]);
        }
    });
}

void FilterPanel::showSearch(bool isShown)
{
    m_search->setVisible(isShown);
    for (QToolButton* button : m_tree->findChildren<QToolButton*>(Qt::FindDirectChildrenOnly))
        button->setVisible(isShown);
    setFocusProxy(isShown ? static_cast<QWidget*>(m_search) : m_rows);
}

void FilterPanel::unfoldIfShort()
{
    constexpr size_t mostRows = 20;
    const FilterModel& model = m_tree->model();
    if (!model.isFlat() && model.checked().size() + size_t(model.rowCount()) <= mostRows)
        m_rows->expandAll();
}

} // namespace hws
