#include "core/analysis/phases.h"
#include "python/binding/run_handle.h"

#include <cmath>
#include <pybind11/numpy.h>
#include <pybind11/stl.h>

namespace py = pybind11;

namespace hws::python {
namespace {

using Texts = std::vector<std::string>;

QStringList toQt(const Texts& texts)
{
    QStringList list;
    for (const std::string& text : texts)
        list << QString::fromStdString(text);
    return list;
}

Texts fromQt(const QStringList& list)
{
    Texts texts;
    for (const QString& text : list)
        texts.push_back(text.toStdString());
    return texts;
}

template <typename Work>
auto withoutGil(Work work)
{
    const py::gil_scoped_release release;
    return work();
}

py::list warningTuples(const std::vector<Warning>& warnings)
{
    py::list tuples;
    for (const Warning& warning : warnings)
        tuples.append(py::make_tuple(warning.text().toStdString(), warningKindName(warning.kind).toStdString()));
    return tuples;
}

py::bytes bytesOf(const QByteArray& bytes)
{
    return {bytes.constData(), size_t(bytes.size())};
}

/// Without the samples that cutting a range has interpolated.
std::pair<size_t, size_t> recordedSamples(const Sampler& sampler)
{
    return {sampler.hasInterpolatedEnds.first ? 1 : 0,
            sampler.times.size() - (sampler.hasInterpolatedEnds.second ? 1 : 0)};
}

/// Left to work out the stride, pybind11 before 2.12 reads it from a place that NumPy 2 has moved, and gets 0.
template <typename Number>
py::array_t<Number> newArray(size_t size, const Number* numbers = nullptr)
{
    return py::array_t<Number>({py::ssize_t(size)}, {py::ssize_t(sizeof(Number))}, numbers);
}

py::array_t<double> arrayOf(const Sampler& sampler, const Column& column)
{
    const auto [first, end] = recordedSamples(sampler);
    py::array_t<double> array = newArray<double>(end - first);
    column.decode(first, {array.mutable_data(), end - first});
    return array;
}

py::list describeSamplers(const RunHandle& run)
{
    py::list samplers;
    for (const Sampler& sampler : run.open.run->samplers) {
        py::list series;
        for (const Series& each : sampler.series)
            series.append(py::make_tuple(each.group.toStdString(), each.metric.toStdString(), each.unit.toStdString(),
                                         each.isState() ? std::optional(fromQt(each.states)) : std::nullopt));
        samplers.append(py::make_tuple(sampler.device.label().toStdString(), sampler.device.rank,
                                       sampler.host.toStdString(), series));
    }
    return samplers;
}

py::array_t<double> timesOf(const RunHandle& run, size_t index)
{
    const Sampler& sampler = run.open.run->samplers.at(index);
    py::array_t<double> times = arrayOf(sampler, sampler.times);
    for (double& time : std::span(times.mutable_data(), size_t(times.size())))
        time = sampler.isTimed() ? time + run.offsets[index] : std::nan("");
    return times;
}

/// Of time 0 on the shared axis, by the first sampler that has a date.
std::optional<double> unixTimeOfZero(const RunHandle& run)
{
    for (size_t index = 0; index < run.offsets.size(); ++index) {
        if (const std::optional<qint64> origin = run.open.run->samplers[index].originNs)
            return double(*origin) / 1e9 - run.offsets[index];
    }
    return std::nullopt;
}

py::array_t<double> valuesOf(const RunHandle& run, size_t index, size_t series)
{
    const Sampler& sampler = run.open.run->samplers.at(index);
    return arrayOf(sampler, sampler.series.at(series).values);
}

py::tuple phasesOf(const RunHandle& run, size_t index)
{
    const Sampler& sampler = run.open.run->samplers.at(index);
    const std::vector<PhaseStretch> stretches = phaseStretches(sampler);
    QStringList names;
    for (const PhaseStretch& stretch : stretches) {
        if (!stretch.isSpan)
            names << stretch.name;
    }
    const std::vector<int> phases = phaseOfEachSample(sampler, stretches);
    const auto [first, end] = recordedSamples(sampler);
    return py::make_tuple(fromQt(names), newArray(end - first, phases.data() + first));
}

void raiseAsPython(std::exception_ptr failure) // NOLINT(performance-unnecessary-value-param): pybind11's signature
{
    try {
        if (failure)
            std::rethrow_exception(failure);
    } catch (const Error& error) {
        const py::object type = py::module_::import("hws_viewer._errors").attr("Error");
        const py::object raised =
            type(error.what(), error.file().isEmpty() ? std::nullopt : std::optional(error.file().toStdString()),
                 error.line() > 0 ? std::optional(error.line()) : std::nullopt);
        PyErr_SetObject(type.ptr(), raised.ptr());
    }
}

/// Their one value has parts, as FROM:TO has, so a tuple means those parts and no repeats.
Texts keywordsWithParts()
{
    Texts keywords;
    for (const SettingRow* row : settingRows()) {
        if (!row->isRepeatable && row->valueName.contains(u':'))
            keywords.push_back(row->key().toStdString());
    }
    return keywords;
}

void define(py::module_& module)
{
    py::register_local_exception_translator(raiseAsPython);
    module.attr("version") = HWS_VERSION;
    module.attr("keywords_with_parts") = keywordsWithParts();
    py::class_<RunHandle>(module, "RunHandle")
        .def_property_readonly("label", [](const RunHandle& run) { return run.open.label.toStdString(); })
        .def("summary", [](const RunHandle& run) { return bytesOf(summaryOf(run)); })
        .def("findings", [](const RunHandle& run) { return bytesOf(withoutGil([&] { return findingsOf(run); })); })
        .def("unix_time_of_zero", unixTimeOfZero)
        .def("samplers", describeSamplers)
        .def("times", timesOf)
        .def("values", valuesOf)
        .def("phases", phasesOf);
    module.def("check_options", [](const Texts& arguments) { checkLoadOptions(toQt(arguments)); });
    module.def("open_runs", [](const Texts& arguments) {
        Opened opened = withoutGil([&] { return openRuns(toQt(arguments)); });
        return py::make_tuple(std::move(opened.runs), warningTuples(opened.warnings));
    });
    module.def("compare", [](const std::vector<RunHandle>& runs, size_t baselineCount, const Texts& arguments) {
        return bytesOf(withoutGil([&] { return compareRuns(runs, baselineCount, toQt(arguments)); }));
    });
    module.def("report", [](const std::vector<RunHandle>& runs, const Texts& arguments, const std::string& path) {
        const auto [page, warnings] =
            withoutGil([&] { return reportOf(runs, toQt(arguments), QString::fromStdString(path)); });
        return py::make_tuple(bytesOf(page), warningTuples(warnings));
    });
}

} // namespace
} // namespace hws::python

PYBIND11_MODULE(_core, module) // NOLINT
{
    hws::python::define(module);
}
