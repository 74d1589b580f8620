#include "core/readers/rows/log_run.h"

#include "core/model/parallel.h"
#include "core/readers/hws/vocabulary.h"
#include "core/readers/rows/counter_power.h"
#include "core/readers/rows/local_time.h"
#include "core/readers/rows/row_times.h"
#include "core/readers/units.h"

#include <QHash>
#include <QRegularExpression>

#include <cmath>
#include <map>

namespace hws {
namespace {

QString groupOfColumn(const Field& field, const QString& unit)
{
    if (unitScale(unit, u"W") || unitScale(unit, u"J") || unitSymbol(unit).endsWith(u'V'))
        return u"power"_s;
    if (unitScale(unit, u"MHz"))
        return u"clock"_s;
    if (unitScale(unit, u"GiB"))
        return u"memory"_s;
    return unitSymbol(unit) == u"°C" || field.name.startsWith(u"temp", Qt::CaseInsensitive) ? u"temperature"_s
                                                                                            : u"general"_s;
}

Series seriesFor(const Field& field, const ColumnMeaning& meaning)
{
    Series series{.group = meaning.metric.section(u'.', 0, 0),
                  .metric = meaning.metric.section(u'.', 1),
                  .unit = meaning.unit,
                  .recordedName = field.heading,
                  .isMeanSinceLast = meaning.kind == ColumnName::Kind::Mean};
    if (meaning.metric.isEmpty()) {
        series.group = groupOfColumn(field, meaning.unit);
        series.metric =
            wordsOf(field.name).join(u'_').replace(u'%', u"_percent_"_s).split(u'_', Qt::SkipEmptyParts).join(u'_');
        series.title = field.name;
        // Only a reader may call something the device's power or energy.
        if (const SeriesRole role = roleOfName(series.group, series.metric);
            series.metric.isEmpty() || role == SeriesRole::Power || role == SeriesRole::Energy)
            series.metric += series.metric.isEmpty() ? u"column"_s : u"_column"_s;
    }
    return series;
}

void numberRepeatedNames(Sampler& sampler)
{
    QHash<QString, int> counts;
    for (Series& series : sampler.series) {
        for (int count = ++counts[series.name()]; count > 1; count = ++counts[series.name()])
            series.metric += u'_' + QString::number(count);
    }
}

bool hasReadings(const Series& series)
{
    return series.values.extremes().has_value();
}

void addTimeFacts(Sampler& sampler)
{
    if (sampler.originNs)
        sampler.facts.push_back(
            {{},
             u"start_time"_s,
             stampText(double(*sampler.originNs) / 1000 + sampler.times.front() * microsPerSecond)});
    // A single step is the length of the run, and no setting of its logger.
    if (const double step = usualStep(sampler.times); sampler.isTimed() && sampler.times.size() > 2 && step > 0)
        sampler.facts.push_back(
            {{}, u"sampling_interval"_s, exactNumber(QString::number(1000 * step, 'g', 2).toDouble()), u"ms"_s});
}

} // namespace

ColumnMeaning meaningOf(const Field& field, std::span<const ColumnName> names)
{
    static const QRegularExpression digits(u"[0-9]+"_s);
    const QString lower = field.name.toLower();
    const QString pattern = QString(lower).replace(digits, u"#"_s);
    auto name = std::ranges::find(names, lower, &ColumnName::column);
    name = name != names.end() ? name : std::ranges::find(names, pattern, &ColumnName::column);
    if (name == names.end())
        return {.unit = field.unit};
    // The tools that write "MB" count in powers of two, and a header in capitals makes no megajoules of mJ.
    const bool keepsUnit = !field.unit.isEmpty() && name->unit.compare(field.unit, Qt::CaseInsensitive) != 0 &&
                           (name->unit != u"MiB" || field.unit.compare(u"MB", Qt::CaseInsensitive) != 0);
    return {name->metric.toString().replace(u'#', digits.match(lower).captured()),
            keepsUnit ? field.unit : name->unit.toString(), name->kind};
}

LogRun::LogRun(RowTable table, ReadContext& context)
    : m_table(std::move(table))
    , m_context(context)
{
    for (const Field& field : m_table.fields)
        context.offeredColumns << field.heading;
    for (const QString& option : {options().timeColumn, options().deviceColumn}) {
        if (findNamedField(m_table.fields, option))
            context.usedColumns << option;
    }
}

void LogRun::placeInTime(bool isMonthFirst)
{
    m_axes = placeRowsInTime(m_table, options(), isMonthFirst);
}

Sampler LogRun::newSampler(size_t group, const QString& name, Hardware hardware, bool isLastOfGroup)
{
    Sampler sampler = isLastOfGroup ? std::move(m_axes[group]) : m_axes[group];
    sampler.device.name = name;
    sampler.hardware = std::move(hardware);
    return sampler;
}

void LogRun::addColumn(Sampler& sampler, size_t group, size_t field, const ColumnMeaning& meaning,
                       const Field* calledAs)
{
    CellColumn& column = m_table.groups[group].columns[field];
    const Field::Use use = m_table.fields[field].use;
    if (column.size() == 0 || use == Field::Use::Time || use == Field::Use::Date || use == Field::Use::Skipped)
        return;
    Series series = seriesFor(calledAs ? *calledAs : m_table.fields[field], meaning);
    const bool isPower = meaning.metric == powerMetric;
    if (column.isConstant() && !isPower && (std::isnan(column[0]) || meaning.kind == ColumnName::Kind::Setting)) {
        const QString text = Words::isMissing(column[0]) ? QString() : m_table.words->text(column[0]);
        sampler.facts.push_back({series.group, series.metric, text, std::isnan(column[0]) ? QString() : series.unit});
        column = {};
        return;
    }
    Values cells = column.take();
    size_t gaps = 0;
    size_t words = 0;
    QStringList strays;
    for (const double cell : cells) {
        gaps += std::isnan(cell) ? 1 : 0;
        if (std::isnan(cell) && !Words::isMissing(cell) && ++words <= 3)
            strays << m_table.words->text(cell);
    }
    if (words > cells.size() - gaps && !isPower)
        return addStates(sampler, std::move(series), std::move(cells));
    strays.removeDuplicates();
    if (words > 0)
        warn(WarningKind::NotANumber,
             u"%1 of %2 holds text in %3 (%4); those samples are gaps"_s.arg(
                 series.recordedName, sampler.device.name, countText(qint64(words), u"row"_s), listText(strays)));
    if (gaps > 0)
        std::ranges::replace_if(cells, [](double cell) { return std::isnan(cell); }, std::nan(""));
    if (series.unit == u"ratio") {
        series.unit = u"%"_s;
        std::ranges::transform(cells, cells.begin(), [](double ratio) { return std::round(ratio * 1e8) / 1e6; });
    }
    series.values = std::move(cells);
    if (gaps < series.values.size() || isPower)
        sampler.series.push_back(std::move(series));
}

void LogRun::addStates(Sampler& sampler, Series series, Values cells)
{
    constexpr qsizetype mostStates = 256;
    std::map<std::uint64_t, double> indices;
    for (double& cell : cells) {
        const auto [entry, isNew] = indices.try_emplace(Words::bitsOf(cell), std::nan(""));
        // Among words, "none" is a state like any other.
        if (const QString text = isNew ? m_table.words->text(cell) : QString();
            isNew && (!Words::isMissing(cell) || text.compare(u"none", Qt::CaseInsensitive) == 0)) {
            entry->second = double(series.states.size());
            series.states << text;
        }
        if (series.states.size() > mostStates) {
            sampler.facts.push_back({series.group, series.metric,
                                     u"text with more than %1 spellings, which is not drawn"_s.arg(mostStates)});
            return;
        }
        cell = entry->second;
    }
    series.kind = Series::Kind::State;
    series.values = std::move(cells);
    sampler.series.push_back(std::move(series));
}

void LogRun::addColumns(Sampler& sampler, size_t group, std::span<const ColumnName> names)
{
    addColumns(sampler, group, [names](const Field& field) { return meaningOf(field, names); });
}

void LogRun::addColumns(Sampler& sampler, size_t group,
                        const std::function<ColumnMeaning(const Field&)>& meaningOfField)
{
    const std::vector<std::pair<size_t, ColumnMeaning>> meters = namedMeters();
    for (const auto& [field, meaning] : meters)
        addColumn(sampler, group, field, meaning);
    for (size_t field = 0; field < m_table.fields.size(); ++field) {
        ColumnMeaning meaning = meaningOfField(m_table.fields[field]);
        if (!meters.empty() && (meaning.metric == powerMetric || meaning.metric == energyMetric))
            meaning.metric.clear();
        addColumn(sampler, group, field, meaning);
    }
}

std::vector<std::pair<size_t, ColumnMeaning>> LogRun::namedMeters()
{
    std::vector<std::pair<size_t, ColumnMeaning>> meters;
    for (const bool isPower : {true, false}) {
        for (const QString& option : isPower ? options().powerColumns : options().energyColumns) {
            const std::optional<NamedField> named = findNamedField(m_table.fields, option);
            if (!named)
                continue;
            m_context.usedColumns << option;
            meters.emplace_back(named->index, meterMeaning(m_table.fields[named->index], named->unit, isPower));
        }
    }
    return meters;
}

void LogRun::translateWords(size_t field, const std::function<std::optional<double>(const QString&)>& valueOf)
{
    parallelFor(m_table.groups.size(), [&](size_t group) {
        std::map<std::uint64_t, double> known;
        m_table.groups[group].columns[field].replaceEach([&](double cell) {
            if (!Words::isWord(cell))
                return cell;
            const auto [entry, isNew] = known.try_emplace(Words::bitsOf(cell));
            if (isNew)
                entry->second = valueOf(m_table.words->text(cell)).value_or(cell);
            return entry->second;
        });
    });
}

void LogRun::add(Sampler sampler)
{
    m_samplers.push_back(std::move(sampler));
}

std::vector<Run> LogRun::takeRuns()
{
    std::vector<Run> runs;
    Run& run = runs.emplace_back(Run{.samplers = std::exchange(m_samplers, {}),
                                     .programOutput = QString::fromUtf8(m_table.otherLines),
                                     .statedCompleteness = m_table.completeness,
                                     .warnings = m_table.warnings,
                                     .notes = m_table.notes});
    std::vector<std::vector<Warning>> warnings(run.samplers.size());
    parallelFor(run.samplers.size(), [&](size_t index) {
        Sampler& sampler = run.samplers[index];
        numberRepeatedNames(sampler);
        addTimeFacts(sampler);
        declareMeaning(sampler, warnings[index]);
        addPowerFromCounter(sampler);
    });
    expectAllAlike(run.samplers, Witness::SameLog);
    std::map<DeviceKey, int> counts;
    for (size_t index = 0; index < run.samplers.size(); ++index) {
        DeviceKey& device = run.samplers[index].device;
        device.occurrence = ++counts[device];
        std::ranges::move(warnings[index], std::back_inserter(run.warnings));
    }
    return runs;
}

ColumnMeaning meterMeaning(const Field& field, const QString& givenUnit, bool isPower)
{
    const QStringView target = isPower ? u"W" : u"J";
    const QString stated = givenUnit.isEmpty() ? unitOfField(field) : givenUnit;
    if (!unitScale(stated, target) && (!givenUnit.isEmpty() || isKnownUnit(field.unit)))
        throw Error(u"the column \"%1\" is in \"%2\", which does not convert to %3; give its unit, as in %1:%4"_s.arg(
            field.name, stated, target, isPower ? u"mW"_s : u"kWh"_s));
    return {(isPower ? powerMetric : energyMetric).toString(), unitScale(stated, target) ? stated : target.toString()};
}

Series* findNamedSeries(Sampler& sampler, QStringView name)
{
    const auto found = std::ranges::find(sampler.series, name, &Series::name);
    return found == sampler.series.end() ? nullptr : &*found;
}

void standIn(Sampler& sampler, QStringView metric, std::initializer_list<QStringView> others)
{
    if (const Series* present = findNamedSeries(sampler, metric); present && hasReadings(*present))
        return;
    for (const QStringView other : others) {
        if (!findNamedSeries(sampler, other))
            continue;
        std::erase_if(sampler.series, [&](const Series& series) { return series.name() == metric; });
        Series* series = findNamedSeries(sampler, other);
        series->group = metric.toString().section(u'.', 0, 0);
        series->metric = metric.toString().section(u'.', 1);
        return;
    }
}

Hardware gpuHardware(const QString& vendor, std::optional<int> index)
{
    return {.kind = DeviceKind::Gpu, .vendor = vendor, .index = index, .domain = u"GPUs"_s};
}

Sampler newGpu(LogRun& log, size_t group, const QString& vendor, std::optional<int> index)
{
    return log.newSampler(group, u"gpu%1"_s.arg(index.value_or(int(group))), gpuHardware(vendor, index), true);
}

} // namespace hws
