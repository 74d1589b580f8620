#include "core/readers/loggers/formats.h"
#include "core/readers/loggers/table_keys.h"
#include "core/readers/rows/rounds.h"
#include "core/readers/units.h"

#include <QRegularExpression>

#include <cmath>
#include <map>
#include <set>

// Any table with a time column, as meters and scripts write it

namespace hws {
namespace {

/// One column of one group of rows.
struct Reading {
    size_t group = 0;
    size_t field = 0;
    /// In a table with a row for each sensor, it is named after the sensor.
    Field column;
    /// Whose it is, from the keys; empty in a table without any.
    QString owner;
    ColumnMeaning meaning;

    bool isMeter() const { return meaning.metric == powerMetric || meaning.metric == energyMetric; }
};

/// "gpu0" of "gpu0_power_w": what a column is of, without what it measures.
QString stemOf(const QString& name)
{
    static const QStringList quantities{u"power"_s,       u"energy"_s,  u"draw"_s,       u"usage"_s,  u"consumed"_s,
                                        u"consumption"_s, u"counter"_s, u"cumulative"_s, u"active"_s, u"real"_s};
    QStringList words = wordsOf(name);
    words.removeIf([](const QString& word) {
        return quantities.contains(word) || unitScale(word, u"W") || unitScale(word, u"J");
    });
    return words.join(u'_');
}

bool hasWord(const Reading& reading, const QRegularExpression& words)
{
    return std::ranges::any_of(wordsOf(reading.column.heading),
                               [&](const QString& word) { return words.match(word).hasMatch(); });
}

/// The shares of its steps that fall, and that stand still.
std::pair<double, double> fallsAndRests(const CellColumn& column)
{
    double falls = 0;
    double rests = 0;
    for (size_t row = 1; row < column.size(); ++row) {
        falls += column[row] < column[row - 1] ? 1 : 0;
        rests += column[row] == column[row - 1] ? 1 : 0;
    }
    const double steps = std::max(double(column.size()) - 1, 1.0);
    return {falls / steps, rests / steps};
}

class PlainTable
{
public:
    explicit PlainTable(LogRun& log)
        : m_log(log)
        , m_table(log.table())
    {
        listReadings();
    }

    void describe()
    {
        const bool areNamed = useNamedMeters();
        if (!areNamed)
            findEvidentMeters();
        std::set<QString> meters;
        for (const Reading& reading : m_readings) {
            if (reading.isMeter())
                meters.insert(areNamed ? reading.column.name : stemOf(reading.column.name));
        }
        m_hasSeveralMeters = meters.size() > 1;
        m_share = m_hasSeveralMeters && !areNamed ? Hardware::Share::Unsettled : Hardware::Share::Whole;
        for (const bool ofMeters : {true, false}) {
            for (Reading& reading : m_readings) {
                if (reading.isMeter() == ofMeters)
                    addToDevice(reading, areNamed);
            }
        }
        settleOwners();
        warnOfOpenQuestions();
        for (Device& device : m_devices)
            m_log.add(std::move(device.sampler));
    }

private:
    struct Device {
        size_t group = 0;
        QString owner;
        /// Of its meter; nothing for the device that takes the other columns.
        std::optional<QString> stem;
        Sampler sampler;
    };

    void listReadings()
    {
        for (size_t group = 0; group < m_table.groups.size(); ++group) {
            const RowGroup& rows = m_table.groups[group];
            const std::optional<size_t> value = std::max(m_table.find(u"value"), m_table.find(u"reading"));
            QStringList owner;
            QString sensor;
            for (size_t field = 0; field < m_table.fields.size(); ++field) {
                const Field& key = m_table.fields[field];
                const QString text = key.use == Field::Use::Key ? m_table.text(rows, field) : QString();
                if (key.use == Field::Use::Key && value && namesSensors(key))
                    sensor = text;
                else if (key.use == Field::Use::Key && text.size() < 32)
                    owner << (key.holdsNumbers ? wordsOf(key.name).value(0) + text : text);
            }
            if (owner.isEmpty() && sensor.isEmpty() && m_table.groups.size() > 1)
                owner << u"device%1"_s.arg(group);
            for (size_t field = 0; field < m_table.fields.size(); ++field) {
                Reading reading{group, field, m_table.fields[field], owner.join(u' ')};
                if (field == value && !sensor.isEmpty())
                    reading.column = Field::named(sensor);
                if (const std::optional<size_t> unit = m_table.find(u"unit");
                    field == value && unit && rows.columns[*unit].isConstant())
                    reading.column.unit = m_table.text(rows, *unit);
                if (field == value && reading.column.unit.isEmpty())
                    reading.column.unit = unitOfField(m_table.fields[field]);
                reading.meaning.unit = unitOfField(reading.column);
                m_readings.push_back(std::move(reading));
            }
        }
    }

    bool useNamedMeters()
    {
        bool isAnyNamed = false;
        for (const bool isPower : {true, false}) {
            for (const QString& option : isPower ? m_log.options().powerColumns : m_log.options().energyColumns) {
                const std::optional<NamedField> ofField = findNamedField(m_table.fields, option);
                for (Reading& reading : m_readings) {
                    const bool isSensor = reading.column.heading != m_table.fields[reading.field].heading;
                    const std::optional<NamedField> named =
                        ofField || !isSensor ? ofField : findNamedField({reading.column}, option);
                    const bool isOtherSensor = isSensor && ofField && isKnownUnit(reading.meaning.unit) &&
                                               !unitScale(reading.meaning.unit, isPower ? u"W" : u"J");
                    if (!named || (ofField && ofField->index != reading.field) || isOtherSensor)
                        continue;
                    reading.meaning = meterMeaning(reading.column, named->unit, isPower);
                    m_log.markUsed(option);
                    isAnyNamed = true;
                    if (!isPower && fallsAndRests(cellsOf(reading)).first > 0.2 && cellsOf(reading).size() > 10)
                        throw Error(
                            u"\"%1\" keeps falling, so it is no counter; --energy-column takes one that only grows"_s
                                .arg(reading.column.name));
                }
            }
        }
        return isAnyNamed;
    }

    void findEvidentMeters()
    {
        static const QRegularExpression neverDrawn(
            u"^(limit|cap|max|maximum|min|minimum|peak|tdp|apparent|reactive|budget|target|threshold|std|stddev|error|rated)$"_s);
        static const QRegularExpression averaged(u"^(avg|average|mean)$"_s);
        const auto isDrawn = [](const Reading& reading, QStringView unit) {
            return reading.column.use == Field::Use::Value && unitScale(reading.meaning.unit, unit) &&
                   !hasWord(reading, neverDrawn);
        };
        const bool hasMomentary = std::ranges::any_of(
            m_readings, [&](const Reading& reading) { return isDrawn(reading, u"W") && !hasWord(reading, averaged); });
        for (Reading& reading : m_readings) {
            if (isDrawn(reading, u"W") && !(hasMomentary && hasWord(reading, averaged)))
                reading.meaning.metric = powerMetric.toString();
            if (!isDrawn(reading, u"J"))
                continue;
            // A meter's kWh tick so rarely that its watts tell more.
            const auto [falls, rests] = fallsAndRests(cellsOf(reading));
            if (falls < 0.1 && rests < (hasMomentary ? 0.5 : 1))
                reading.meaning.metric = energyMetric.toString();
        }
    }

    CellColumn& cellsOf(const Reading& reading) { return m_table.groups[reading.group].columns[reading.field]; }

    Device& deviceOf(const Reading& reading, bool areNamed)
    {
        const QString stem = stemOf(reading.column.name);
        const auto takes = [&](const Device& device) {
            if (reading.isMeter())
                return !areNamed && device.stem == stem &&
                       !device.sampler.findSeries(u"power", reading.meaning.metric.section(u'.', 1));
            return !m_hasSeveralMeters || !device.stem ||
                   (!device.stem->isEmpty() && (stem + u'_').startsWith(*device.stem + u'_'));
        };
        for (auto device = m_devices.begin() + std::ptrdiff_t(firstDeviceOf(reading.group)); device != m_devices.end();
             ++device) {
            if (device->group == reading.group && takes(*device))
                return *device;
        }
        const bool isSensor = m_table.groups.size() > 1 && std::ranges::any_of(m_table.fields, [](const Field& field) {
                                  return field.use == Field::Use::Key && namesSensors(field);
                              });
        QStringList name{reading.owner};
        if (reading.isMeter() && (m_hasSeveralMeters || reading.owner.isEmpty()))
            name << reading.column.name;
        else if (isSensor)
            name << m_table.keys(m_table.groups[reading.group]).last();
        name.removeAll(QString());
        name.removeDuplicates();
        m_firstDevices.try_emplace(reading.group, m_devices.size());
        return m_devices.emplace_back(Device{
            reading.group, reading.owner, reading.isMeter() ? std::optional(stem) : std::nullopt,
            m_log.newSampler(reading.group, name.isEmpty() ? u"table"_s : name.join(u' '), hardwareOf(reading))});
    }

    size_t firstDeviceOf(size_t group) const
    {
        const auto found = m_firstDevices.find(group);
        return found == m_firstDevices.end() ? m_devices.size() : found->second;
    }

    Hardware hardwareOf(const Reading& reading) const
    {
        std::optional<DeviceKind> kind = reading.isMeter() ? kindInName(reading.column.name) : std::nullopt;
        kind = kind ? kind : kindInName(reading.owner);
        const auto host = std::ranges::find_if(
            m_table.fields, [](const Field& field) { return field.use == Field::Use::Key && namesHosts(field); });
        // A lone meter that says nothing else is one at the wall, or in the BMC.
        if (!kind && reading.isMeter() &&
            ((reading.owner.isEmpty() && !m_hasSeveralMeters) || host != m_table.fields.end()))
            kind = DeviceKind::Node;
        if (!reading.isMeter())
            return {.kind = kind.value_or(DeviceKind::Other),
                    .share = m_hasSeveralMeters ? Hardware::Share::Detail : Hardware::Share::Whole};
        return {.kind = kind.value_or(DeviceKind::Other),
                .index = numberAtEnd(reading.owner.isEmpty() ? stemOf(reading.column.name) : reading.owner),
                .domain = reading.column.name,
                .share = m_share};
    }

    void addToDevice(Reading& reading, bool areNamed)
    {
        const Field::Use use = m_table.fields[reading.field].use;
        if (use == Field::Use::Time || use == Field::Use::Date || use == Field::Use::Skipped)
            return;
        Sampler& sampler = deviceOf(reading, areNamed).sampler;
        if (use == Field::Use::Key && namesHosts(reading.column))
            sampler.host = m_table.text(m_table.groups[reading.group], reading.field);
        if (const QString common = commonNameOf(reading); !common.isEmpty() && !findNamedSeries(sampler, common))
            reading.meaning.metric = common;
        m_log.addColumn(sampler, reading.group, reading.field, reading.meaning, &reading.column);
    }

    /// So that a table's temperature, load and clock show beside those of other tools.
    static QString commonNameOf(const Reading& reading)
    {
        static const QRegularExpression otherPart(u"^(mem|memory|vram|max|min|limit|fan|disk|ambient|enc|dec)"_s);
        static const QRegularExpression load(u"^(util|utilization|utilisation|usage|load|use|busy)$"_s);
        const QString unit = unitSymbol(reading.meaning.unit);
        if (reading.isMeter() || !reading.column.holdsNumbers || hasWord(reading, otherPart))
            return {};
        if (unit == u"°C")
            return u"temperature.temperature"_s;
        if (unit == u"%" && hasWord(reading, load))
            return u"general.compute_utilization"_s;
        return unitScale(unit, u"MHz") && !unit.startsWith(u"Hz") ? u"clock.clock_frequency"_s : QString();
    }

    /// Rows may be of the parts and of the whole alike.
    void settleOwners()
    {
        static const QRegularExpression total(u"^(total|all|sum|average|mean)$"_s,
                                              QRegularExpression::CaseInsensitiveOption);
        for (Device& device : m_devices) {
            if (device.owner.contains(total) && m_table.groups.size() > 1)
                device.sampler.hardware.share = Hardware::Share::Detail;
        }
        std::set<DeviceKind> kinds;
        for (const Device& device : m_devices) {
            if (device.stem && !device.sampler.hardware.isDetail())
                kinds.insert(device.sampler.hardware.kind);
        }
        const bool mayOverlap =
            kinds.size() > 1 && (kinds.contains(DeviceKind::Node) || kinds.contains(DeviceKind::Other));
        if (m_share == Hardware::Share::Whole && !m_hasSeveralMeters && mayOverlap)
            m_log.warn(
                WarningKind::RepeatedDevice,
                u"its devices are of several kinds, and all are added up; if one contains others, choose with --device"_s);
    }

    void warnOfOpenQuestions()
    {
        QStringList meters;
        QStringList others;
        for (const Reading& reading : m_readings) {
            if (m_table.fields[reading.field].use == Field::Use::Value && m_table.fields[reading.field].holdsNumbers)
                (reading.isMeter() ? meters : others) << reading.column.name;
        }
        meters.removeDuplicates();
        others.removeDuplicates();
        if (m_share == Hardware::Share::Unsettled)
            m_log.warn(
                WarningKind::UnknownColumns,
                u"nothing says which of %1 contain which, so the run has no total; name those to add with --power-column or --energy-column"_s
                    .arg(listText(meters, 8)));
        else if (meters.isEmpty())
            m_log.warn(
                WarningKind::UnknownColumns,
                u"no column is evidently power or energy, so the energy is unknown; name one of %1 with --power-column NAME[:UNIT] or --energy-column"_s
                    .arg(listText(others, 8)));
    }

    LogRun& m_log;
    RowTable& m_table;
    std::vector<Reading> m_readings;
    std::vector<Device> m_devices;
    std::map<size_t, size_t> m_firstDevices;
    bool m_hasSeveralMeters = false;
    Hardware::Share m_share = Hardware::Share::Whole;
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
    const auto time = std::ranges::find(table.fields, Field::Use::Time, &Field::use);
    if (time != table.fields.end() && table.firstStamp->kind == Stamp::Kind::Elapsed && !unitScale(time->unit, u"s"))
        table.notes << u"\"%1\" names no unit, and is taken as seconds; --time-column %1:ms would say otherwise."_s.arg(
            time->name);
    if (table.keys(table.groups.front()).isEmpty())
        tellUnnamedDevicesApart(table, u"name their column with --device-column"_s, false);
    log.placeInTime();
    PlainTable(log).describe();
    return log.takeRuns();
}

} // namespace

const LogFormat plainTableFormat{u"table",
                                 u"any table with a time column",
                                 {.assignUses = chooseTableKeys, .separator = blankSeparator},
                                 describePlainTable};

} // namespace hws
