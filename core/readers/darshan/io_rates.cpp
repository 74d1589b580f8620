#include "core/readers/darshan/io_rates.h"

#include <array>

namespace hws {
namespace {

constexpr size_t rateBins = 2000;

/// Takes an operation in constant time, however many bins it spans.
class ByteSpread
{
public:
    bool isUsed() const { return m_isUsed; }

    /// `span` is measured in bins.
    void add(Range span, double bytes)
    {
        m_isUsed = true;
        const size_t first = std::min(size_t(span.low), rateBins - 1);
        const size_t last = std::min(size_t(span.high), rateBins - 1);
        if (first == last) {
            m_bins[first].bytes += bytes;
            return;
        }
        const double perBin = bytes / span.span();
        m_bins[first].bytes += perBin * (double(first + 1) - span.low);
        m_bins[last].bytes += perBin * (span.high - double(last));
        if (last > first + 1) {
            m_bins[first + 1].step += perBin;
            m_bins[first + 1].opened += 1;
            m_bins[last].step -= perBin;
            m_bins[last].opened -= 1;
        }
    }

    /// One for each bin, with the first and the last repeated for the two ends of the job.
    Values rates(double factor) const
    {
        Values values;
        double level = 0;
        qint64 open = 0;
        for (const Bin& bin : m_bins) {
            open += bin.opened;
            // Rounding errors would otherwise leave a tiny rate where no operation is under way.
            level = open > 0 ? std::max(level + bin.step, 0.0) : 0;
            values.push_back((bin.bytes + level) * factor);
        }
        values.insert(values.begin(), Values::value_type(values.front()));
        values.push_back(values.back());
        return values;
    }

private:
    struct Bin {
        double bytes = 0;
        /// How the bytes a bin, and the number, of the operations that cover whole bins change here.
        double step = 0;
        qint64 opened = 0;
    };
    std::vector<Bin> m_bins = std::vector<Bin>(rateBins);
    bool m_isUsed = false;
};

} // namespace

Sampler ioRates(const IoTrace& trace, double duration)
{
    constexpr double finestStamp = 1e-4;
    constexpr double bytesPerMib = 1024.0 * 1024.0;
    const double end = std::max(duration, finestStamp);
    const double width = end / rateBins;
    const auto inBins = [&](double time) { return std::clamp(time / width, 0.0, double(rateBins)); };

    std::array<ByteSpread, 2 * ioLayerCount> spreads;
    for (const IoOperation& operation : trace.operations)
        spreads[size_t(operation.layer) * 2 + (operation.isWrite ? 1 : 0)].add(
            {inBins(operation.start), inBins(operation.end)}, double(operation.bytes));

    Sampler sampler{.device = DeviceKey{.name = u"io_trace"_s}, .originNs = trace.originNs};
    sampler.isDerived = true;
    sampler.hardware.title = u"I/O"_s;
    sampler.timeBase = {trace.originNs ? TimeBase::Kind::Utc : TimeBase::Kind::Relative, 1};
    Values times(rateBins + 2, 0);
    for (size_t bin = 0; bin < rateBins; ++bin)
        times[bin + 1] = (double(bin) + 0.5) * width;
    times.back() = end;
    sampler.times = std::move(times);

    const std::array names{u"posix_read_rate"_s,  u"posix_write_rate"_s, u"mpiio_read_rate"_s,
                           u"mpiio_write_rate"_s, u"stdio_read_rate"_s,  u"stdio_write_rate"_s};
    const std::array titles{u"POSIX reads"_s,   u"POSIX writes"_s, u"MPI-IO reads"_s,
                            u"MPI-IO writes"_s, u"STDIO reads"_s,  u"STDIO writes"_s};
    for (size_t index = 0; index < spreads.size(); ++index) {
        if (spreads[index].isUsed())
            sampler.series.push_back({.group = u"io"_s,
                                      .metric = names[index],
                                      .unit = u"MiB/s"_s,
                                      .values = spreads[index].rates(1 / bytesPerMib / width),
                                      .title = titles[index]});
    }
    return sampler;
}

} // namespace hws
