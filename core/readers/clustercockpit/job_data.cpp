#include "core/readers/clustercockpit/job_data.h"

#include "core/model/error.h"
#include "core/readers/json_file.h"
#include "core/readers/text_scan.h"

#include <simdjson.h>

#include <cmath>

namespace hws {
namespace {

namespace dom = simdjson::dom;

QString textOf(simdjson::simdjson_result<dom::element> element)
{
    if (element.is_string())
        return scan::toText(element.get_string().value());
    return element.is_number() ? exactNumber(element.get_double().value()) : QString();
}

/// Older archives have the unit as one word.
QString unitOf(simdjson::simdjson_result<dom::element> unit)
{
    return unit.is_object() ? textOf(unit["prefix"]).replace(u'K', u'k') + textOf(unit["base"]) : textOf(unit);
}

void addScope(std::vector<JobSeries>& all, JobSeries pattern, dom::element scope)
{
    constexpr double longestStep = 1e7;
    pattern.unit = unitOf(scope["unit"]);
    pattern.step = textOf(scope["timestep"]).toDouble();
    if (!(pattern.step > 0 && pattern.step < longestStep))
        throw Error(u"%1 has no timestep, so its samples have no times; export the job again"_s.arg(pattern.metric));
    const dom::array list = scope["series"];
    for (const dom::element one : list) {
        JobSeries& series = all.emplace_back(pattern);
        series.host = textOf(one["hostname"]);
        series.id = textOf(one["id"]);
        const dom::array samples = one["data"];
        series.values.reserve(samples.size());
        for (const dom::element sample : samples)
            series.values.push_back(sample.is_null() ? std::nan("") : sample.get_double().value());
    }
}

void addMetric(std::vector<JobSeries>& all, const QString& name, dom::object scopes)
{
    for (const dom::key_value_pair scope : scopes)
        addScope(all, {name, scan::toText(scope.key)}, scope.value);
}

/// Each has its name and its type, and then metrics of its own.
void addFileSystems(std::vector<JobSeries>& all, dom::array fileSystems)
{
    for (const dom::element fileSystem : fileSystems) {
        const dom::object members = fileSystem;
        for (const dom::key_value_pair member : members) {
            if (member.value.is_object())
                addMetric(all, textOf(fileSystem["name"]) + u'_' + scan::toText(member.key), member.value);
        }
    }
}

} // namespace

std::vector<JobSeries> parseJobData(QByteArray json)
{
    const auto size = size_t(json.size());
    json.append(simdjson::SIMDJSON_PADDING, ' ');
    dom::parser parser;
    dom::object metrics;
    if (const simdjson::error_code error = parser.parse(json.constData(), size, false).get(metrics)) {
        if (error == simdjson::MEMALLOC)
            throw std::bad_alloc();
        // Only Qt's parser says where the fault is.
        parseJson(json.first(qsizetype(size)), {});
        throw Error(u"broken JSON: %1"_s.arg(QString::fromUtf8(simdjson::error_message(error))));
    }
    std::vector<JobSeries> all;
    for (const dom::key_value_pair metric : metrics) {
        try {
            if (metric.value.is_array())
                addFileSystems(all, metric.value);
            else
                addMetric(all, scan::toText(metric.key), metric.value);
        } catch (const simdjson::simdjson_error&) {
            throw Error(u"%1 is not laid out as scopes with series of numbers; export the job again"_s.arg(
                scan::toText(metric.key)));
        }
    }
    return all;
}

} // namespace hws
