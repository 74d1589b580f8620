// Usage: ledger-bench FILE. Prints the time and the memory that the ledger of the file's first run takes.

#include "core/analysis/ledger/booking.h"
#include "core/model/parallel.h"
#include "core/opening/load.h"

#include <QElapsedTimer>
#include <QFile>

#include <cstdio>

namespace {

using namespace hws;

/// The ledger starts from the energy curves, which the summary needs anyway.
double millisecondsOfCurves(const Run& run, const std::function<void(size_t, const EnergyCurve&)>& use)
{
    QElapsedTimer timer;
    timer.start();
    parallelFor(run.samplers.size(), [&](size_t index) { use(index, energyCurve(run.samplers[index])); });
    return double(timer.nsecsElapsed()) / 1e6;
}

void measure(const QString& path)
{
    const LoadResult loaded = loadPaths({path});
    if (!loaded.errors.empty())
        throw Error(loaded.errors.front().text());
    const Run& run = *loaded.runs.front();
    RunSummary summary = summarise(run);
    summary.ledger = {};

    const SlotClock clock(run);
    std::vector<SlottedDevice> devices(run.samplers.size());
    double milliseconds = -millisecondsOfCurves(run, [](size_t, const EnergyCurve&) {});
    milliseconds += millisecondsOfCurves(
        run, [&](size_t index, const EnergyCurve& curve) { devices[index] = slotsOf(run, index, curve, clock); });
    size_t bytes = 0;
    for (const SlottedDevice& device : devices)
        bytes += device.size() * (3 * sizeof(float) + 1);
    QElapsedTimer timer;
    timer.start();
    bookLedger(run, summary, std::move(devices), clock);
    milliseconds += double(timer.nsecsElapsed()) / 1e6;
    if (summary.ledger.isEmpty())
        throw Error(u"the run has no ledger"_s);
    for (const Ledger::Device& device : summary.ledger.devices)
        bytes += device.stretches.capacity() * sizeof(Ledger::Stretch);
    std::printf("ledger_ms %.3f\nledger_mb %.3f\n", milliseconds, double(bytes) / 1e6);
}

} // namespace

int main(int argc, char** argv)
{
    if (argc != 2) {
        std::fputs("usage: ledger-bench FILE\n", stderr);
        return 2;
    }
    try {
        measure(QFile::decodeName(argv[1]));
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
    return 0;
}
