#include "core/readers/program_log/chrome_trace.h"

#include "core/model/program_log.h"
#include "core/readers/rows/records.h"
#include "core/readers/text_scan.h"

#include <simdjson.h>

namespace hws {
namespace {

struct Annotation {
    QString name;
    /// In microseconds.
    double start = 0;
    double duration = 0;
};

constexpr std::string_view profilerStep = "ProfilerStep#";

/// Nothing for any other event. What the GPU did during an annotation repeats it under another category.
std::optional<Annotation> annotationOf(simdjson::ondemand::object event)
{
    Annotation annotation;
    std::string_view name;
    std::string_view category;
    std::string_view phase;
    for (simdjson::ondemand::field field : event) {
        const std::string_view key = field.unescaped_key();
        simdjson::ondemand::value value = field.value();
        const bool isText = value.type() == simdjson::ondemand::json_type::string;
        if (isText && key == "name")
            name = value.get_string();
        else if (isText && key == "cat")
            category = value.get_string();
        else if (isText && key == "ph")
            phase = value.get_string();
        else if (!isText && key == "ts")
            annotation.start = value.get_double();
        else if (!isText && key == "dur")
            annotation.duration = value.get_double();
    }
    // Before PyTorch 1.12, steps were listed among the operators.
    const bool isOldStep = name.starts_with(profilerStep) && category != "gpu_user_annotation";
    if (phase != "X" || (category != "user_annotation" && !isOldStep) || annotation.duration < 0)
        return std::nullopt;
    annotation.name = scan::toText(name);
    return annotation;
}

/// In Unix time.
std::vector<Annotation> annotationsOf(const QByteArray& padded)
{
    std::vector<Annotation> annotations;
    double baseMicros = 0;
    try {
        simdjson::ondemand::parser parser;
        simdjson::ondemand::document trace = parser.iterate(
            padded.constData(), size_t(padded.size()) - simdjson::SIMDJSON_PADDING, size_t(padded.size()));
        for (simdjson::ondemand::field field : trace.get_object()) {
            const std::string_view key = field.unescaped_key();
            if (key == "baseTimeNanoseconds")
                baseMicros = double(field.value().get_double()) / 1000;
            if (key != "traceEvents")
                continue;
            for (auto event : field.value().get_array()) {
                if (std::optional<Annotation> annotation = annotationOf(event.get_object()))
                    annotations.push_back(std::move(*annotation));
            }
        }
    } catch (const simdjson::simdjson_error&) {
        throw Error(u"the trace is damaged or cut short; export it again"_s);
    }
    for (Annotation& annotation : annotations)
        annotation.start += baseMicros;
    return annotations;
}

} // namespace

bool isChromeTrace(const QByteArray& head)
{
    return head.left(64).trimmed().startsWith('{') && head.contains("\"traceEvents\"");
}

void readChromeTrace(Input& input, WrittenLog& log)
{
    std::vector<Annotation> annotations =
        annotationsOf(wholeText(input, u"profile fewer steps"_s).append(simdjson::SIMDJSON_PADDING, ' '));
    if (annotations.empty())
        throw Error(u"the trace has no annotations; call the profiler's step(), or use record_function"_s);
    std::vector<std::pair<double, size_t>> edges;
    edges.reserve(2 * annotations.size());
    for (const Annotation& annotation : annotations) {
        for (const double micros : {annotation.start, annotation.start + annotation.duration}) {
            if (unixTimeScale(micros) != 1)
                throw Error(u"the trace's times are not on the wall clock, and it has no baseTimeNanoseconds"_s);
            edges.emplace_back(micros, edges.size());
        }
    }
    std::ranges::sort(edges);
    std::vector<quint32> lines(edges.size());
    for (const auto& [micros, edge] : edges)
        lines[edge] = log.addLine(micros, {}, annotations[edge / 2].name + (edge % 2 == 0 ? u" begins"_s : u" ends"_s));
    for (size_t index = 0; index < annotations.size(); ++index) {
        const QString& name = annotations[index].name;
        log.spans.push_back({name.startsWith(scan::toText(profilerStep)) ? stepPhaseName() : name, lines[2 * index],
                             lines[2 * index + 1]});
    }
}

} // namespace hws
