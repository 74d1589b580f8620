// bench-make-recording RANKS GPUS SAMPLES writes a synthetic hws recording to stdout; 0 ranks give the plain layout.
// Every GPU idles for a tenth of the run at each end, and shows 999.5 W for one sample. In a job of eight or more
// ranks, the first GPU of rank 5 draws 35% more than its peers.

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <random>
#include <string>
#include <vector>

namespace {

constexpr std::int64_t gibibyte = std::int64_t{1} << 30;
constexpr double samplesPerSecond = 10;

/// Builds one sampler's text.
class GpuWriter
{
public:
    GpuWriter(int samples, std::string indent, unsigned seed)
        : m_samples(samples)
        , m_indent(std::move(indent))
        , m_random(seed)
    {
    }

    std::string text(int gpu, double busyWatts)
    {
        header(gpu);
        group("general");
        series("compute_utilization", "percentage", [&](int i) { return isBusy(i) ? between(95, 100) : 0; });
        series("memory_utilization", "percentage", [&](int i) { return isBusy(i) ? between(40, 60) : 0; });
        group("clock");
        for (const char* name : {"clock_frequency", "sm_clock_frequency"})
            series(name, "MHz", [&](int i) { return isBusy(i) ? 1365 + 15 * between(0, 3) : 210; });
        series("memory_clock_frequency", "MHz", [](int) { return 1215; });
        power(busyWatts);
        memory();
        group("temperature");
        series("temperature", "°C", [&](int i) { return isBusy(i) ? between(68, 72) : 35; });
        line("");
        return std::move(m_text);
    }

private:
    bool isBusy(int sample) const { return sample >= m_samples / 10 && sample < m_samples - m_samples / 10; }

    /// The standard's distributions differ between libraries, and the files should not.
    std::int64_t between(std::int64_t low, std::int64_t high)
    {
        return low + static_cast<std::int64_t>(m_random() % static_cast<std::uint64_t>(high - low + 1));
    }

    void line(const std::string& content) { m_text += m_indent + content + '\n'; }

    void group(const std::string& name)
    {
        line("");
        line(name + ':');
    }

    template <typename ValueAt>
    void list(const char* key, int count, ValueAt valueAt)
    {
        m_text += m_indent + key + ": [";
        std::array<char, 32> digits{};
        for (int i = 0; i < count; ++i) {
            if (i > 0)
                m_text += ", ";
            m_text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), valueAt(i)).ptr);
        }
        m_text += "]\n";
    }

    template <typename ValueAt>
    void series(const std::string& name, const std::string& unit, ValueAt valueAt)
    {
        line("  " + name + ':');
        line("    unit: \"" + unit + '"');
        list("    values", m_samples, valueAt);
    }

    void header(int gpu)
    {
        line("device_identification: \"gpu_nvidia_device_" + std::to_string(gpu) + '"');
        line("version: \"1.1.1\"");
        line("start_time: \"2026-01-01 12:00:00\"");
        group("events");
        line("  time_points:");
        line("    unit: \"s\"");
        const std::array eventSamples{0, m_samples / 10, m_samples - m_samples / 10, m_samples - 1};
        list("    values", 4, [&](int i) { return eventSamples[i] / samplesPerSecond; });
        line(R"(  names: ["sampling_started", "solve", "write", "sampling_stopped"])");
        group("sampling_interval");
        line("  unit: \"ms\"");
        line("  values: 100");
        group("time_points");
        line("  unit: \"s\"");
        list("  values", m_samples, [](int i) { return i / samplesPerSecond; });
    }

    void power(double busyWatts)
    {
        std::vector<std::int64_t> milliwatts(m_samples);
        for (int i = 0; i < m_samples; ++i)
            milliwatts[i] = std::llround(1000 * (isBusy(i) ? busyWatts : 60)) + between(-5000, 5000);
        milliwatts[m_samples / 3] = 999'500;

        group("power");
        series("power_usage", "W", [&](int i) { return milliwatts[i] / 1000.0; });
        double millijoules = 0;
        series("power_total_energy_consumed", "J", [&](int i) {
            if (i > 0)
                millijoules += (milliwatts[i - 1] + milliwatts[i]) / (2 * samplesPerSecond);
            return std::round(millijoules) / 1000;
        });
    }

    void memory()
    {
        std::vector<std::int64_t> used(m_samples);
        for (int i = 0; i < m_samples; ++i)
            used[i] = isBusy(i) ? between(30 * gibibyte, 31 * gibibyte) : gibibyte / 4;

        group("memory");
        series("memory_used", "B", [&](int i) { return used[i]; });
        series("memory_free", "B", [&](int i) { return 40 * gibibyte - used[i]; });
    }

    int m_samples;
    std::string m_indent;
    std::mt19937_64 m_random;
    std::string m_text;
};

void writeRecording(int ranks, int gpus, int samples)
{
    const bool isJob = ranks > 0;
    unsigned seed = 0;
    for (int rank = 0; rank < std::max(ranks, 1); ++rank) {
        if (isJob)
            std::cout << "---\n\nrank: " << rank << "\n\n";
        for (int gpu = 0; gpu < gpus; ++gpu) {
            const bool isCulprit = ranks >= 8 && rank == 5 && gpu == 0;
            std::cout << (isJob ? "sampler_" + std::to_string(gpu) + ":\n" : "---\n\n")
                      << GpuWriter(samples, isJob ? "  " : "", ++seed).text(gpu, isCulprit ? 405 : 300);
        }
    }
}

} // namespace

int main(int argc, char** argv)
{
    if (argc != 4 || std::atoi(argv[3]) < 1) {
        std::cerr << "Usage: bench-make-recording RANKS GPUS SAMPLES\n";
        return 2;
    }
    writeRecording(std::atoi(argv[1]), std::atoi(argv[2]), std::atoi(argv[3]));
    return std::cout.flush() ? 0 : 1;
}
