#pragma once

#include "core/readers/reader.h"
#include "core/readers/rows/row_table.h"

namespace hws {

/// What a tool's column is called here.
struct ColumnName {
    enum class Kind {
        Reading,
        /// A fact as long as it does not change.
        Setting,
        /// Each value is the mean since the row before.
        Mean,
    };

    /// In lower case and without its unit. "#" stands for a number.
    QStringView column;
    /// "group.metric", where "#" is that number.
    QStringView metric;
    /// Where the file names none.
    QStringView unit;
    Kind kind = Kind::Reading;
};

/// The same for one field.
struct ColumnMeaning {
    /// Empty for a column that is named after its heading.
    QString metric;
    QString unit;
    ColumnName::Kind kind = ColumnName::Kind::Reading;
};

inline constexpr QStringView powerMetric = u"power.power_usage";
inline constexpr QStringView energyMetric = u"power.power_total_energy_consumed";

ColumnMeaning meaningOf(const Field& field, std::span<const ColumnName> names);

/// Of a field that the user names as power, or else as energy. Throws Error where its unit is none of that.
ColumnMeaning meterMeaning(const Field& field, const QString& givenUnit, bool isPower);

/// Makes a run of a table. A format first groups the rows by device, then calls placeInTime(), and then adds a
/// sampler for each device.
class LogRun
{
public:
    LogRun(RowTable table, ReadContext& context);

    RowTable& table() { return m_table; }
    const LogOptions& options() const { return m_context.log; }
    void warn(WarningKind kind, const QString& message) { m_table.warnings.push_back({kind, 0, message}); }

    void placeInTime(bool isMonthFirst = false);
    const Column& timesOf(size_t group) const { return m_axes[group].times; }
    /// With the group's times. The last that is made of a group may take them instead of a copy.
    Sampler newSampler(size_t group, const QString& name, Hardware hardware, bool isLastOfGroup = false);

    /// As a series, or as a fact where it says only one thing. It takes the column out of the table. `calledAs` takes
    /// the place of the field's own name.
    void addColumn(Sampler& sampler, size_t group, size_t field, const ColumnMeaning& meaning,
                   const Field* calledAs = nullptr);
    /// All that is left of the group. A column that the user names as power or energy takes the place of the tool's.
    void addColumns(Sampler& sampler, size_t group, const std::function<ColumnMeaning(const Field&)>& meaningOfField);
    void addColumns(Sampler& sampler, size_t group, std::span<const ColumnName> names);
    /// The fields that the options name as power and as energy, with the meaning that this gives them.
    std::vector<std::pair<size_t, ColumnMeaning>> namedMeters();

    /// For a format that has found the column of an option by itself.
    void markUsed(const QString& option) { m_context.usedColumns << option; }

    /// Replaces the words of a column by numbers, where `valueOf` knows them.
    void translateWords(size_t field, const std::function<std::optional<double>(const QString&)>& valueOf);

    void add(Sampler sampler);
    /// Of what was added since the last call: one run.
    std::vector<Run> takeRuns();

private:
    void addStates(Sampler& sampler, Series series, Values cells);

    RowTable m_table;
    ReadContext& m_context;
    std::vector<Sampler> m_axes;
    std::vector<Sampler> m_samplers;
};

/// Null where the sampler has no series of that name.
Series* findNamedSeries(Sampler& sampler, QStringView name);

/// Where the sampler has no readings under `metric`, the first of `others` that it has takes that name.
void standIn(Sampler& sampler, QStringView metric, std::initializer_list<QStringView> others);

Hardware gpuHardware(const QString& vendor, std::optional<int> index);

/// The group as one GPU, named after its index, or else after its place in the log.
Sampler newGpu(LogRun& log, size_t group, const QString& vendor, std::optional<int> index);

} // namespace hws
