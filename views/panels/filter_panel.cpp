#include "views/panels/filter_panel.h"

#include "widgets/filter/filter_tree.h"

#include <QBoxLayout>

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

} // namespace

FilterPanel::FilterPanel(Session& session, Subject subject, QWidget* parent)
    : SessionPage(session, parent)
    , m_subject(subject)
    , m_tree(new FilterTree(subject == Subject::Devices ? u"Search devices"_s : u"Search metrics"_s, this))
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_tree);
    setFocusProxy(m_tree);
    connect(&m_tree->model(), &FilterModel::checkRequested, this, &FilterPanel::apply);
}

void FilterPanel::refresh(Changes changes)
{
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
    } else if (changes & Change::Filters) {
        m_tree->model().setChecked(checked);
    }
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

} // namespace hws
