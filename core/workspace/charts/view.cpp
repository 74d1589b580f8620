#include "core/workspace/charts/view.h"

#include "core/readers/input.h"
#include "core/readers/yaml_tree.h"

namespace hws {
namespace {

class ViewParser
{
public:
    explicit ViewParser(QString path)
        : m_path(std::move(path))
    {
    }

    ViewConfig parse(const QByteArray& yaml)
    {
        const std::vector<YamlNode::Ptr> documents =
            parseYaml({yaml.constData(), static_cast<size_t>(yaml.size())}, m_path);
        const YamlNode* views = nullptr;
        for (const YamlNode::Ptr& document : documents) {
            if (views)
                warn(document->line, u"only the first document with \"views\" is read; join them into one list"_s);
            else
                views = readTopLevel(*document);
        }
        if (!views || !views->isList()) {
            warn(views ? views->line : 1,
                 u"there is no list of views, so only All is shown; write \"views:\" and below it \"- name: ...\""_s);
        } else {
            for (const YamlNode::Ptr& item : views->items)
                readView(*item);
        }
        return std::move(m_config);
    }

private:
    void warn(qint64 line, const QString& message)
    {
        m_config.warnings.push_back({WarningKind::ViewConfig, line, message, m_path});
    }

    const YamlNode* readTopLevel(const YamlNode& document) const
    {
        const YamlNode* version = document.find(u"format_version");
        if (version && version->text().section(u'.', 0, 0) != u"1")
            throw Error(m_path, version->line,
                        u"format_version %1 is newer than this program knows; update it"_s.arg(version->text()));
        return document.find(u"views");
    }

    /// A lone word is a list of one.
    static std::vector<const YamlNode*> wordsOf(const YamlNode& node)
    {
        std::vector<const YamlNode*> words;
        if (!node.isList())
            words.push_back(&node);
        for (const YamlNode::Ptr& item : node.items)
            words.push_back(item.get());
        return words;
    }

    void readMetrics(const YamlNode& node, View& view)
    {
        QStringList metrics;
        for (const YamlNode* word : wordsOf(node)) {
            const QString name = word->text();
            if (name.compare(u"all", Qt::CaseInsensitive) == 0)
                return;
            if (name.isEmpty() || name.contains(u'*') || name.contains(u',') || name.contains(u' '))
                warn(
                    word->line,
                    u"include_metrics has \"%1\", which matches nothing; use all, or a list of GROUP and GROUP.METRIC such as [power, clock.clock_frequency]"_s
                        .arg(name));
            else
                m_config.metricMentions.push_back({name, word->line, m_path});
            metrics.append(name);
        }
        if (metrics.isEmpty())
            warn(
                node.line,
                u"include_metrics is empty, so the view shows nothing; use all, or a list of GROUP and GROUP.METRIC"_s);
        view.metrics = metrics;
    }

    void readGrouping(const YamlNode& node, View& view)
    {
        std::vector<Grouping> levels;
        for (const YamlNode* word : wordsOf(node)) {
            const std::optional<Grouping> level = groupingFromName(word->text());
            if (!level)
                warn(word->line,
                     u"group_by has the unknown level \"%1\"; use device, group or rank"_s.arg(word->text()));
            else if (std::ranges::find(levels, *level) != levels.end())
                warn(word->line,
                     u"group_by has \"%1\" twice; use each of device, group and rank once"_s.arg(word->text()));
            else
                levels.push_back(*level);
        }
        if (!levels.empty())
            view.groupBy = levels;
    }

    void readColumns(const YamlNode& node, View& view)
    {
        bool isNumber = false;
        const int columns = node.text().toInt(&isNumber);
        if (isNumber && columns >= 0 && columns <= mostViewColumns)
            view.columns = columns;
        else
            warn(node.line, u"columns is \"%1\"; use a whole number from 1 to %2, or leave it out"_s.arg(
                                node.text(), QString::number(mostViewColumns)));
    }

    void readView(const YamlNode& node)
    {
        View view;
        for (const YamlNode::Entry& entry : node.entries) {
            const QString key = entry.key.toLower();
            if (entry.value->isNull() && (key == u"include_metrics" || key == u"group_by" || key == u"columns"))
                continue;
            if (key == u"name")
                view.name = entry.value->text();
            else if (key == u"include_metrics")
                readMetrics(*entry.value, view);
            else if (key == u"group_by")
                readGrouping(*entry.value, view);
            else if (key == u"columns")
                readColumns(*entry.value, view);
            else
                warn(entry.line,
                     u"the key \"%1\" is unknown; use name, include_metrics, group_by or columns"_s.arg(entry.key));
        }
        if (view.name.isEmpty())
            warn(node.line, u"this view has no name, and is left out; write \"- name: ...\""_s);
        else
            m_config.views.push_back(std::move(view));
    }

    QString m_path;
    ViewConfig m_config;
};

} // namespace

bool View::includes(const QString& group, const QString& metric) const
{
    return !metrics || metrics->contains(group) || metrics->contains(group + u'.' + metric);
}

ViewConfig readViewConfig(const QString& path)
{
    return parseViewConfig(Input::open(path).readAll(), path);
}

ViewConfig parseViewConfig(const QByteArray& yaml, const QString& path)
{
    return ViewParser(path).parse(yaml);
}

std::vector<View> defaultViews()
{
    const std::vector byRankAndDevice{Grouping::Rank, Grouping::Device};
    return {
        {u"Clock"_s,
         QStringList{u"clock.clock_frequency"_s, u"clock.sm_clock_frequency"_s, u"clock.memory_clock_frequency"_s},
         byRankAndDevice, 3},
        {u"Memory"_s, QStringList{u"memory.memory_used"_s, u"memory.memory_free"_s, u"general.memory_utilization"_s},
         byRankAndDevice, 3},
        // The last three are the names that Intel and Cray give the first two.
        {u"Energy and Power"_s,
         QStringList{u"power.power_usage"_s, u"power.power_total_energy_consumed"_s,
                     u"power.power_total_energy_consumption"_s, u"power.power"_s, u"power.energy"_s},
         byRankAndDevice, 2},
        {u"Temperature"_s, QStringList{u"temperature"_s}, byRankAndDevice},
    };
}

std::vector<View> viewTabs(const std::vector<View>& views)
{
    std::vector<View> tabs = views;
    if (std::ranges::none_of(views,
                             [](const View& view) { return view.name.compare(u"all", Qt::CaseInsensitive) == 0; }))
        tabs.insert(tabs.begin(), {.name = u"All"_s});
    return tabs;
}

QString groupingName(Grouping grouping)
{
    if (grouping == Grouping::Rank)
        return u"rank"_s;
    return grouping == Grouping::Device ? u"device"_s : u"group"_s;
}

std::optional<Grouping> groupingFromName(const QString& name)
{
    for (const Grouping grouping : {Grouping::Rank, Grouping::Device, Grouping::Group}) {
        if (name.compare(groupingName(grouping), Qt::CaseInsensitive) == 0)
            return grouping;
    }
    return std::nullopt;
}

} // namespace hws
