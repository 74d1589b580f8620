#include "core/export/trace_data.h"

#include "core/workspace/charts/layout.h"
#include "core/workspace/output/json_writer.h"
#include "core/workspace/tracks/lanes.h"

#include <cmath>

namespace hws {
namespace {

/// A counter holds only numbers, so its name explains those that stand for states.
QString counterTitle(const Series& series)
{
    if (!series.isState() || !series.masks.empty())
        return withUnit(series.name(), series.valueUnit());
    QStringList legend;
    for (const QString& state : series.states)
        legend << u"%1=%2"_s.arg(QString::number(legend.size()), state);
    return u"%1 (%2)"_s.arg(series.name(), listText(legend, 8));
}

class ChromeTrace
{
public:
    ChromeTrace(const Catalog& catalog, TraceClock clock, QIODevice& output)
        : m_catalog(catalog)
        , m_clock(clock)
        , m_output(output)
    {
        m_output.write(R"({"displayTimeUnit":"ms","otherData":{"format_version":")" +
                       QByteArray(dataFormatVersion.data()) + R"("},"traceEvents":[)");
    }

    void addProcess(const QString& name)
    {
        ++m_process;
        addName("process_name", 0, name);
    }

    void addSlices(const Workspace& workspace, const OpenRun& open)
    {
        const std::optional<size_t> timed = open.summary->timelineSampler;
        const Sampler* sampler = timed ? &open.run->samplers[*timed] : nullptr;
        const std::vector<Lane> lanes = lanesOfRun(workspace, m_catalog.timeAxis, open, LikePhases::Apart);
        if (lanes.empty())
            return;
        const double zero = zeroOf(open, sampler);
        const double offset = sampler ? m_catalog.timeAxis.offset(*sampler) : 0;
        addProcess(open.label);
        for (size_t lane = 0; lane < lanes.size(); ++lane) {
            addName("thread_name", threadOf(lane), lane == 0 ? u"Phases"_s : u"Spans"_s);
            for (const Lane::Stretch& stretch : lanes[lane].stretches) {
                const qint64 start = microsOf(zero, stretch.time.low - offset);
                JsonWriter json = begin("X", stretch.name);
                json.field("tid", threadOf(lane)).field("ts", start);
                add(json.field("dur", microsOf(zero, stretch.time.high - offset) - start).endObject().take());
            }
        }
    }

    void addCounter(const OpenRun& open, const Sampler& sampler, const Series& series)
    {
        const double zero = zeroOf(open, &sampler);
        const QByteArray head = begin("C", counterTitle(series)).endObject().take().chopped(1) + R"(,"ts":)";
        double before = sampler.times.empty() ? 0 : sampler.times.front();
        forEachSample(sampler.times, series.values, 0, sampler.times.size(), [&](size_t, double time, double value) {
            // A counter holds its value from its time on, and a mean stands for the step before it.
            const double start = series.isMeanSinceLast ? std::exchange(before, time) : time;
            if (std::isnan(value))
                return;
            QByteArray event = head + QByteArray::number(microsOf(zero, start)) + R"(,"args":{"value":)";
            appendExactNumber(event, series.masks.empty() ? value : double(series.masks[size_t(value)]));
            add(event + "}}");
        });
    }

    void finish() { m_output.write(m_text + "\n]}\n"); }

private:
    /// Perfetto takes a thread's number as its identity across processes.
    int threadOf(size_t lane) const { return 10 * m_process + int(lane); }

    static qint64 microsOf(double zero, double seconds) { return qint64(std::round(zero) + std::round(seconds * 1e6)); }

    /// The microseconds at the sampler's time 0. Perfetto drops what lies before 0.
    double zeroOf(const OpenRun& open, const Sampler* sampler) const
    {
        if (sampler && !sampler->isTimed())
            throw Error(open.label, 0, u"it has no times for a trace; give --interval"_s);
        if (m_clock == TraceClock::SharedAxis)
            return 1e6 * ((sampler ? m_catalog.timeAxis.offset(*sampler) : 0) - std::min(m_catalog.timeRange.low, 0.0));
        if (!sampler || !sampler->originNs)
            throw Error(open.label, 0, u"it records no date; leave out --unix-time"_s);
        return double(*sampler->originNs) / 1000;
    }

    JsonWriter begin(const char* kind, const QString& name) const
    {
        JsonWriter json(JsonWriter::Style::Compact);
        json.beginObject().field("ph", QAnyStringView(kind)).field("name", name).field("pid", m_process);
        return json;
    }

    void addName(const char* what, int thread, const QString& name)
    {
        JsonWriter json = begin("M", QString::fromLatin1(what));
        add(json.field("tid", thread).key("args").beginObject().field("name", name).endObject().endObject().take());
    }

    void add(const QByteArray& event)
    {
        constexpr qsizetype blockSize = qsizetype{1} << 20U;
        m_text.append(std::exchange(m_separator, ",\n")).append(event);
        if (m_text.size() > blockSize)
            m_output.write(std::exchange(m_text, {}));
    }

    const Catalog& m_catalog;
    TraceClock m_clock;
    QIODevice& m_output;
    QByteArray m_text;
    const char* m_separator = "\n";
    /// Above any real one, so that the trace can be merged with a profiler's.
    int m_process = 5'000'000;
};

} // namespace

void writeChromeTrace(const Workspace& workspace, const Catalog& catalog, TraceClock clock, QIODevice& output)
{
    std::vector<Catalog::CurveRef> curves = shownCurves(catalog, View(), Visibility::of(workspace, catalog));
    std::ranges::sort(curves, {}, [](const auto& each) { return std::tie(each.run, each.sampler, each.series); });
    ChromeTrace trace(catalog, clock, output);
    for (const OpenRun* open : workspace.selectedRuns())
        trace.addSlices(workspace, *open);
    const Sampler* last = nullptr;
    for (const Catalog::CurveRef& curve : curves) {
        const OpenRun& open = workspace.runs[curve.run];
        const Sampler& sampler = open.run->samplers[curve.sampler];
        if (std::exchange(last, &sampler) != &sampler)
            trace.addProcess(open.label + u": "_s + sampler.device.labelWithRank());
        trace.addCounter(open, sampler, sampler.series[curve.series]);
    }
    trace.finish();
}

} // namespace hws
