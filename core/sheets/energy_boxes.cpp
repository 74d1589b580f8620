#include "core/sheets/energy_boxes.h"

#include "core/model/device_name.h"
#include "core/sheets/table_columns.h"
#include "core/workspace/charts/palette.h"

#include <map>

namespace hws {
namespace {

constexpr qsizetype mostAtAGlance = 15;

/// A device that has power or energy in at least one of the runs.
struct MeteredDevice {
    std::optional<int> rank;
    QString name;
    QString title;
    QString color;
    Link link;
    /// For each run; null where it lacks the device.
    std::vector<const SamplerSummary*> figures;
};

Link powerLink(const OpenRun& run, const Sampler& sampler)
{
    const Series* power = sampler.findSeries(SeriesRole::Power);
    return {run.id, sampler.device, power ? power->name() : QString()};
}

std::vector<MeteredDevice> meteredDevices(const Workspace& workspace, const Catalog& catalog,
                                          const std::vector<const OpenRun*>& runs)
{
    std::vector<MeteredDevice> devices;
    for (const Catalog::Device& entry : catalog.devices) {
        MeteredDevice device{.rank = entry.key.rank,
                             .name = entry.name,
                             .title = entry.title(),
                             .color = entry.color,
                             .figures = std::vector<const SamplerSummary*>(runs.size())};
        for (const auto& [run, index] : entry.samplers) {
            const OpenRun& open = workspace.runs[run];
            const auto place = std::ranges::find(runs, open.id, &OpenRun::id);
            const SamplerSummary& figures = open.summary->samplers[index];
            if (place == runs.end() || (!figures.energy && !figures.meanPower && !figures.readsZero))
                continue;
            device.figures[static_cast<size_t>(place - runs.begin())] = &figures;
            if (device.link.isEmpty())
                device.link = powerLink(open, open.run->samplers[index]);
        }
        if (!device.link.isEmpty())
            devices.push_back(std::move(device));
    }
    return devices;
}

Bars::Bar deviceEnergyBar(const SamplerSummary& figures)
{
    Bars::Bar bar = quantityBar(figures.energy, u"J"_s);
    if (!figures.energy && figures.readsZero)
        bar.text = u"no reading"_s;
    else if (figures.energy && !figures.completeness.energyDoubt.isEmpty())
        bar.text = markedIfIncomplete(bar.text, figures.completeness.energyDoubt);
    else if (figures.energy && !figures.isCounted)
        bar.text += u" (not in the total)"_s;
    return bar;
}

Bars::Bar devicePowerBar(const SamplerSummary& figures)
{
    Bars::Bar bar = quantityBar(figures.meanPower, u"W"_s);
    bar.whisker = figures.powerRange;
    if (figures.hasMismatch)
        bar.text += u" by the readings"_s;
    if (figures.powerRange)
        bar.text +=
            u" (%1 to %2)"_s.arg(fixedNumber(figures.powerRange->low, 0), fixedNumber(figures.powerRange->high, 0));
    else if (figures.readsZero)
        bar.text = u"no reading"_s;
    return bar;
}

Bars deviceBars(const std::vector<MeteredDevice>& devices, const std::vector<const OpenRun*>& runs,
                const QString& axisTitle, Bars::Bar (*barOf)(const SamplerSummary&))
{
    Bars bars{.axisTitle = axisTitle};
    for (const OpenRun* run : runs)
        bars.groups.push_back({run->label, run->color});
    for (const MeteredDevice& device : devices) {
        bars.categories.append(device.title);
        bars.links.push_back(device.link);
        for (size_t run = 0; run < runs.size(); ++run)
            bars.groups[run].bars.push_back(device.figures[run] ? barOf(*device.figures[run]) : quantityBar({}, {}));
        // Several runs are told apart by colour, and no reader can tell hundreds of devices by theirs.
        if (runs.size() == 1 && std::ssize(devices) <= mostAtAGlance)
            bars.groups.front().bars.back().color = device.color;
    }
    return bars;
}

bool isInRankEnergy(const MeteredDevice& device, size_t run)
{
    const SamplerSummary* figures = device.figures[run];
    return device.rank && figures && figures->isCounted && figures->energy;
}

/// What the bar of a rank is stacked from. Names that hold bus numbers or UUIDs may all differ, and then tell nothing.
QStringList stackedDeviceNames(const std::vector<MeteredDevice>& devices)
{
    constexpr qsizetype mostNames = 32;
    QStringList names;
    for (const MeteredDevice& device : devices) {
        if (isInRankEnergy(device, 0) && !names.contains(device.name))
            names.append(device.name);
        if (names.size() > mostNames)
            return {u"All devices"_s};
    }
    return names;
}

/// One run stacks its devices; several runs stand side by side.
Bars rankBars(const std::vector<MeteredDevice>& devices, const std::vector<const OpenRun*>& runs)
{
    const bool isStacked = runs.size() == 1;
    const QStringList names = isStacked ? stackedDeviceNames(devices) : QStringList();
    std::map<int, std::map<size_t, double>> energies;
    for (const MeteredDevice& device : devices) {
        const auto layer = static_cast<size_t>(std::max<qsizetype>(names.indexOf(device.name), 0));
        for (size_t run = 0; run < runs.size(); ++run) {
            if (isInRankEnergy(device, run))
                energies[*device.rank][isStacked ? layer : run] += *device.figures[run]->energy;
        }
    }
    Bars bars{.axisTitle = u"Energy [J]"_s};
    for (size_t group = 0; group < (isStacked ? static_cast<size_t>(names.size()) : runs.size()); ++group)
        bars.groups.push_back(
            isStacked ? Bars::Group{names[static_cast<qsizetype>(group)], seriesColor(static_cast<int>(group))}
                      : Bars::Group{runs[group]->label, runs[group]->color});
    for (const auto& [rank, parts] : energies) {
        bars.categories.append(rankTitle(rank));
        double total = 0;
        for (size_t group = 0; group < bars.groups.size(); ++group) {
            const auto part = parts.find(group);
            bars.groups[group].bars.push_back(
                quantityBar(part == parts.end() ? std::nullopt : std::optional(part->second), u"J"_s));
            total += part == parts.end() ? 0 : part->second;
        }
        if (isStacked)
            bars.stackTexts.append(quantityText(total, u"J"_s));
    }
    return bars;
}

/// A list that scrolls hides its end, so there the largest come first.
Bars largestFirst(const Bars& bars)
{
    if (bars.categories.size() <= mostAtAGlance)
        return bars;
    std::vector<std::pair<double, size_t>> order;
    for (size_t category = 0; category < size_t(bars.categories.size()); ++category) {
        double sum = 0;
        for (const Bars::Group& group : bars.groups)
            sum += group.bars[category].value.value_or(0);
        order.emplace_back(-sum, category);
    }
    std::ranges::sort(order);
    Bars sorted = bars;
    for (size_t place = 0; place < order.size(); ++place) {
        const size_t from = order[place].second;
        sorted.categories[qsizetype(place)] = bars.categories[qsizetype(from)];
        if (!bars.links.empty())
            sorted.links[place] = bars.links[from];
        if (!bars.stackTexts.isEmpty())
            sorted.stackTexts[qsizetype(place)] = bars.stackTexts[qsizetype(from)];
        for (size_t group = 0; group < bars.groups.size(); ++group)
            sorted.groups[group].bars[place] = bars.groups[group].bars[from];
    }
    return sorted;
}

QString energySourceText(const SamplerSummary& figures)
{
    if (!figures.energy)
        return figures.readsZero ? u"no reading"_s : QString();
    const QString method = figures.energyMethod == EnergyCurve::Method::Counter ? u"counter"_s : u"power integral"_s;
    return figures.isCounted ? method : method + u", not in the total"_s;
}

/// As the catalog lists their devices.
std::vector<size_t> samplersInOrder(const Workspace& workspace, const Catalog& catalog, const OpenRun& run)
{
    std::vector<size_t> order;
    for (const Catalog::Device& device : catalog.devices) {
        for (const auto& [owner, sampler] : device.samplers) {
            if (workspace.runs[owner].id == run.id)
                order.push_back(sampler);
        }
    }
    return order;
}

Table deviceTable(const Workspace& workspace, const Catalog& catalog, const OpenRun& run)
{
    Table table{{u"Device"_s, u"Rank"_s, u"Node"_s, u"Samples"_s, u"Duration"_s, u"Energy"_s, u"From"_s,
                 u"Power integral"_s, run.summary->hasMismatch() ? u"Mean of the power readings"_s : u"Mean power"_s,
                 u"Peak power"_s}};
    for (const size_t index : samplersInOrder(workspace, catalog, run)) {
        const Sampler& sampler = run.run->samplers[index];
        const SamplerSummary& figures = run.summary->samplers[index];
        if (sampler.isDerived || (sampler.hardware.isDetail() && !figures.energy))
            continue;
        const auto powerCell = [&](std::optional<double> watts) {
            return figures.readsZero ? Table::Cell{u"no reading"_s} : quantityCell(watts, u"W"_s);
        };
        table.rows.push_back({{{bareDeviceName(sampler)},
                               {sampler.device.rank ? sampler.device.rankText() : QString(), sampler.device.rank},
                               {sampler.host},
                               quantityCell(static_cast<double>(sampler.times.size()), {}),
                               quantityCell(figures.duration, u"s"_s, figures.completeness.timeDoubt),
                               quantityCell(figures.energy, u"J"_s, figures.completeness.energyDoubt),
                               {energySourceText(figures)},
                               quantityCell(figures.powerIntegral, u"J"_s),
                               powerCell(figures.meanPower),
                               powerCell(figures.peakPower())},
                              powerLink(run, sampler)});
    }
    dropEmptyColumns(table);
    return table;
}

Table hardwareTable(const Run& run)
{
    std::vector<std::pair<QStringList, int>> kinds;
    for (const Sampler& sampler : run.samplers) {
        if (!findFact(sampler.facts, FactRole::Model))
            continue;
        QStringList texts;
        for (const FactRole role : {FactRole::Model, FactRole::PowerLimit, FactRole::SamplingInterval}) {
            const Fact* fact = findFact(sampler.facts, role);
            texts.append(fact ? fact->text() : dash());
        }
        const auto known = std::ranges::find(kinds, texts, &std::pair<QStringList, int>::first);
        ++(known == kinds.end() ? kinds.emplace_back(texts, 0) : *known).second;
    }
    Table table{{u"Model"_s, u"Count"_s, u"Power limit"_s, u"Sampling interval"_s}};
    for (const auto& [texts, count] : kinds)
        table.rows.push_back({{{texts[0]}, quantityCell(count, {}), {texts[1]}, {texts[2]}}});
    dropEmptyColumns(table);
    return table;
}

} // namespace

void addEnergyBoxes(Sheet& sheet, const Workspace& workspace, const Catalog& catalog,
                    const std::vector<const OpenRun*>& runs)
{
    const std::vector<MeteredDevice> devices = meteredDevices(workspace, catalog, runs);
    // The bar of a lone device or rank would only repeat the total.
    if (devices.size() < 2)
        return;
    addBox(sheet, {u"Energy per device"_s, largestFirst(deviceBars(devices, runs, u"Energy [J]"_s, deviceEnergyBar))});
    addBox(sheet, {u"Mean power per device"_s, largestFirst(deviceBars(devices, runs, u"Power [W]"_s, devicePowerBar)),
                   u"Weighted by time. The whiskers reach from the lowest sample to the highest."_s});
    if (const Bars ranks = rankBars(devices, runs); ranks.categories.size() > 1)
        addBox(sheet, {u"Energy per rank"_s, largestFirst(ranks)});
}

Box devicesBox(const Workspace& workspace, const Catalog& catalog, const OpenRun& run)
{
    QStringList emptyRanks;
    for (const int rank : run.run->ranksWithoutSampler)
        emptyRanks.append(QString::number(rank));
    return {u"Devices"_s, deviceTable(workspace, catalog, run),
            emptyRanks.isEmpty() ? QString() : u"Ranks that recorded no device: %1."_s.arg(listText(emptyRanks, 16))};
}

Box hardwareBox(const OpenRun& run)
{
    return {u"Hardware"_s, hardwareTable(*run.run)};
}

} // namespace hws
