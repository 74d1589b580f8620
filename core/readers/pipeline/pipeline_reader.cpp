#include "core/readers/pipeline/pipeline_reader.h"

#include "core/readers/json_file.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QRegularExpression>

#include <QJsonDocument>
#include <cmath>

namespace hws {
namespace {

/// "N/A", null and an absent key all mean that nothing was recorded.
bool isMissing(const QJsonValue& value)
{
    const QString text = value.toString().trimmed();
    return value.isNull() || value.isUndefined() ||
           (value.isString() && (text.isEmpty() || text.compare(u"N/A", Qt::CaseInsensitive) == 0));
}

QString scalarText(const QJsonValue& value)
{
    if (isMissing(value))
        return {};
    return value.isDouble() ? exactNumber(value.toDouble()) : value.toVariant().toString();
}

/// Reads the numbers of one object, and warns of those that are something else.
class NumberFields
{
public:
    NumberFields(QJsonObject object, QString owner, std::vector<Warning>& warnings)
        : m_object(std::move(object))
        , m_owner(std::move(owner))
        , m_warnings(warnings)
    {
    }

    std::optional<double> number(const QString& key) const { return read(key, false); }
    std::optional<double> seconds(const QString& key) const { return read(key, true); }

private:
    std::optional<double> read(const QString& key, bool isTime) const
    {
        constexpr double largest = 1e100;
        const QJsonValue value = m_object.value(key);
        if (isMissing(value))
            return std::nullopt;
        bool isNumber = value.isDouble();
        const double number = isNumber ? value.toDouble() : value.toString().toDouble(&isNumber);
        if (isNumber && std::abs(number) < largest && (!isTime || number >= 0))
            return number;
        m_warnings.push_back({WarningKind::NotANumber, 0,
                              u"%1 of %2 is \"%3\", which is no %4; it counts as missing"_s.arg(
                                  key, m_owner, scalarText(value), isTime ? u"time"_s : u"number"_s)});
        return std::nullopt;
    }

    QJsonObject m_object;
    QString m_owner;
    std::vector<Warning>& m_warnings;
};

Phase readStage(const QJsonObject& object, size_t position, std::vector<Warning>& warnings)
{
    Phase stage{.name = object.value(u"name").isString() ? object.value(u"name").toString()
                                                         : scalarText(object.value(u"name"))};
    if (stage.name.isEmpty())
        stage.name = u"(stage %1)"_s.arg(position + 1);
    const QString owner = u"the stage "_s + stage.name;
    const NumberFields fields(object, owner, warnings);
    stage.duration = fields.seconds(u"wall_time_s"_s);
    stage.cpuTime = fields.seconds(u"cpu_time_s"_s);
    stage.peakMemoryMb = fields.number(u"peak_memory_mb"_s);
    stage.memoryDeltaMb = fields.number(u"memory_delta_mb"_s);
    stage.gpuDeltaMb = fields.number(u"gpu_delta_allocated_mb"_s);
    stage.status = scalarText(object.value(u"status")).trimmed().toLower();
    const QJsonValue error = object.value(u"error");
    if (error.isObject() || error.isArray())
        stage.error =
            error.toObject().isEmpty() && error.toArray().isEmpty()
                ? QString()
                : QString::fromUtf8(QJsonDocument::fromVariant(error.toVariant()).toJson(QJsonDocument::Compact));
    else if (error != QJsonValue(false) && error != QJsonValue(0))
        stage.error = scalarText(error);

    const QJsonObject throughput = object.value(u"throughput").toObject();
    const NumberFields rates(throughput, owner, warnings);
    for (const QString& label : throughput.keys()) {
        if (const std::optional<double> rate = rates.number(label))
            stage.throughput.emplace_back(label, *rate);
    }
    return stage;
}

/// Python's json module writes NaN and Infinity, as for a rate over no time. They are missing values.
QByteArray withoutPythonConstants(const QByteArray& json)
{
    if (!json.contains("NaN") && !json.contains("Infinity"))
        return json;
    static const QRegularExpression outsideStrings(uR"("(?:[^"\\]++|\\.)*+"(*SKIP)(*FAIL)|\bNaN\b|-?\bInfinity\b)"_s);
    return QString::fromUtf8(json).replace(outsideStrings, u"null"_s).toUtf8();
}

std::vector<Fact> readProfileFacts(const QJsonObject& profile)
{
    const QJsonObject system = profile.value(u"system").toObject();
    const QJsonObject gpu = system.value(u"gpu").toObject();
    const QString overview = u"Overview"_s;
    const QString machine = u"System"_s;
    std::vector<Fact> facts{
        {overview, u"Pipeline"_s, scalarText(profile.value(u"pipeline")), {}, FactRole::Pipeline},
        {overview, u"Started"_s, scalarText(profile.value(u"started_at")), {}, FactRole::StartTime},
        {overview, u"Finished"_s, scalarText(profile.value(u"finished_at"))},
        {machine, u"Python"_s, scalarText(system.value(u"python"))},
        {machine, u"OS"_s, scalarText(system.value(u"os"))},
        {machine, u"CPU"_s, scalarText(system.value(u"cpu_name")), {}, FactRole::Cpu},
        {machine, u"Logical cores"_s, scalarText(system.value(u"cpu_count")), {}, FactRole::LogicalCores},
    };
    if (gpu.value(u"available").toBool(!isMissing(gpu.value(u"name")))) {
        facts.push_back({machine, u"GPU"_s, scalarText(gpu.value(u"name")), {}, FactRole::Gpu});
        facts.push_back({machine, u"GPU count"_s, scalarText(gpu.value(u"count"))});
        facts.push_back({machine, u"VRAM"_s, scalarText(gpu.value(u"total_vram_mb")), u"MB"_s});
    }
    return facts;
}

} // namespace

bool isPipelineProfile(const QByteArray& head)
{
    return head.trimmed().startsWith('{') &&
           (head.contains("\"stages\"") || head.contains("\"pipeline\"") || head.contains("\"total_wall_time_s\""));
}

std::vector<Run> readPipelineProfile(Input& input)
{
    const QJsonObject profile = parseJson(withoutPythonConstants(input.readAll()), input.path()).object();
    const QJsonValue stages = profile.value(u"stages");
    if (!stages.isArray() && !profile.contains(u"pipeline") && !profile.contains(u"total_wall_time_s"))
        throw Error(input.path(), 0, u"this JSON is no pipeline profile: it has no list of stages at its top level"_s);
    if (!stages.isArray() && !isMissing(stages))
        throw Error(input.path(), 0, u"\"stages\" is no list; write the profile again"_s);

    Run run{.kind = u"pipeline"_s, .facts = readProfileFacts(profile)};
    run.statedDuration = NumberFields(profile, u"the profile"_s, run.warnings).seconds(u"total_wall_time_s"_s);
    double start = 0;
    size_t position = 0;
    for (const QJsonValue stage : stages.toArray()) {
        if (stage.isObject()) {
            run.stages.push_back(readStage(stage.toObject(), position, run.warnings));
            run.stages.back().start = start;
            start += run.stages.back().duration.value_or(0);
        } else {
            run.warnings.push_back(
                {WarningKind::Unreadable, 0, u"stage %1 is no object, and was left out"_s.arg(position + 1)});
        }
        ++position;
    }
    // The writer sets the end and the total only when the run is over.
    if (profile.value(u"finished_at") == QJsonValue(QString()))
        run.warnings.push_back({WarningKind::Unfinished, 0,
                                u"finished_at is empty, so the run had not ended when the profile was written"_s});
    if (run.statedDuration == 0.0 && start > 0)
        run.statedDuration.reset();
    return {std::move(run)};
}

} // namespace hws
