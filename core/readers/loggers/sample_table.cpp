#include "core/readers/hws/vocabulary.h"
#include "core/readers/loggers/formats.h"
#include "core/readers/loggers/table_keys.h"

#include <QRegularExpression>

#include <cmath>
#include <map>

// Our own --export-data, which has a row for each sample of each series

namespace hws {
namespace {

enum SampleField : size_t {
    RunField,
    RankField,
    DeviceField,
    GroupField,
    MetricField,
    UnitField,
    TimeField,
    ValueField
};

bool isSampleTableHeader(std::string_view line)
{
    std::string names;
    std::ranges::copy_if(line, std::back_inserter(names),
                         [](char character) { return character >= '_' && character <= 'z'; });
    return names == "runrankdevicegroupmetricunittime_svalue";
}

void assignSampleUses(Header& header)
{
    for (size_t index = 0; index < header.fields.size(); ++index) {
        header.fields[index].use = index < TimeField ? Field::Use::Key : Field::Use::Value;
        header.fields[index].suffix.clear();
        header.fields[index].holdsNumbers = index == TimeField;
    }
    header.firstStamp.reset();
}

/// Without the apostrophe that kept a spreadsheet from running it.
QString plainText(const QString& text)
{
    return text.size() > 1 && text.front() == u'\'' && u"=+-@"_s.contains(text[1]) ? text.mid(1) : text;
}

Sampler deviceNamed(const QString& rank, const QString& label)
{
    static const QRegularExpression occurrence(uR"( #\d+$)"_s);
    static const QRegularExpression detail(uR"(^(cpu\d+|all_cpus|gpu\d+_xcp\d+|gpu-c?i\d+|total.*)$)"_s);
    Sampler sampler{.device = DeviceKey{rank.isEmpty() ? std::nullopt : std::optional(rank.toInt()),
                                        QString(label).remove(occurrence)}};
    sampler.hardware = hwsHardware(sampler.device.name);
    if (sampler.hardware.kind == DeviceKind::Other)
        sampler.hardware.kind = kindInName(label).value_or(DeviceKind::Other);
    if (label.contains(detail))
        sampler.hardware.share = Hardware::Share::Detail;
    return sampler;
}

/// The table does not say which device contains which, so only what cannot overlap is added up.
void settleShares(Run& run)
{
    const auto hasMeter = [](const Sampler& sampler) {
        return !sampler.hardware.isDetail() &&
               (sampler.findSeries(SeriesRole::Power) || sampler.findSeries(SeriesRole::Energy));
    };
    const auto mayContainOthers = [&](const Sampler& sampler) {
        return hasMeter(sampler) && !sampler.hardware.partOf.isEmpty() &&
               (sampler.hardware.kind == DeviceKind::Node || sampler.hardware.kind == DeviceKind::Other);
    };
    const auto containers = std::ranges::count_if(run.samplers, mayContainOthers);
    if (containers == 0 || containers == std::ranges::count_if(run.samplers, hasMeter))
        return;
    for (Sampler& sampler : run.samplers)
        sampler.hardware.share = hasMeter(sampler) ? Hardware::Share::Unsettled : sampler.hardware.share;
    run.warnings.push_back(
        {WarningKind::UnknownColumns, 0,
         u"the table does not say which devices contain which, so the run has no total; open the recordings themselves"_s});
}

/// Rows without a time are those of a log without stamps.
void setTimes(Sampler& sampler, Values times)
{
    const bool isTimed = !std::isnan(times.front());
    for (size_t row = 0; row < times.size(); ++row) {
        if (isTimed && !(std::abs(times[row]) < 1e11 && (row == 0 || times[row] >= times[row - 1])))
            throw Error({}, sampler.line,
                        u"the times of the series that begins here are missing or go backwards; export it again"_s);
        times[row] = isTimed ? times[row] : double(row);
    }
    sampler.timeBase.kind = isTimed ? TimeBase::Kind::Relative : TimeBase::Kind::SampleCount;
    sampler.times = std::move(times);
}

void addSeries(LogRun& log, std::vector<Sampler>& ofDevice, size_t group, const QStringList& keys)
{
    RowGroup& rows = log.table().groups[group];
    Sampler sampler = deviceNamed(keys[RankField], keys[DeviceField]);
    sampler.line = rows.line;
    setTimes(sampler, rows.columns[TimeField].take());
    auto same = std::ranges::find(ofDevice, sampler.times, &Sampler::times);
    if (same == ofDevice.end())
        same = ofDevice.insert(same, std::move(sampler));
    const QString name = keys[GroupField] + u'.' + keys[MetricField];
    const Field column = Field::named(name);
    // RAPL gives means, which only the tools that name their devices so pass on as they are.
    const bool isMean =
        name == powerMetric && keys[DeviceField].contains(QRegularExpression(uR"(^(cpu|package\d+|dram\d*)$)"_s));
    log.addColumn(*same, group, ValueField,
                  {name, keys[UnitField], isMean ? ColumnName::Kind::Mean : ColumnName::Kind::Reading}, &column);
}

std::vector<Run> describeSampleTable(LogRun& log)
{
    RowTable& table = log.table();
    if (table.fields.size() != ValueField + 1 || table.keys(table.groups.front()).size() != TimeField)
        throw Error(
            u"its columns are not those of --export-data throughout; leave out --device-column, or split the file"_s);
    QStringList labels;
    std::vector<std::vector<std::vector<Sampler>>> devicesOfRuns;
    std::map<QStringList, size_t> places;
    for (size_t group = 0; group < table.groups.size(); ++group) {
        QStringList keys = table.keys(table.groups[group]);
        std::ranges::transform(keys, keys.begin(), plainText);
        const auto [run, isNewRun] = places.try_emplace(keys.first(1), devicesOfRuns.size());
        if (isNewRun) {
            labels << keys[RunField];
            devicesOfRuns.emplace_back();
        }
        auto& devices = devicesOfRuns[run->second];
        const auto [device, isNew] = places.try_emplace(keys.first(GroupField), devices.size());
        addSeries(log, isNew ? devices.emplace_back() : devices[device->second], group, keys);
    }
    std::vector<Run> runs;
    for (auto& devices : devicesOfRuns) {
        for (std::vector<Sampler>& samplers : devices) {
            for (Sampler& sampler : samplers)
                log.add(std::move(sampler));
        }
        runs.push_back(std::move(log.takeRuns().front()));
        runs.back().label = labels[std::ssize(runs) - 1];
        // Its devices may have been recorded each on its own.
        for (Sampler& sampler : runs.back().samplers)
            sampler.expected = {};
        settleShares(runs.back());
    }
    return runs;
}

} // namespace

const LogFormat sampleTableFormat{
    u"table",
    {},
    {.isHeader = isSampleTableHeader, .assignUses = assignSampleUses, .hasEmptyKeys = true},
    describeSampleTable};

} // namespace hws
