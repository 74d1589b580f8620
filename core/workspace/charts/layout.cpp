#include "core/workspace/charts/layout.h"

#include <numeric>
#include <span>

namespace hws {
namespace {

bool groupsBy(const View& view, Grouping level)
{
    return std::ranges::find(view.groupBy, level) != view.groupBy.end();
}

QString deviceHeading(const Catalog& catalog, const View& view, size_t device)
{
    return groupsBy(view, Grouping::Rank) ? catalog.devices[device].name : catalog.devices[device].title();
}

QString deviceSectionId(const QString& parent, const DeviceKey& key)
{
    return parent + u'/' + key.rankText() + u':' + key.label();
}

class ViewLayout
{
public:
    ViewLayout(const Catalog& catalog, const View& view, const Visibility& visibility)
        : m_catalog(catalog)
        , m_view(view)
        , m_visibility(visibility)
    {
        size_t group = 0;
        for (const Catalog::Metric& metric : catalog.metrics) {
            m_isIncluded.push_back(metric.isIn(view));
            group += !m_groupOfMetric.empty() && (&metric - 1)->group != metric.group ? 1 : 0;
            m_groupOfMetric.push_back(group);
        }
    }

    std::vector<Section> samplerSections() const
    {
        std::vector<Section> sections;
        for (size_t index = 0; index < m_catalog.devices.size(); ++index) {
            const Catalog::Device& device = m_catalog.devices[index];
            std::vector<size_t> charts;
            appendShown(device, charts);
            const bool isSelected =
                std::ranges::any_of(device.samplers, [&](auto each) { return m_visibility.runs[each.run]; });
            if (!charts.empty() || (device.chartCount == 0 && m_visibility.devices[index] && isSelected))
                sections.push_back({.id = deviceSectionId(m_view.name, device.key),
                                    .title = deviceHeading(m_catalog, m_view, index),
                                    .device = index,
                                    .charts = std::move(charts)});
        }
        return sections;
    }

    std::vector<Section> groupedSections()
    {
        std::vector<size_t> byName(m_catalog.devices.size());
        std::iota(byName.begin(), byName.end(), 0);
        if (m_view.groupBy.front() != Grouping::Rank)
            std::ranges::stable_sort(byName, naturalLess,
                                     [&](size_t device) { return m_catalog.devices[device].name; });
        m_placeOfDevice.resize(byName.size());
        for (size_t place = 0; place < byName.size(); ++place)
            m_placeOfDevice[byName[place]] = place;

        std::vector<size_t> charts;
        for (const Catalog::Device& device : m_catalog.devices)
            appendShown(device, charts);
        return split(charts, 0, m_view.name);
    }

private:
    void appendShown(const Catalog::Device& device, std::vector<size_t>& charts) const
    {
        const std::ptrdiff_t first = std::ssize(charts);
        for (size_t index = device.firstChart; index < device.firstChart + device.chartCount; ++index) {
            if (m_isIncluded[m_catalog.charts[index].metric] && m_visibility.shows(m_catalog.charts[index]))
                charts.push_back(index);
        }
        std::ranges::sort(charts.begin() + first, charts.end(), {}, [&](size_t chart) {
            return std::pair(std::ranges::find(leadingRoles, m_catalog.charts[chart].role), chart);
        });
    }

    qint64 placeAt(Grouping level, size_t chartIndex) const
    {
        const Catalog::Chart& chart = m_catalog.charts[chartIndex];
        if (level == Grouping::Rank)
            return m_catalog.devices[chart.device].key.rank.value_or(-1);
        return static_cast<qint64>(level == Grouping::Device ? m_placeOfDevice[chart.device]
                                                             : m_groupOfMetric[chart.metric]);
    }

    Section sectionOf(Grouping level, const Catalog::Chart& chart, const QString& parentId) const
    {
        const DeviceKey& key = m_catalog.devices[chart.device].key;
        if (level == Grouping::Device)
            return {deviceSectionId(parentId, key), deviceHeading(m_catalog, m_view, chart.device)};
        if (level == Grouping::Rank)
            return {parentId + u'/' + rankTitle(key.rank), rankTitle(key.rank)};
        const QString& group = m_catalog.metrics[chart.metric].group;
        return {parentId + u'/' + group, metricGroupTitle(group)};
    }

    std::vector<Section> split(std::span<size_t> charts, size_t depth, const QString& parentId) const
    {
        const Grouping level = m_view.groupBy[depth];
        const auto place = [&](size_t chart) { return placeAt(level, chart); };
        if (!std::ranges::is_sorted(charts, {}, place))
            std::ranges::stable_sort(charts, {}, place);
        std::vector<Section> sections;
        for (auto first = charts.begin(); first != charts.end();) {
            const auto end = std::ranges::upper_bound(first, charts.end(), place(*first), {}, place);
            Section section = sectionOf(level, m_catalog.charts[*first], parentId);
            if (depth + 1 < m_view.groupBy.size())
                section.children = split({first, end}, depth + 1, section.id);
            else
                section.charts.assign(first, end);
            sections.push_back(std::move(section));
            first = end;
        }
        return sections;
    }

    const Catalog& m_catalog;
    const View& m_view;
    const Visibility& m_visibility;
    std::vector<bool> m_isIncluded;
    std::vector<size_t> m_groupOfMetric;
    std::vector<size_t> m_placeOfDevice;
};

QString detailLine(const Sampler& sampler)
{
    QStringList parts;
    if (!sampler.host.isEmpty())
        parts.append(sampler.host);
    if (const Fact* start = findFact(sampler.facts, FactRole::StartTime)) {
        // The facts keep the nanoseconds.
        constexpr qsizetype upToMilliseconds = 23;
        const bool isAsRecorded = sampler.timeBase.kind == TimeBase::Kind::Utc && start->value.count(u':') == 2 &&
                                  start->value.back().isDigit();
        parts.append(u"Start "_s + (isAsRecorded ? start->value.left(upToMilliseconds) + u" UTC"_s : start->value));
    }
    if (sampler.times.size() > 1 && sampler.isTimed())
        parts.append(u"Duration "_s + quantityText(sampler.times.back() - sampler.times.front(), u"s"_s));
    parts.append(countText(std::ssize(sampler.times), u"sample"_s));
    return parts.join(u" · "_s);
}

} // namespace

Visibility Visibility::everything(const Workspace& workspace, const Catalog& catalog)
{
    return {std::vector(workspace.runs.size(), true), std::vector(catalog.devices.size(), true),
            std::vector(catalog.metrics.size(), true)};
}

Visibility Visibility::of(const Workspace& workspace, const Catalog& catalog)
{
    Visibility visibility;
    for (const OpenRun& open : workspace.runs)
        visibility.runs.push_back(open.selected);
    for (const Catalog::Device& device : catalog.devices)
        visibility.devices.push_back(!workspace.filters.hiddenDevices.contains(device.key));
    for (const Catalog::Metric& metric : catalog.metrics)
        visibility.metrics.push_back(!workspace.filters.hiddenMetrics.contains(metric.name()));
    return visibility;
}

bool Visibility::shows(const Catalog::Chart& chart) const
{
    return devices[chart.device] && metrics[chart.metric] &&
           std::ranges::any_of(chart.curves, [&](const Catalog::CurveRef& curve) { return runs[curve.run]; });
}

std::vector<Section> layOutView(const Catalog& catalog, const View& view, const Visibility& visibility)
{
    ViewLayout layout(catalog, view, visibility);
    return view.groupBy == std::vector{Grouping::Device} ? layout.samplerSections() : layout.groupedSections();
}

std::vector<Catalog::CurveRef> shownCurves(const Catalog& catalog, const View& view, Visibility visibility)
{
    for (size_t metric = 0; metric < catalog.metrics.size(); ++metric) {
        if (!catalog.metrics[metric].isIn(view))
            visibility.metrics[metric] = false;
    }
    std::vector<Catalog::CurveRef> curves;
    for (const Catalog::Chart& chart : catalog.charts) {
        if (visibility.shows(chart)) {
            std::ranges::copy_if(chart.curves, std::back_inserter(curves),
                                 [&](const Catalog::CurveRef& curve) { return visibility.runs[curve.run]; });
        }
    }
    return curves;
}

std::vector<Warning> unmatchedMetrics(const ViewConfig& config, const Catalog& catalog)
{
    std::vector<Warning> warnings;
    for (const ViewConfig::Mention& mention : config.metricMentions) {
        QStringList groups;
        QStringList ofGroup;
        for (const Catalog::Metric& metric : catalog.metrics) {
            groups.append(metric.group);
            if (mention.name.section(u'.', 0, 0) == metric.group)
                ofGroup.append(metric.name());
        }
        groups.removeDuplicates();
        if (!groups.isEmpty() && !groups.contains(mention.name) && !ofGroup.contains(mention.name))
            warnings.push_back({WarningKind::ViewConfig, mention.line,
                                u"include_metrics has \"%1\", which no open run recorded; choose from %2"_s.arg(
                                    mention.name, listText(ofGroup.isEmpty() ? groups : ofGroup, 20)),
                                mention.file});
    }
    return warnings;
}

SamplerHeader samplerHeader(const Workspace& workspace, const Catalog& catalog, size_t device)
{
    const Catalog::Device& entry = catalog.devices[device];
    SamplerHeader header{.title = entry.title()};
    const Fact* model = nullptr;
    for (const auto& [run, index] : entry.samplers) {
        const Sampler& sampler = workspace.runs[run].run->samplers[index];
        model = model ? model : findFact(sampler.facts, FactRole::Model);
        SamplerHeader::RunDetails details{run, detailLine(sampler), sampler.facts};
        details.facts.insert(details.facts.begin(), {{}, u"Recorded name"_s, sampler.device.label()});
        if (sampler.device != entry.key)
            details.line.prepend(u"Paired in order: %1 · "_s.arg(sampler.device.label()));
        std::ranges::stable_sort(details.facts, {}, &Fact::group);
        header.runs.push_back(std::move(details));
    }
    if (model && !entry.nameHasModel)
        header.title += u" — "_s + model->value;
    return header;
}

} // namespace hws
