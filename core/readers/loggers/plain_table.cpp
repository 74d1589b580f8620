#include "core/readers/loggers/formats.h"
#include "core/readers/loggers/table_doubts.h"
#include "core/readers/loggers/table_keys.h"
#include "core/readers/loggers/table_sums.h"
#include "core/readers/units.h"

#include <QRegularExpression>

#include <map>
#include <set>

// Any table with a time column, as meters and scripts write it

namespace hws {
namespace {

/// So that a table's temperature, load and clock show beside those of other tools.
QString commonNameOf(const Reading& reading)
{
    static const QRegularExpression otherPart(u"^(mem|memory|vram|max|min|limit|fan|disk|ambient|enc|dec)"_s);
    static const QRegularExpression load(u"^(util|utilization|utilisation|usage|load|use|busy)$"_s);
    const QString unit = unitSymbol(reading.meaning.unit);
    if (reading.isMeter() || !reading.column.holdsNumbers || reading.hasWord(otherPart))
        return {};
    if (unit == u"°C")
        return u"temperature.temperature"_s;
    if (unit == u"%" && reading.hasWord(load))
        return u"general.compute_utilization"_s;
    return unitScale(unit, u"MHz") && !unit.startsWith(u"Hz") ? u"clock.clock_frequency"_s : QString();
}

/// Makes a device of each meter, and hands it the other columns that are named after it.
class PlainTable
{
public:
    PlainTable(LogRun& log, TableReadings readings)
        : m_log(log)
        , m_table(log.table())
        , m_readings(std::move(readings))
        , m_overlapping(metersThatMayOverlap(m_table, m_readings.all))
        , m_hasHosts(hasKey(namesHosts))
        , m_hasSensors(m_table.groups.size() > 1 && hasKey(namesSensors))
    {
        std::set<QString> stems;
        for (const Reading& reading : m_readings.all) {
            if (reading.isMeter())
                stems.insert(reading.stem);
        }
        m_hasSeveralMeters = stems.size() > 1;
    }

    void describe()
    {
        for (const bool ofMeters : {true, false}) {
            for (Reading& reading : m_readings.all) {
                if (reading.isMeter() == ofMeters)
                    addToDevice(reading);
            }
        }
        warnOfOpenQuestions();
        for (Device& device : m_devices)
            m_log.add(std::move(device.sampler));
    }

private:
    struct Device {
        Sampler sampler;
        std::set<QString> commonNames;
    };

    bool hasKey(bool (*isOfKind)(const Field&)) const
    {
        return std::ranges::any_of(m_table.fields,
                                   [&](const Field& field) { return field.use == Field::Use::Key && isOfKind(field); });
    }

    /// That of the meter which the reading goes with; nothing for the device that takes the other columns.
    std::optional<QString> stemOfDevice(const Reading& reading) const
    {
        if (reading.isMeter())
            return reading.stem;
        if (!m_hasSeveralMeters) {
            const auto only = m_places.lower_bound({reading.group, std::nullopt});
            return only != m_places.end() && only->first.first == reading.group ? only->first.second : std::nullopt;
        }
        for (QString stem = reading.stem; !stem.isEmpty(); stem.truncate(stem.lastIndexOf(u'_'))) {
            if (m_places.contains({reading.group, stem}))
                return stem;
        }
        return std::nullopt;
    }

    Device& deviceOf(const Reading& reading)
    {
        const auto [place, isNew] = m_places.try_emplace({reading.group, stemOfDevice(reading)}, m_devices.size());
        if (!isNew)
            return m_devices[place->second];
        QStringList name{reading.owner};
        if (reading.isMeter() && (m_hasSeveralMeters || reading.owner.isEmpty()))
            name << reading.column.name;
        else if (m_hasSensors)
            name << m_table.keys(m_table.groups[reading.group]).last();
        name.removeAll(QString());
        name.removeDuplicates();
        Hardware hardware = hardwareOf(reading);
        if (isTotalOfOwners(m_table, reading.owner) && !(m_readings.areNamed && isNamedOwner(reading.owner)))
            hardware.share = Hardware::Share::Detail;
        return m_devices.emplace_back(Device{
            m_log.newSampler(reading.group, name.isEmpty() ? u"table"_s : name.join(u' '), std::move(hardware))});
    }

    bool isNamedOwner(const QString& owner) const
    {
        return m_log.options().namedColumns().contains(owner, Qt::CaseInsensitive);
    }

    Hardware hardwareOf(const Reading& reading) const
    {
        std::optional<DeviceKind> kind = reading.isMeter() ? kindInName(reading.column.name) : std::nullopt;
        kind = kind ? kind : kindInName(reading.owner);
        if (!reading.isMeter())
            return {.kind = kind.value_or(DeviceKind::Other),
                    .share = m_hasSeveralMeters ? Hardware::Share::Detail : Hardware::Share::Whole};
        // A lone meter that says nothing else is one at the wall, or in the BMC.
        const bool isOfNode = (reading.owner.isEmpty() && !m_hasSeveralMeters) || m_hasHosts;
        return {.kind = kind.value_or(isOfNode ? DeviceKind::Node : DeviceKind::Other),
                .index = numberAtEnd(reading.owner.isEmpty() ? reading.stem.section(u'#', 0, 0) : reading.owner),
                .domain = reading.column.name,
                .share = m_overlapping.isEmpty() || m_readings.areNamed ? Hardware::Share::Whole
                                                                        : Hardware::Share::Unsettled};
    }

    void addToDevice(Reading& reading)
    {
        const Field::Use use = m_table.fields[reading.field].use;
        if (use == Field::Use::Time || use == Field::Use::Date || use == Field::Use::Skipped)
            return;
        Device& device = deviceOf(reading);
        if (use == Field::Use::Key && namesHosts(reading.column))
            device.sampler.host = m_table.text(m_table.groups[reading.group], reading.field);
        // The load of a processor, in a table of a GPU's power, must not pass for that of the GPU.
        const DeviceKind kind = device.sampler.hardware.kind;
        const bool isOfAnother = (kind == DeviceKind::Gpu || kind == DeviceKind::Cpu) &&
                                 kindInName(reading.column.name).value_or(kind) != kind;
        if (const QString common = isOfAnother ? QString() : commonNameOf(reading);
            !common.isEmpty() && device.commonNames.insert(common).second)
            reading.meaning.metric = common;
        m_log.addColumn(device.sampler, reading.group, reading.field, reading.meaning, &reading.column);
    }

    void warnOfOpenQuestions()
    {
        QStringList columns;
        for (const Reading& reading : m_readings.all) {
            if (m_table.fields[reading.field].use == Field::Use::Value && m_table.fields[reading.field].holdsNumbers)
                columns << reading.column.name;
        }
        columns.removeDuplicates();
        const auto isOwner = [&](const Reading& reading) {
            return reading.owner == m_overlapping.back() && !isNamedOwner(reading.owner);
        };
        if (std::ranges::none_of(m_readings.all, &Reading::isMeter))
            m_log.warn(
                WarningKind::UnknownColumns,
                u"no column is evidently power or energy, so the energy is unknown; name one of %1 with --power-column NAME[:UNIT] or --energy-column"_s
                    .arg(listText(columns, 8)));
        else if (!m_overlapping.isEmpty() && !m_readings.areNamed)
            m_log.warn(
                WarningKind::UnknownColumns,
                u"nothing says which of %1 contain which, so the run has no total; name those to add with --power-column or --energy-column"_s
                    .arg(listText(m_overlapping, 8)));
        else if (!m_overlapping.isEmpty() && std::ranges::any_of(m_readings.all, isOwner))
            m_log.warn(
                WarningKind::RepeatedDevice,
                u"%1 are all added up; if one contains others, choose with --device"_s.arg(listText(m_overlapping, 8)));
    }

    LogRun& m_log;
    RowTable& m_table;
    TableReadings m_readings;
    QStringList m_overlapping;
    bool m_hasHosts;
    bool m_hasSensors;
    bool m_hasSeveralMeters = false;
    std::vector<Device> m_devices;
    /// By group and stem.
    std::map<std::pair<size_t, std::optional<QString>>, size_t> m_places;
};

std::vector<Run> describePlainTable(LogRun& log)
{
    RowTable& table = log.table();
    QStringList names;
    for (const Field& field : table.fields)
        names << field.heading;
    const auto isInWatts = [](const Field& field) {
        return unitScale(unitOfField(field), u"W") || unitScale(unitOfField(field), u"J");
    };
    if (!table.firstStamp && !log.options().interval && log.namedMeters().empty() &&
        std::ranges::none_of(table.fields, isInWatts))
        throw ForeignFile(
            u"this table has no column that is evidently the time; name one of %1 with --time-column, or give --interval"_s
                .arg(listText(names, 8)));
    checkTimeUnit(table);
    checkUnnamedDevices(log);
    log.placeInTime();
    TableReadings readings = findReadings(log);
    checkMeters(log, readings);
    PlainTable(log, std::move(readings)).describe();
    return log.takeRuns();
}

} // namespace

const LogFormat plainTableFormat{u"table",
                                 u"any table with a time column",
                                 {.assignUses = chooseTableKeys, .separator = blankSeparator},
                                 describePlainTable};

} // namespace hws
