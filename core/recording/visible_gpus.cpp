#include "core/recording/visible_gpus.h"

#include <QCryptographicHash>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace hws {
namespace {

struct ListedGpu {
    int index = 0;
    QString model;
    /// Its own, and then those of its MIG instances.
    QStringList uuids;

    bool operator==(const ListedGpu&) const = default;
};

using ListedGpus = std::vector<ListedGpu>;

/// Runtimes put the fastest first, and like GPUs in the order of the bus, as the tools do with all.
bool areOfOneModel(const ListedGpus& gpus)
{
    return std::ranges::all_of(gpus, [&](const ListedGpu& gpu) { return gpu.model == gpus.front().model; });
}

/// Narrows the GPUs by one variable after the other.
class GpuChoice
{
public:
    /// `gpus` are in the runtime's order, where that is known.
    GpuChoice(const ListedGpus& gpus, bool isOrderKnown)
        : m_all(gpus)
        , m_chosen(gpus)
        , m_isOrderKnown(isOrderKnown)
    {
    }

    /// As in CUDA, the list ends at the first entry that names no GPU.
    void narrow(const QString& variable, const QStringList& entries)
    {
        ListedGpus kept;
        bool hasNumbers = false;
        for (const QString& entry : entries) {
            bool isNumber = false;
            const qint64 place = entry.toInt(&isNumber);
            const auto gpu = isNumber ? at(place) : named(entry.trimmed());
            if (gpu == m_chosen.end())
                break;
            hasNumbers |= isNumber;
            if (std::ranges::count(kept, *gpu) == 0)
                kept.push_back(*gpu);
        }
        if (m_all.empty() || (hasNumbers && !m_isOrderKnown && kept.size() < m_chosen.size()))
            giveUp(variable);
        m_chosen = kept;
    }

    void giveUp(const QString& variable) { m_unclearVariable = variable; }

    VisibleGpus result(const QString& advice) const
    {
        const auto keyOf = [](const ListedGpu& gpu) {
            return shortKeyOf(gpu.uuids.value(0, QString::number(gpu.index)));
        };
        VisibleGpus visible;
        for (const ListedGpu& gpu : m_all)
            visible.view += keyOf(gpu);
        if (!m_unclearVariable.isEmpty())
            visible.doubt =
                u"it is unclear which GPUs %1 means, so all are counted; %2"_s.arg(m_unclearVariable, advice);
        if (m_all.empty())
            return visible;
        visible.gpus.emplace();
        for (const ListedGpu& gpu : m_unclearVariable.isEmpty() ? m_chosen : m_all) {
            visible.gpus->push_back({gpu.index, keyOf(gpu)});
            // One instance beside its own UUID leaves nobody to share with.
            if (gpu.uuids.size() > 2 && visible.doubt.isEmpty())
                visible.doubt = u"a GPU is divided by MIG, and its power is that of all its instances"_s;
        }
        return visible;
    }

private:
    ListedGpus::const_iterator at(qint64 place) const
    {
        return place >= 0 && place < std::ssize(m_chosen) ? m_chosen.begin() + place : m_chosen.end();
    }

    /// The start of a UUID is enough. Before driver 470, an instance was MIG-GPU-UUID/1/0.
    ListedGpus::const_iterator named(const QString& entry) const
    {
        return std::ranges::find_if(m_chosen, [&](const ListedGpu& gpu) {
            return !entry.isEmpty() && std::ranges::any_of(gpu.uuids, [&](const QString& uuid) {
                return uuid.startsWith(entry, Qt::CaseInsensitive);
            });
        });
    }

    ListedGpus m_all;
    ListedGpus m_chosen;
    bool m_isOrderKnown;
    QString m_unclearVariable;
};

QJsonObject jsonObjectIn(const QString& text)
{
    return QJsonDocument::fromJson(text.mid(text.indexOf(u'{')).toUtf8()).object();
}

} // namespace

VisibleGpus visibleNvidiaGpus(const AskTool& ask, const QProcessEnvironment& environment)
{
    static const QRegularExpression line(uR"(^(?:GPU (\d+): (.*)| +MIG .*) \(UUID: (\S+)\))"_s,
                                         QRegularExpression::MultilineOption);
    ListedGpus gpus;
    for (const QRegularExpressionMatch& match : line.globalMatch(ask(u"-L"_s))) {
        if (match.hasCaptured(1))
            gpus.push_back({match.captured(1).toInt(), match.captured(2)});
        if (!gpus.empty())
            gpus.back().uuids << match.captured(3);
    }
    GpuChoice choice(gpus, areOfOneModel(gpus) || environment.value(u"CUDA_DEVICE_ORDER"_s) == u"PCI_BUS_ID");
    if (const QString variable = u"CUDA_VISIBLE_DEVICES"_s; environment.contains(variable))
        choice.narrow(variable, environment.value(variable).split(u','));
    return choice.result(u"set CUDA_DEVICE_ORDER=PCI_BUS_ID, or name them by UUID"_s);
}

VisibleGpus visibleAmdGpus(const AskTool& ask, const QProcessEnvironment& environment)
{
    static const QRegularExpression line(uR"(^ *(GPU|UUID|HIP_ID|HIP_UUID): (\S+))"_s,
                                         QRegularExpression::MultilineOption);
    // Only newer versions can tell HIP's numbers, which often differ from their own.
    QString listing = ask(u"list -e"_s);
    if (!listing.contains(line))
        listing = ask(u"list"_s);
    ListedGpus gpus;
    QHash<int, int> hipNumbers;
    for (const QRegularExpressionMatch& match : line.globalMatch(listing)) {
        const QString value = match.captured(2);
        if (match.captured(1) == u"GPU")
            gpus.push_back({value.toInt()});
        else if (gpus.empty() || value == u"N/A")
            continue;
        else if (match.captured(1) == u"HIP_ID")
            hipNumbers[gpus.back().index] = value.toInt();
        else
            gpus.back().uuids = QStringList{value};
    }
    std::ranges::stable_sort(gpus, {}, [&](const ListedGpu& gpu) { return hipNumbers.value(gpu.index); });
    const bool isOrderKnown = hipNumbers.size() == std::ssize(gpus);
    GpuChoice choice(gpus, isOrderKnown);
    // HIP counts among those that ROCr leaves, and takes CUDA's variable in the place of its own.
    const QString ofHip = u"HIP_VISIBLE_DEVICES"_s;
    for (const QString& variable :
         {u"ROCR_VISIBLE_DEVICES"_s, environment.contains(ofHip) ? ofHip : u"CUDA_VISIBLE_DEVICES"_s}) {
        const QString value = environment.value(variable);
        if (!isOrderKnown && value.contains(u"GPU-"))
            choice.giveUp(variable);
        else if (environment.contains(variable))
            choice.narrow(variable, value.split(u','));
    }
    return choice.result(u"that takes an amd-smi which knows \"list -e\""_s);
}

VisibleGpus visibleIntelGpus(const AskTool& ask, const QProcessEnvironment& environment)
{
    ListedGpus gpus;
    for (const QJsonValue device : jsonObjectIn(ask(u"discovery -j"_s)).value(u"device_list").toArray())
        gpus.push_back({device[u"device_id"].toInt(), device[u"device_name"].toString(),
                        QStringList{device[u"uuid"].toString() + device[u"pci_bdf_address"].toString()}});
    GpuChoice choice(gpus, areOfOneModel(gpus));
    const QString variable = u"ZE_AFFINITY_MASK"_s;
    if (const QString mask = environment.value(variable); !mask.isEmpty()) {
        // The mask counts tiles, unless it says CARD.TILE or the hierarchy is composite.
        int tiles = 1;
        if (!mask.contains(u'.') && environment.value(u"ZE_FLAT_DEVICE_HIERARCHY"_s) != u"COMPOSITE")
            tiles = jsonObjectIn(ask(u"discovery -d 0 -j"_s)).value(u"number_of_tiles").toVariant().toInt();
        QStringList cards;
        for (const QString& entry : mask.split(u','))
            cards << QString::number(entry.section(u'.', 0, 0).toInt() / std::max(tiles, 1));
        choice.narrow(variable, cards);
        if (tiles < 1 && gpus.size() > 1)
            choice.giveUp(variable);
    }
    return choice.result(u"name the job's own with --device"_s);
}

QString shortKeyOf(const QString& text)
{
    return QString::fromLatin1(QCryptographicHash::hash(text.toUtf8(), QCryptographicHash::Sha256).toHex().left(8));
}

} // namespace hws
