#include "core/readers/hws/document_reader.h"

#include "core/readers/hws/sampler_builder.h"
#include "core/readers/hws/simple_skeleton.h"
#include "core/readers/hws/time_lists.h"

namespace hws {
namespace {

int readRank(const DocumentContext& context, const YamlNode& node)
{
    bool isNumber = false;
    const int rank = node.text().toInt(&isNumber);
    if (!isNumber || rank < 0)
        throw Error(context.file, node.line, u"the rank \"%1\" is no whole number from 0 up"_s.arg(node.text()));
    return rank;
}

bool isSampler(const YamlNode& node)
{
    return node.find(u"device_identification") || node.find(u"time_points");
}

/// Were such a key there twice, it would be a guess which device, times or unit the values belong to.
bool shapesTheLayout(const QString& key)
{
    static const QStringList keys{
        u"device_identification"_s, u"rank"_s, u"time_points"_s, u"events"_s, u"names"_s, u"unit"_s, u"values"_s,
        u"hardware_sampler"_s};
    return keys.contains(key) || key.startsWith(u"sampler_");
}

bool holdsGroupsOnly(const YamlNode& node)
{
    return std::ranges::any_of(node.entries, [](const YamlNode::Entry& group) {
        return std::ranges::any_of(group.value->entries,
                                   [](const YamlNode::Entry& leaf) { return leaf.value->find(u"values") != nullptr; });
    });
}

void addDocumentFacts(const DocumentContext& context, const YamlNode::Entry& entry, Document& document)
{
    const bool isGroup = entry.value->isMap();
    addFacts(context, *entry.value, {isGroup ? entry.key : QString(), isGroup ? QString() : entry.key}, document.facts);
}

void readMpiRank(const DocumentContext& context, const YamlNode& root, Document& document)
{
    std::vector<const YamlNode::Entry*> samplers;
    for (const YamlNode::Entry& entry : root.entries) {
        if (entry.key.startsWith(u"sampler_"))
            samplers.push_back(&entry);
        else if (entry.key != u"rank")
            addDocumentFacts(context, entry, document);
    }
    // A library that sorts keys puts sampler_10 before sampler_2.
    std::ranges::stable_sort(samplers, naturalLess, &YamlNode::Entry::key);
    for (const YamlNode::Entry* entry : samplers) {
        if (entry->value->isMap())
            document.samplers.push_back(
                buildSampler(context, *entry->value, {.device = DeviceKey{document.rank, u"unknown"_s}}));
        else if (context.lifted.cutLines().empty())
            context.warn(WarningKind::Truncated, entry->line, u"%1 is empty"_s.arg(entry->key),
                         u"the file may be cut short"_s);
    }
}

void readPlssvm(const DocumentContext& context, const YamlNode& root, Document& document)
{
    const auto nested = [&](QStringView group, QStringView key) {
        const YamlNode* map = root.find(group);
        return map ? map->find(key) : nullptr;
    };
    if (const YamlNode* rank = nested(u"mpi", u"comm_rank"))
        document.rank = readRank(context, *rank);
    Sampler shared{.device = DeviceKey{.rank = document.rank}};
    if (const YamlNode* host = nested(u"meta_data", u"hostname"))
        shared.host = host->text();
    if (const YamlNode* events = root.find(u"events"))
        shared.events = readEvents(context, *events);

    for (const YamlNode::Entry& entry : root.entries) {
        if (entry.key == u"hardware_sampler") {
            for (const YamlNode::Entry& device : entry.value->entries) {
                shared.device.name = device.key.section(QLatin1Char(LiftedDocument::twinMark), 0, 0);
                document.samplers.push_back(buildSampler(context, *device.value, shared));
            }
        } else if (entry.key != u"events") {
            addDocumentFacts(context, entry, document);
        }
    }
    if (document.samplers.empty())
        context.warn(WarningKind::Ignored, root.line,
                     u"this PLSSVM document has no hardware_sampler; build PLSSVM with hardware sampling"_s);
}

void readLayout(const DocumentContext& context, const YamlNode& root, Document& document)
{
    const YamlNode* rank = root.find(u"rank");
    if (rank)
        document.rank = readRank(context, *rank);
    if (isSampler(root)) {
        document.samplers.push_back(buildSampler(context, root, {.device = DeviceKey{document.rank, u"unknown"_s}}));
    } else if (rank) {
        document.isWholeRank = true;
        readMpiRank(context, root, document);
    } else if (root.find(u"hardware_sampler") || root.find(u"meta_data")) {
        document.isWholeRank = true;
        readPlssvm(context, root, document);
    } else if (root.find(u"device_correlation_hints")) {
        for (const YamlNode::Entry& entry : root.entries)
            addDocumentFacts(context, entry, document);
    } else if (holdsGroupsOnly(root)) {
        context.warn(WarningKind::Unreadable, root.line,
                     u"these samples have no device and no time axis, as samples_only_as_yaml_string writes them"_s,
                     u"record with dump_yaml or as_yaml_string"_s);
    } else if (std::ranges::any_of(root.entries, [](const auto& entry) { return isSampler(*entry.value); })) {
        context.warn(WarningKind::Unreadable, root.line, u"these devices have no rank above them, and were left out"_s,
                     u"add \"rank: N\""_s);
    } else {
        context.warn(WarningKind::Ignored, root.line, u"this text is no hws recording, and was left out"_s);
    }
}

} // namespace

Document readDocument(const DocumentText& text, const QString& file)
{
    if (text.isProgramOutput)
        return {.warnings = {Warning{WarningKind::Ignored, text.firstLine,
                                     u"this text is no hws recording, and was left out"_s}}};
    LiftedDocument lifted(text);
    Document document{.wasOverrun = text.wasOverrun};
    const DocumentContext context{lifted, file, document.warnings};
    for (const qint64 line : lifted.cutLines())
        context.warn(WarningKind::Truncated, line,
                     u"the recording is cut short within a device's samples, and their rest is missing"_s,
                     u"check for a killed job or a full disk"_s);
    const auto keepRepeat = [&](const QString& key, qint64 line) {
        if (shapesTheLayout(key))
            return false;
        context.warn(WarningKind::RepeatedKey, line,
                     u"the key \"%1\" appears again; both are kept, the later with a number"_s.arg(key));
        return true;
    };
    try {
        const YamlNode::Ptr simple = parseSimpleSkeleton(lifted.skeleton(), text.firstLine);
        for (const YamlNode::Ptr& root :
             simple ? std::vector{simple} : parseYaml(lifted.skeleton(), file, text.firstLine, keepRepeat))
            readLayout(context, *root, document);
    } catch (const Error& error) {
        const bool heldSamples =
            text.text.find("values") != std::string::npos || text.text.find("time_points") != std::string::npos;
        context.warn(heldSamples ? WarningKind::Unreadable : WarningKind::Ignored, error.line(), error.message(),
                     u"the document from line %1 was left out"_s.arg(text.firstLine));
        document.samplers.clear();
    }
    return document;
}

} // namespace hws
